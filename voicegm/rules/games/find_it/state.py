"""Where a game of Find It stands."""

from dataclasses import dataclass

from voicegm.rules.cards import BASE_CARDS, Card, Cards
from voicegm.rules.piles import Piles
from voicegm.rules.races import Bench
from voicegm.rules.seats import Seat, Seats


@dataclass(frozen=True)
class State:
    table: Cards
    piles: Piles
    debts: tuple[int, ...]
    bench: Bench
    roller: Seat
    rolls: int = 0
    dice: Card = BASE_CARDS[0]
    search: Cards = ()  # still to be read, the one just read first; when empty, the card is gone
    out: Seats = ()
    out_next_roll: Seats = ()
    floor: Seat | None = None
    is_pointing: bool = False  # by eye, the player with the floor has called "Mine!"
    is_rolled: bool = True  # not in a state from `before_the_cue`, by eye
