"""`voicegm review`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from voicegm.cli import page
from voicegm.devices.loudspeaker import loudspeaker
from voicegm.language.line import Line
from voicegm.language.narrator import Nickname
from voicegm.sound import Clip, Samples, mixed_down
from voicegm.speaking.engine import Engine
from voicegm.speaking.voice import Voice
from voicegm.storage.keeper import Keeper
from voicegm.storage.settings import read_settings
from voicegm.table.problem import FAILED, Problem, UsageProblem
from voicegm.table.settings import Settings
from voicegm.tools.review import learning
from voicegm.tools.review.asking import Asker
from voicegm.tools.review.endings import counted
from voicegm.tools.review.evening import Evening
from voicegm.tools.review.export import Export, check_free
from voicegm.tools.review.labels import Labels
from voicegm.tools.review.names import Names
from voicegm.tools.review.report import report, summary
from voicegm.tools.review.telling import Teller


def run(arguments: Namespace) -> int:
    page.wants_page(arguments)
    if arguments.replace_names and not arguments.export:
        raise UsageProblem("review_names_without_export")
    evening = Evening(arguments.folder)
    arguments.language = evening.pack.code  # for whatever goes wrong from here on
    labels, teller = Labels(evening), Teller(evening.pack, arguments.json)
    with ExitStack() as devices:
        if _is_to_speak(arguments):
            teller.speak = _voice(teller, arguments.output_device, devices)
        if arguments.report:
            report(evening, labels, teller)
            return 0
        if arguments.learn:
            return _learn(evening, labels, teller)
        if arguments.export:
            _export(evening, labels, teller, arguments)
        elif not (evening.races or evening.says):
            teller.say("nothing_heard")
        elif arguments.web:
            _serve(evening, labels, teller, arguments.port)
        else:
            Asker(evening, labels, teller, _player(teller, arguments.output_device)).run()
    teller.record("summary", summary(evening, labels))
    return 0


def _learn(evening: Evening, labels: Labels, teller: Teller) -> int:
    if not labels.races:
        raise Problem("review_no_labels")
    with closing(Keeper()) as keeper:
        keeper.warnings.clear()  # about the settings, which are not needed here
        voices = learning.family_voices(evening, keeper)
        for player in evening.players:
            if player not in voices.players:
                teller.say("not_remembered", player=Nickname(player))
        lessons = learning.lessons_of(labels, voices) if voices.takes else {}
        taught = learning.taught(voices, lessons.values())
        for player in voices.players:
            keeper.store_learned(player, taught)
        if keeper.warnings:
            raise keeper.warnings[0]
    from_labels = {id(lesson.call) for lesson in lessons.values()}
    for player in voices.players:
        calls = sum(id(take) in from_labels and take.player == player for take in taught.takes)
        teller.say("learned", player=Nickname(player), calls=calls)
        teller.record("learned", {"player": player, "calls": calls})
    held_out = learning.held_out(evening, voices, lessons)
    if races := len(held_out.before):
        before, after = counted(held_out.before), counted(held_out.after)
        told = {
            "before": teller.line("endings", **before),
            "after": teller.line("endings", **after),
        }
        teller.say("held_out", races=races, **told)
        teller.record("held_out", {"races": races, "before": before, "after": after})
    return 0 if voices.takes else FAILED


def _export(evening: Evening, labels: Labels, teller: Teller, arguments: Namespace) -> None:
    check_free(arguments.export)
    named = evening.everyone if arguments.replace_names else ()
    export = Export(evening, labels, Names(named, teller.label("unnamed")))
    export.describe(teller)
    teller.say("export_names", replaced=arguments.replace_names)
    if changed := export.write(arguments.export):
        teller.say("export_differs", races=changed)
    teller.say("exported", folder=str(arguments.export))


def _serve(evening: Evening, labels: Labels, teller: Teller, port: int | None) -> None:
    # Imported late: the server's libraries take a third of a second.
    from voicegm.frontends.web.addresses import open_port
    from voicegm.tools.review.server import ReviewServer

    with open_port(port, on_network=False) as opened:
        server = ReviewServer(evening, labels, teller, opened)
        teller.say("page_is_at", address=server.url)
        teller.record("web", {"url": server.url})
        page.open_browser(server)
        # On Windows, the default loop closes the port when one connection is aborted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(server.serve())


def _is_to_speak(arguments: Namespace) -> bool:
    is_a_person = sys.stdout.isatty() and not (arguments.json or arguments.plain or arguments.web)
    return is_a_person and arguments.output_device != "none"


def _player(teller: Teller, speaker: str | None) -> Callable[[Samples], None]:
    """Where there is no speaker, that is said once, and the clips can be opened by hand."""
    is_silent = speaker == "none"

    def play(sound: Samples) -> None:
        nonlocal is_silent
        try:
            if not is_silent:
                with loudspeaker(speaker) as play_clip:
                    play_clip(Clip(mixed_down(sound)))
        except Problem as problem:
            if speaker:
                raise
            is_silent = True
            teller.terminal.warn(teller.problem(problem).then(teller.line("no_speaker")).text)

    return play


def _voice(teller: Teller, speaker: str | None, devices: ExitStack) -> Callable[[Line], None]:
    """For a person who cannot see the screen. With no speaker or no voice, the print has to do."""
    engine = devices.enter_context(closing(Engine(teller.pack.entry("language", "accents"))))
    voice, settings = Voice(engine.render), Settings()
    with suppress(Problem):
        settings = read_settings()

    def speak(line: Line) -> None:
        pieces = (part.spoken or part.text for part in line.parts)
        try:
            with loudspeaker(speaker) as play:
                for clip in voice.clips(pieces, settings.speed, settings.volume):
                    play(clip)
        except Problem:
            teller.speak = lambda line: None

    return speak
