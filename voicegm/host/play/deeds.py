"""What a player's words in a game can mean."""

from collections.abc import Hashable
from dataclasses import dataclass

from voicegm.host.dialogue.talk import Command
from voicegm.rules.calls import Move, Question
from voicegm.rules.cards import Card
from voicegm.table.progress import Wish

YES, NO, TAKE_BACK = Command("yes"), Command("no"), Command("take_back")
YOU_CHOOSE, WHICH_IS_BEST = Command("you_choose"), Command("which_is_best")
WHOSE_TURN = Command("whose_turn")
NO_ANSWER = Command("cannot_answer")  # a question that it does not know


@dataclass(frozen=True)
class Breath:
    """A move with a shout in the same breath: "green happy, last!"."""

    move: Move
    shout: Move
    is_sure: bool = True  # of the shout: the table is only ever asked to confirm the move


@dataclass(frozen=True)
class Correction:
    """A move in place of the one that was last heard: "no, red sad"."""

    move: Move


@dataclass(frozen=True)
class Query:
    """A question about a move that is legal: "can I play red sad?"."""

    move: Move


Deed = Move | Breath | Correction
Meaning = Deed | Query | Question | Command | Wish
Meanings = tuple[Meaning, ...]


def move_of(deed: Deed | Query) -> Move:
    return deed if isinstance(deed, Move) else deed.move


def card_of(meaning: Hashable) -> Card | None:
    return vars(move_of(meaning)).get("card") if isinstance(meaning, Deed | Query) else None
