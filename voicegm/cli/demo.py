"""`voicegm demo`."""

import sys
from argparse import Namespace

from voicegm.bundled import DEMO
from voicegm.cli.replay import replay
from voicegm.devices.portaudio import devices
from voicegm.devices.terminal import Terminal
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.table.problem import Problem


def run(arguments: Namespace) -> int:
    aloud = _somebody_is_listening(arguments) if arguments.aloud is None else arguments.aloud
    return replay(DEMO, arguments, aloud)


def run_instead_of_play(arguments: Namespace) -> int:
    terminal = Terminal(arguments.json)
    text = Narrator(load_language(DEFAULT_LANGUAGE)).line("demo_instead").text
    terminal.report({"type": "say", "text": text})
    return replay(DEMO, arguments, _somebody_is_listening(arguments))


def _somebody_is_listening(arguments: Namespace) -> bool:
    try:
        return sys.stdout.isatty() and not arguments.json and bool(devices("output"))
    except Problem:
        return False
