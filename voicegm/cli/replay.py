"""`voicegm replay`."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from voicegm.cli import page
from voicegm.cli.output import open_display
from voicegm.cli.recogniser import recogniser_for
from voicegm.devices.loudspeaker import loudspeaker
from voicegm.devices.no_card import NoCard
from voicegm.frontends.replay.stage import ReplayStage
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import shipped_judge
from voicegm.hearing.listener import Source
from voicegm.hearing.recognisers import Recogniser
from voicegm.host.match import play_match
from voicegm.host.stage import Stop
from voicegm.host.wishes import MatchLeft
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.sound import Clip, Samples, mixed_down
from voicegm.storage.playback import Playback
from voicegm.table.listening import Heard
from voicegm.table.problem import FAILED
from voicegm.table.sights import Seated, Sight
from voicegm.table.stage_events import HeardDifferently, Said, StageEvent

_TIME_TO_READ = 0.3  # seconds a word


def run(arguments: Namespace) -> int:
    return replay(arguments.folder, arguments, bool(arguments.aloud))


def replay(folder: Path, arguments: Namespace, aloud: bool) -> int:
    wants_page, playback = page.wants_page(arguments), Playback(folder)
    pack = load_language(playback.hardware.language if playback.hardware else DEFAULT_LANGUAGE)
    display = open_display(arguments, pack)
    differences = 0

    def note_difference(seconds: float, stored: Heard, fresh: Heard) -> None:
        nonlocal differences
        differences += 1
        event = HeardDifferently(round(seconds, 3), _brief(stored), _brief(fresh))
        display.read(event)
        fields = vars(event) | {"seconds": f"{seconds:.1f}"}
        display.terminal.warn(Narrator(pack).problem("heard_differently", fields).text)

    def same_recogniser() -> Recogniser | None:
        """Or the usual one, where the recording names one that is not to be had."""
        asr = playback.hardware.asr if playback.hardware else "none"
        return recogniser_for(asr if asr in ("builtin", "none") else "auto", pack.code)

    with ExitStack() as devices:
        devices.callback(display.clear)
        source: Source = playback.read
        if aloud and playback.hardware:
            source = _heard_aloud(source, devices.enter_context(loudspeaker(None)))
        elif wants_page:
            source = _in_real_time(source)
        interpreter = Interpreter(same_recogniser, shipped_judge)
        stage = ReplayStage(display.read, playback, source, interpreter, note_difference)
        stage.watchers.append(display.watch)
        if wants_page:
            site = page.open_site(arguments, pack, display, devices)
            stage.watchers += [site.watch] if playback.hardware else [site.watch, _pause_to_read]
            page.open_browser(site)
        for count, progress in enumerate(stage.matches()):
            if wants_page:
                site.set_up(load_language(progress.party.language), is_recording=True)
                stage.show(Seated(progress.party.seats))
                if not count:
                    page.wait_for_a_viewer(site)
            with suppress(Stop, MatchLeft):
                play_match(stage, load_language(progress.party.language), progress)
        if aloud or wants_page:
            stage.play_out()
    return FAILED if differences else 0


def _heard_aloud(source: Source, play: Callable[[Clip], None]) -> Source:
    def read(samples: int) -> tuple[Samples, Samples]:
        heard, played = source(samples)
        play(Clip(mixed_down(heard) + played))
        return heard, played

    return read


def _in_real_time(source: Source) -> Source:
    clock = cache(NoCard)  # it starts at the first read

    def read(samples: int) -> tuple[Samples, Samples]:
        clock().read(samples)
        return source(samples)

    return read


def _pause_to_read(news: StageEvent | Sight) -> None:
    """A typed game has no clock of its own."""
    if isinstance(news, Said):
        time.sleep(_TIME_TO_READ * len(news.text.split()))


def _brief(heard: Heard) -> str:
    """In the terms of `voicegm judge`."""
    parts = [f"{call.player} {call.phrase}" for call in heard.shouts]
    if heard.speech and heard.speech.words:
        parts.append(heard.speech.words + ("" if heard.speech.sure else "?"))
    if verdict := heard.verdict:
        parts.append(" ".join(filter(None, (verdict.kind, verdict.player, verdict.phrase))))
    return f'"{", ".join(parts) or "none"}"'
