"""What one seat may know of a game."""

from dataclasses import dataclass
from typing import TypeVar

from voicegm.rules.calls import Event, Move, Offer, Picture
from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat, Seats

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Lying:
    """A card of a spread. It has the same place for the whole game."""

    place: int  # from 1
    card: Card | None  # None while it is face down


@dataclass(frozen=True)
class View:
    """It holds no other player's hand, no card still to come, and no hint of the right call."""

    seat: Seat | None  # None: an onlooker, or a screen that everyone sees
    cue: Event | None = None
    turn: Seat | None = None
    moves: tuple[Move, ...] = ()  # this seat's, right or wrong
    offers: tuple[Offer, ...] = ()  # this seat's playable cards, in its own turn
    counts: tuple[int, ...] | None = None  # of each player's cards, where they are known
    shown: tuple[Event, ...] = ()  # the table, then what this seat may see of each player's cards
    picture: Picture = ()
    side_moves: tuple[Move, ...] = ()  # this seat's ways to play a card that are not offered
    is_by_eye: bool = False
    spread: tuple[Lying, ...] = ()
    left: int | None = None  # cards still to be turned, drawn or found
    target: int | None = None  # cards that win
    debts: tuple[int, ...] = ()  # by seat
    sitting_out: Seats = ()

    def sees(self, kind: type[E]) -> tuple[E, ...]:
        return tuple(event for event in self.shown if isinstance(event, kind))
