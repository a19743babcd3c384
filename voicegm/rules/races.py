"""What the race games share: sitting out, and the count at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from voicegm.rules.calls import Event
from voicegm.rules.chance import Chance
from voicegm.rules.common import GameOver, Score, SitsOut, TieBroken
from voicegm.rules.engine import Steps
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seat, Seats, put, seats_with


@dataclass(frozen=True)
class Bench:
    """A player sits out one race for their first fine, two for their second, and so on."""

    in_use: bool
    fines: tuple[int, ...]
    races_left: tuple[int, ...]

    @classmethod
    def empty(cls, players: int, house_rule: bool | None, by_default: bool) -> "Bench":
        return cls(by_default if house_rule is None else house_rule, (0,) * players, (0,) * players)

    @property
    def playing(self) -> Seats:
        return seats_with(0, self.races_left)

    def after_race(self, fined: Seat | None = None) -> Steps["Bench"]:
        fines, races_left = self.fines, tuple(max(0, races - 1) for races in self.races_left)
        if self.in_use and fined is not None:
            fines = put(fines, fined, fines[fined] + 1)
            races_left = put(races_left, fined, fines[fined])
            yield SitsOut(fined, fines[fined])
        return Bench(self.in_use, fines, races_left)


def most_cards_wins(piles: Piles, chance: Chance) -> Iterator[Event]:
    """A tie goes to the dice, unless the tied players hold no cards to roll for."""
    most = max(piles.counts)
    winners = seats_with(most, piles.counts)
    yield Score.of(piles.counts)
    if len(winners) > 1 and most > 0:
        # Rolling on until a tied player holds the card is a fair pick among their cards.
        seat, card = chance.pick([(seat, card) for seat in winners for card in piles[seat]])
        yield TieBroken(winners, card, seat)
        winners = (seat,)
    yield GameOver(winners, piles.counts)
