"""Where a game of That's Mine stands."""

from dataclasses import dataclass

from voicegm.rules.cards import Cards, Face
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

    def may_take(self, seat: Seat) -> bool:
        return self.is_open_round or any(map(self.centre[-1].matches, self.jokers[seat]))
