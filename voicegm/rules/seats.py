"""Places at the table."""

from typing import TypeVar

T = TypeVar("T")

FEWEST_PLAYERS = 2
MOST_PLAYERS = 10


class Seat(int):
    """A player, counted clockwise from 0. A class, so that a sentence can tell it from a count."""

    __slots__ = ()


Seats = tuple[Seat, ...]


def all_seats(players: int) -> Seats:
    return tuple(map(Seat, range(players)))


def left_of(seat: Seat, players: int, steps: int = 1) -> Seat:
    return Seat((seat + steps) % players)


def others_clockwise(seat: Seat, players: int) -> Seats:
    return tuple(left_of(seat, players, steps) for steps in range(1, players))


def put(per_seat: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    return (*per_seat[:seat], value, *per_seat[seat + 1 :])


def seats_with(count: int, counts: tuple[int, ...]) -> Seats:
    return tuple(Seat(seat) for seat, held in enumerate(counts) if held == count)
