"""What the games with real cards share: the table says what it does, and who won."""

from collections.abc import Iterable
from dataclasses import dataclass

from voicegm.rules.calls import Event, Expectation, Move, Option, turn_options
from voicegm.rules.common import Name
from voicegm.rules.seats import Seats


@dataclass(frozen=True)
class Roll(Move):
    pass


@dataclass(frozen=True)
class Deal(Move):
    pass


@dataclass(frozen=True)
class EndGame(Move):
    pass


@dataclass(frozen=True)
class WhoWon(Event):
    pass


def by_anyone(seats: Seats, moves: Iterable[Move]) -> tuple[Option, ...]:
    moves = tuple(moves)
    return tuple(option for seat in seats for option in turn_options(seat, moves))


def naming_the_winner(seats: Seats) -> Expectation:
    return Expectation(by_anyone(seats, map(Name, seats)), WhoWon())
