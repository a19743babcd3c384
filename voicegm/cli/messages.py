"""Saying what went wrong, aloud too for a player who cannot see the screen."""

import os
import sys
from argparse import Namespace
from contextlib import closing, suppress

from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, Pack, load_language, pack_folder
from voicegm.table.problem import Problem


def diagnose(fault: Exception, arguments: Namespace) -> Problem:
    """What nobody expected. Checking a pack is too slow for every start, so it is done now."""
    from voicegm.language.check import check_pack

    if isinstance(fault, ImportError):
        return unloadable(fault)
    if isinstance(fault, OSError) and fault.errno:  # the system's answer, and no bug of ours
        if fault.filename is None:
            return Problem("system_refused", cause=fault.strerror)
        return Problem("cannot_use", file=str(fault.filename), cause=fault.strerror)
    with suppress(Exception):
        if problems := check_pack(pack_folder(_language(arguments))):
            return problems[0]
    if os.environ.get("VOICEGM_DEBUG"):
        raise fault
    return Problem("unexpected", cause=f"{type(fault).__name__}: {fault}")


def unloadable(fault: ImportError) -> Problem:
    """On Windows, the libraries' wheels bring every DLL that they need but Visual C++'s."""
    if "DLL load failed" in str(fault):
        return Problem("no_visual_cpp")
    return Problem("broken_library", cause=str(fault))


def complain(problem: Problem, arguments: Namespace) -> None:
    for language in (_language(arguments), DEFAULT_LANGUAGE):
        with suppress(Exception):  # the pack itself may be what is wrong
            pack = load_language(language)
            line = Narrator(pack).problem(problem.key, problem.details)
            break
    else:
        print(problem.key, *problem.details.values(), sep=": ", file=sys.stderr)
        return
    print(line.text, file=sys.stderr, flush=True)
    if (
        getattr(arguments, "command", None) == "play"
        and not arguments.text
        and arguments.output_device != "none"
    ):
        with suppress(KeyboardInterrupt, Exception):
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
            for clip in Voice(engine.render).clips(part.spoken or part.text for part in line.parts):
                play(clip)
            return


def _language(arguments: Namespace) -> str:
    chosen = getattr(arguments, "spoken_language", None) or getattr(arguments, "language", None)
    return str(chosen or DEFAULT_LANGUAGE)
