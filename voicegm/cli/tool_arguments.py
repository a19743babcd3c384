"""The command line of the commands that host no game, and the flags that several share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from voicegm.rules.catalogue import GAMES
from voicegm.rules.match import TOURNAMENT

NewCommand = Callable[[str, str], argparse.ArgumentParser]

_ONSET_TOLERANCE = 0.05  # seconds: an MP3 encoder alone can shift a file by half of this
_LAST_PORT = 65535


def add_tools(command: NewCommand) -> None:
    _judge(command("judge", "Judge recorded races: one line of JSON for each file."))
    _hear(command("hear", "Hear speech in turn: one line of JSON for each clip."))
    _review(command("review", "Say what really happened in a --record folder, and use that."))
    _doctor(command("doctor", "Check everything that a game needs, and name each remedy."))
    _models(command("models", "Show and download models. The only use of the network."))
    _voices(command("voices", "Make a voices folder from a recording."))


def _judge(judge: argparse.ArgumentParser) -> None:
    add = judge.add_argument
    add("files", nargs="*", metavar="FILE", help="one race each (default: those in --expect)")
    add("--voices", type=Path, required=True, metavar="DIR", help="DIR/player/phrase-1.wav")
    add("--played", type=Path, metavar="FILE", help="what the game master played meanwhile")
    add("--expect", type=Path, metavar="FILE", help="expected verdicts: exit 1 on a difference")
    add(
        "--tolerance",
        type=seconds,
        default=_ONSET_TOLERANCE,
        metavar="SECONDS",
        help="how far an onset may be from the expected one (default: %(default)s)",
    )
    add("--plot", type=Path, metavar="FILE", help="draw the races, as .png, .svg or .pdf")
    _language(judge)
    add_verbose(judge)


def _hear(hear: argparse.ArgumentParser) -> None:
    add = hear.add_argument
    add("clips", nargs="+", metavar="CLIP", help="one person's say each")
    add("--phrases", type=Path, required=True, metavar="FILE", help="lines of meaning: template")
    add_recogniser(hear)
    add_verbose(hear)


def _review(review: argparse.ArgumentParser) -> None:
    review.add_argument("folder", type=Path, metavar="DIR")
    task = review.add_mutually_exclusive_group().add_argument
    task("--web", action="store_true", help="label on a page, here alone, with the waveforms")
    task("--report", action="store_true", help="ask nothing: compare the labels with the game")
    task("--learn", action="store_true", help="give the labelled calls to the remembered voices")
    task("--export", type=Path, metavar="OUT", help="write the takes and the labelled clips")
    add = review.add_argument
    add("--replace-names", action="store_true", help="in the export, write player1 and so on")
    add("--port", type=port, metavar="N", help="the page's (0: any free one)")
    add("--output-device", metavar="NAME", help="the speaker, or none")
    add(
        "--plain", action="store_true", help="play the clips but speak nothing: for a screen reader"
    )
    add("--json", action="store_true", help="print one JSON object a line")
    add_verbose(review)


def _doctor(doctor: argparse.ArgumentParser) -> None:
    doctor.add_argument("--json", action="store_true", help="print one JSON object a line")
    doctor.add_argument(
        "--report", type=Path, metavar="FILE", help="the report's place (default: the data folder)"
    )
    add_devices(doctor)
    add_recogniser(doctor)
    add_verbose(doctor)


def _models(models: argparse.ArgumentParser) -> None:
    action = _actions(models)
    listing = action("list", "Show the models that exist, and which are here.")
    get = action("get", "Download a model, or carry on with one that was interrupted.")
    get.add_argument("name", metavar="NAME", help="from the list, or a part that only it has")
    get.add_argument("--again", action="store_true", help="replace one that is here already")
    get.add_argument("--plain", action="store_true", help="no bar, as for a screen reader")
    for parser in (listing, get):
        _language(parser)
    add_verbose(get)


def _voices(voices: argparse.ArgumentParser) -> None:
    split = _actions(voices)(
        "split",
        "Cut one recording of a roll call into takes. Each player in turn says each phrase in"
        " turn, as often as --takes, with a second of silence after each.",
    )
    add = split.add_argument
    add("file", type=Path, metavar="FILE")
    add("--players", required=True, metavar="A,B,C", help="in the order that they speak")
    said = split.add_mutually_exclusive_group(required=True).add_argument
    said("--phrases", metavar="A,B,C", help="in the order that they are said")
    said("--game", choices=(*GAMES, TOURNAMENT), help="the phrases that are shouted in this game")
    add("--takes", type=count, default=2, metavar="N", help="of each phrase (default: 2)")
    add("--out", type=Path, default=Path("voices"), metavar="DIR", help="new (default: voices)")
    _language(split)
    add_verbose(split)


def add_devices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input-device", metavar="NAME", help="the microphone")
    parser.add_argument("--output-device", metavar="NAME", help="the speaker")


def add_recogniser(parser: argparse.ArgumentParser) -> None:
    _language(parser)
    add = parser.add_argument
    add("--asr", choices=("auto", "builtin", "vosk", "none"), default="auto")
    add("--vosk-model", type=Path, metavar="DIR", help="a Vosk model of your own")


def add_verbose(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--verbose", action="store_true", help="log what it hears and does, to standard error"
    )


def _language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", metavar="CODE", help="a folder of grammars/ (default: en)")


def _actions(parser: argparse.ArgumentParser) -> NewCommand:
    actions = parser.add_subparsers(dest="action", required=True)
    return lambda name, purpose: actions.add_parser(
        name, help=purpose, description=purpose, allow_abbrev=False
    )


# argparse names these in its message: "invalid count value".
def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def port(text: str) -> int:
    if not 0 <= int(text) <= _LAST_PORT:
        raise ValueError(text)
    return int(text)


def seconds(text: str) -> float:
    if not float(text) >= 0:
        raise ValueError(text)
    return float(text)
