"""Saying what went wrong, aloud too for a player who cannot see the screen."""

import sys
from argparse import Namespace
from contextlib import closing, suppress

from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, Pack, load_language
from voicegm.problem import Problem


def complain(problem: Problem, arguments: Namespace) -> None:
    try:
        pack = load_language(getattr(arguments, "language", None) or DEFAULT_LANGUAGE)
        line = Narrator(pack).problem(problem.key, problem.details)
    except Problem:  # the pack itself may be what is wrong
        try:
            pack = load_language(DEFAULT_LANGUAGE)
            line = Narrator(pack).problem(problem.key, problem.details)
        except Problem:
            print(problem.key, *problem.details.values(), sep=": ", file=sys.stderr)
            return
    print(line.text, file=sys.stderr, flush=True)
    if getattr(arguments, "command", None) == "play" and not arguments.text:
        with suppress(KeyboardInterrupt):
            say_aloud(line, pack, arguments.output_device)


def say_aloud(line: Line, pack: Pack, speaker: str | None) -> None:
    """On the named speaker, or else on any. With none, or no voice, the print has to do."""
    from voicegm.devices.loudspeaker import loudspeaker
    from voicegm.speaking.engine import Engine
    from voicegm.speaking.voice import Voice

    for name in dict.fromkeys((speaker, None)):
        with (
            suppress(Problem),
            loudspeaker(name) as play,
            closing(Engine(pack.entry("language", "accents"))) as engine,
        ):
            play(Voice(engine.render).speak([line.text]))
            return
