"""The command line."""

import argparse
from pathlib import Path
from typing import Any, NoReturn, get_args

from voicegm import __version__
from voicegm.cli.tool_arguments import add_devices, add_recogniser, add_tools, add_verbose, port
from voicegm.rules.catalogue import GAMES
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.skill import Level
from voicegm.table.house_rules import RULE_NAMES
from voicegm.table.problem import UsageProblem


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageProblem("usage", cause=message[:1].upper() + message[1:], command=self.prog)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="voicegm", description="A game master that you play with by voice.")
    parser.add_argument("--version", action="version", version=f"voicegm {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    _play(command("play", "Host a game. It asks aloud for whatever the flags leave out."))
    demo = command("demo", "Hear and judge a recorded game of Call Out. Needs no sound card.")
    replay = command("replay", "Hear a --record folder again, and give the same game.")
    replay.add_argument("folder", type=Path, metavar="DIR")
    for recorded in (demo, replay):
        _output(recorded)
        recorded.add_argument(
            "--aloud",
            action=argparse.BooleanOptionalAction,
            help="play the sound too, in real time (the demo does at a terminal with a speaker)",
        )
    add_tools(command)
    return parser


def _play(play: argparse.ArgumentParser) -> None:
    add = play.add_argument
    add("game", nargs="?", metavar="GAME", help=", ".join((*GAMES, TOURNAMENT)))
    add("--players", metavar="A,B,C", help="nicknames, clockwise")
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--key", **many, metavar="PLAYER=KEY", help="a player who has a letter as their buzzer")
    add("--computer", **many, choices=get_args(Level), help="add a computer player")
    add("--head-start", **many, metavar="PLAYER=SECONDS", help="taken off their onsets")
    add("--young", **many, metavar="PLAYER", help="a player to go easy on; remembered")
    add("--voices", type=Path, metavar="DIR", help="takes, in place of the roll call")
    add("--seed", type=int, metavar="N", help="the same seed deals the same cards")
    add("--rule", **many, metavar="NAME=VALUE", help=", ".join(RULE_NAMES))
    add("--real-cards", action="store_true", help="play with your own deck")
    add("--resume", action="store_true", help="carry on with the saved game")
    add("--record", type=Path, metavar="DIR", help="keep the sound and the verdicts, for replay")
    add("--text", action="store_true", help="no audio: type lines of 'nickname: words'")
    add("--voice", choices=("system", "natural"), help="the voice to speak with; remembered")
    add("--or-demo", action="store_true", help="with no microphone, run the demo")
    add("--phones", action="store_true", help="as --web, and phones on this network can join")
    add("--address", metavar="IP", help="which of this computer's addresses the phones are given")
    _output(play)
    add_devices(play)
    add_recogniser(play)


def _output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--plain", action="store_true", help="just text, as for a screen reader")
    parser.add_argument("--web", action="store_true", help="show the table on a page, here alone")
    parser.add_argument("--port", type=port, metavar="N", help="the page's (0: any free one)")
    add_verbose(parser)
