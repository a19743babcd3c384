"""What one seat may know of a game."""

from dataclasses import dataclass
from typing import TypeVar

from voicegm.rules.calls import Event, Move, Offer, Picture
from voicegm.rules.seats import Seat

E = TypeVar("E", bound=Event)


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

    def sees(self, kind: type[E]) -> tuple[E, ...]:
        return tuple(event for event in self.shown if isinstance(event, kind))
