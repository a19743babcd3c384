"""What is called in Call Out, and what the table is told."""

from dataclasses import dataclass

from voicegm.rules.calls import Event
from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat, Seats


@dataclass(frozen=True)
class Dealt(Event):
    player: Seat
    card: Card


@dataclass(frozen=True)
class Shows(Event):
    player: Seat
    card: Card


@dataclass(frozen=True)
class Reminder(Event):
    dice: Card
    showing: tuple[Shows, ...]


@dataclass(frozen=True)
class RightName(Event):
    player: Seat
    named: Seat
    cards: int


@dataclass(frozen=True)
class WrongName(Event):
    player: Seat
    named: Seat
    paid: Seats


@dataclass(frozen=True)
class DiceRaceWon(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class TurnedDown(Event):
    players: Seats


@dataclass(frozen=True)
class AllTurnedDown(Event):
    pass


@dataclass(frozen=True)
class NoMatchWith(Event):
    """Why a young player's call was wrong."""

    card: Card | None  # their own, if one is face up


@dataclass(frozen=True)
class YoungPrize(Event):
    """A young player takes so many cards for a right call."""

    cards: int
