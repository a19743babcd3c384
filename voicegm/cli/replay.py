"""`voicegm replay`."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from voicegm.cli import page
from voicegm.cli.output import open_display
from voicegm.cli.recogniser import recogniser_for
from voicegm.devices.loudspeaker import loudspeaker
from voicegm.devices.no_card import NoCard
from voicegm.frontends.replay.replayer import Replayer
from voicegm.frontends.replay.showing import Showing
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import shipped_judge
from voicegm.hearing.listener import Source
from voicegm.hearing.recognisers import Recogniser
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.sound import Clip, Samples, mixed_down
from voicegm.storage.journal import Hardware
from voicegm.storage.playback import Playback
from voicegm.table.problem import FAILED
from voicegm.table.progress import Progress
from voicegm.table.sights import Seated, Sight
from voicegm.table.stage_events import HeardDifferently, Said, StageEvent

_TIME_TO_READ = 0.3  # seconds a word


def run(arguments: Namespace) -> int:
    return replay(arguments.folder, arguments, bool(arguments.aloud))


def replay(folder: Path, arguments: Namespace, aloud: bool) -> int:
    wants_page, playback = page.wants_page(arguments), Playback(folder)
    playback.check_sound()
    hardware = playback.hardware
    pack = load_language(hardware.language if hardware else DEFAULT_LANGUAGE)
    display = open_display(arguments, pack)
    showing = Showing(display.read, display.terminal.report if arguments.json else None)
    showing.watchers.append(display.watch)
    differences = 0

    def note_difference(event: HeardDifferently) -> None:
        nonlocal differences
        differences += 1
        display.read(event)
        fields = vars(event) | {"seconds": f"{event.seconds:.1f}"}
        display.terminal.warn(Narrator(pack).problem("heard_differently", fields).text)

    def begin_match(progress: Progress) -> None:
        if site:
            site.set_up(load_language(progress.party.language), is_recording=True)
            showing.show(Seated(progress.party.seats))
            wait_for_a_viewer_once()

    with ExitStack() as devices:
        devices.callback(display.clear)
        source: Source = playback.read
        if aloud and hardware:
            source = _heard_aloud(source, devices.enter_context(loudspeaker(None)))
        elif wants_page:
            source = _in_real_time(source)
        site = page.open_site(arguments, pack, display, devices) if wants_page else None
        if site:
            wait_for_a_viewer_once = cache(partial(page.wait_for_a_viewer, site))
            showing.watchers += [site.watch] if hardware else [site.watch, _pause_to_read]
            page.open_browser(site)
        interpreter = Interpreter(partial(recogniser_of, hardware), shipped_judge)
        replayer = Replayer(playback, source, interpreter, showing, begin_match, note_difference)
        replayer.run()
        if aloud or wants_page:
            replayer.play_out()
    return FAILED if differences else 0


def recogniser_of(hardware: Hardware | None) -> Recogniser | None:
    """Vosk needs its model, and PocketSphinx is gone, so the usual one may have to stand in."""
    if hardware is None:
        return None
    asr = hardware.asr if hardware.asr in ("builtin", "none") else "auto"
    return recogniser_for(asr, hardware.language)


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
