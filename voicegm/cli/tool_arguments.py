"""The command line of the commands that host no game, and the flags that several share."""

import argparse
from collections.abc import Callable
from pathlib import Path

NewCommand = Callable[[str, str], argparse.ArgumentParser]


def add_tools(command: NewCommand) -> None:
    _judge(command("judge", "Judge recorded races: one line of JSON for each file."))


def _judge(judge: argparse.ArgumentParser) -> None:
    add = judge.add_argument
    add("files", nargs="+", metavar="FILE", help="one race each")
    add("--voices", type=Path, required=True, metavar="DIR", help="DIR/player/phrase-1.wav")
    add("--played", type=Path, metavar="FILE", help="what the game master played meanwhile")
    add_recogniser(judge)


def add_devices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input-device", metavar="NAME", help="the microphone")
    parser.add_argument("--output-device", metavar="NAME", help="the speaker")


def add_recogniser(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--language", metavar="CODE", help="a folder of grammars/ (default: en)")
    add("--asr", choices=("auto", "vosk", "pocketsphinx", "none"), default="auto")
    add("--vosk-model", type=Path, metavar="DIR", help="a Vosk model of your own")
