"""What is called in Find It, and what the table is told."""

from dataclasses import dataclass, field

from voicegm.rules.calls import Event, Move
from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class Know(Move):
    pass


@dataclass(frozen=True)
class Target(Event):
    cards: int


@dataclass(frozen=True)
class YoungTarget(Event):
    cards: int


@dataclass(frozen=True)
class Sought(Event):
    player: Seat  # who rolled
    card: Card


@dataclass(frozen=True)
class Read(Event):
    card: Card
    face_first: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Gone(Event):
    card: Card


@dataclass(frozen=True)
class Floor(Event):
    player: Seat
    card: Card


@dataclass(frozen=True)
class WhereIsIt(Event):
    player: Seat


@dataclass(frozen=True)
class Found(Event):
    player: Seat
    card: Card


@dataclass(frozen=True)
class WrongCard(Event):
    player: Seat
    card: Card | None  # None: no place was named in time


@dataclass(frozen=True)
class NotTheCard(Event):
    """Why a young player's "Mine!" was wrong."""

    card: Card  # the one that is sought


@dataclass(frozen=True)
class OutForRoll(Event):
    waives_a_fine = True
    player: Seat


@dataclass(frozen=True)
class Remembered(Event):
    player: Seat
    holder: Seat
    own: bool


@dataclass(frozen=True)
class WrongAnswer(Event):
    player: Seat
    named: Seat | None  # None: the card is still on the table


@dataclass(frozen=True)
class NoAnswer(Event):
    player: Seat


@dataclass(frozen=True)
class Returned(Event):
    player: Seat
    card: Card
    as_debt: bool


@dataclass(frozen=True)
class Owes(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class AllOut(Event):
    pass


@dataclass(frozen=True)
class OutOfRolls(Event):
    pass


@dataclass(frozen=True)
class OnTable(Event):
    cards: int
