"""How much everyday wording is understood, with no recogniser in the way.

python -m lab.benchmarks.wording [--language en] [FILE]

A saying is understood if all that follows it is just what follows its plain phrase.
"""

import argparse
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from voicegm.frontends.base import BaseStage
from voicegm.host.dialogue.questions import Cancelled, confirm
from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.match import play_match
from voicegm.host.setup.joining import ask_how_many
from voicegm.host.setup.menus import main_menu
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.catalogue import rules_for
from voicegm.rules.engine import Game
from voicegm.rules.games.last.state import Round
from voicegm.rules.house import Setup
from voicegm.rules.match import Match
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seat
from voicegm.table.listening import Heard, Speech
from voicegm.table.party import Party, Player
from voicegm.table.progress import Progress

SAYINGS = Path(__file__).parents[2] / "fixtures" / "sayings"
SEATS = (Player("Tiger"), Player("Panda"))
TOP = Card(Colour.RED, Face.HAPPY)
HANDS = (
    (
        *(Card(Colour.GREEN, Face.HAPPY), Card(Colour.RED, Face.ANGRY)),
        *(Card(None, Face.HAPPY), Card(Colour.BLUE, Face.IN_LOVE)),
    ),
    (Card(Colour.GREEN, Face.SAD), Card(Colour.BLUE, Face.ANGRY)),
)


class OneLine(BaseStage):
    is_spoken = False

    def __init__(self, line):
        self.events = []
        super().__init__(self.events.append)
        self._lines = [line]

    def listen(self, cue, listening):
        self.caption(cue)
        if not self._lines:
            raise Stop
        return Heard(Speech(self._lines.pop()))


def _turn(talk):
    setup = Setup(len(SEATS), 0, Seat(0))
    game, _ = Game.start(rules_for("last", setup))
    state = replace(game.state, round=Round.starting_on(TOP, Seat(0)), hands=Piles(HANDS))
    game = Game.restore(game.rules, replace(state, drawn=None), ())
    match = replace(Match(("last",), setup), game=game)
    play_match(talk.stage, talk.pack, Progress(Party(SEATS, talk.pack.code), match))


MOMENTS = {
    "turn": _turn,
    "yes_or_no": lambda talk: confirm(talk, talk.line("all_games")),
    "how_many": ask_how_many,
    "menu": lambda talk: main_menu(talk, SEATS, has_played=True, readings=0),
}


def what_follows(language, moment, line):
    stage, answer = OneLine(line), None
    with suppress(Stop, Cancelled):
        answer = MOMENTS[moment](Talk(stage, load_language(language), STANDING_COMMANDS))
    return answer, stage.events


def try_sayings(language, file=None):
    """Each saying, with whether it was understood."""
    moments = tomllib.loads((file or SAYINGS / f"{language}.toml").read_text("utf-8"))
    for moment, sayings_of in moments.items():
        for plain, sayings in sayings_of.items():
            wanted = what_follows(language, moment, plain)
            assert wanted != what_follows(language, moment, "xyzzy"), f"{plain} is no plain phrase"
            for saying in map(str.strip, sayings.strip().replace("\n", "|").split("|")):
                yield saying, what_follows(language, moment, saying) == wanted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    results = list(try_sayings(arguments.language, arguments.file))
    missed = [saying for saying, was_understood in results if not was_understood]
    print(*missed, sep="\n")
    print(f"Understood {len(results) - len(missed)} of {len(results)}.")


if __name__ == "__main__":
    main()
