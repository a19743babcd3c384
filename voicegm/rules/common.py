"""The moves, questions and events that several games share."""

from dataclasses import dataclass

from voicegm.rules.calls import Event, Move, Question
from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat, Seats


@dataclass(frozen=True)
class Name(Move):
    player: Seat


@dataclass(frozen=True)
class AskScore(Question):
    pass


@dataclass(frozen=True)
class AskTable(Question):
    pass


@dataclass(frozen=True)
class AskCards(Question):
    player: Seat


@dataclass(frozen=True)
class Rolled(Event):
    card: Card


@dataclass(frozen=True)
class Dealer(Event):
    player: Seat


@dataclass(frozen=True)
class SitsOut(Event):
    player: Seat
    races: int


@dataclass(frozen=True)
class Holds(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class Score(Event):
    counts: tuple[Holds, ...]

    @classmethod
    def of(cls, counts: tuple[int, ...]) -> "Score":
        return cls(tuple(Holds(Seat(seat), cards) for seat, cards in enumerate(counts)))


@dataclass(frozen=True)
class TieBroken(Event):
    tied: Seats
    card: Card
    player: Seat


@dataclass(frozen=True)
class GameOver(Event):
    winners: Seats
    cards: tuple[int, ...] | None  # by seat; None where there is no count
