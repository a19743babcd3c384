"""Where a game of Last! stands."""

from dataclasses import dataclass

from voicegm.rules.cards import ALL_CARDS, Card, Cards, Colour, Face
from voicegm.rules.consistency import require
from voicegm.rules.games.last.calls import MustDraw, ToFollow
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class Round:
    """All of the game but the cards in the hands and in the pile."""

    turn: Seat
    top: Card
    colour: Colour
    face: Face | None
    direction: int = 1
    pending: int = 0  # cards that the player whose turn it is must draw
    owes_last: Seat | None = None
    just_fined: Seat | None = None  # so that their late "Last!" is not fined as needless too
    has_called: bool = False  # "Last!", in this turn and before its play

    @classmethod
    def starting_on(cls, card: Card, turn: Seat) -> "Round":
        assert card.colour
        return cls(turn, card, card.colour, card.face)

    def check(self) -> None:
        require(self.top in ALL_CARDS, "a card is on top")
        require(self.direction in (1, -1) and self.pending >= 0, "the round can go on")

    @property
    def wanted(self) -> ToFollow | MustDraw:
        if self.pending and self.face:
            return MustDraw(self.turn, self.pending, self.face)
        return ToFollow(self.colour, self.face)


@dataclass(frozen=True)
class WithRound:
    round: Round


@dataclass(frozen=True)
class State(WithRound):
    hands: Piles
    pile: Cards
    discards: Cards  # the top card is the last
    drawn: Card | None = None  # just drawn, and it fits
    passes: int = 0  # in a row

    @property
    def hand(self) -> Cards:
        return self.hands[self.round.turn]
