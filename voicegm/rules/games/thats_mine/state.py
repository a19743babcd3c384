"""Where a game of That's Mine stands."""

from dataclasses import dataclass

from voicegm.rules.cards import Cards, Colour, Face
from voicegm.rules.piles import Piles
from voicegm.rules.races import Bench
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class State:
    deck: Cards
    jokers: Piles
    set_aside: Cards
    die: Face
    dealer: Seat
    piles: Piles
    bench: Bench
    centre: Cards = ()  # the card just turned is the last
    face_first: bool = False

    @property
    def is_open_round(self) -> bool:
        return self.centre[-1].face == self.die

    def kinds_of(self, seat: Seat) -> tuple[Colour | Face, ...]:
        held = [joker.colour or joker.face for joker in self.jokers[seat]]
        return tuple(kind for kind in (*Colour, *Face) if kind in held)

    def may_take(self, seat: Seat) -> bool:
        return self.is_open_round or any(map(self.centre[-1].matches, self.jokers[seat]))
