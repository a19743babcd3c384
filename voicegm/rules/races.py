"""What the race games share: sitting out, the young players' mistakes, and the count at the end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicegm.rules.calls import Event
from voicegm.rules.chance import Chance
from voicegm.rules.common import GameOver, HelpEnds, LetOff, Score, SitsOut, TieBroken
from voicegm.rules.consistency import check_counts, check_per_seat
from voicegm.rules.engine import Steps
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seat, Seats, put, seats_with

FREE_SLIPS = 2  # wrong calls of a young player that cost no cards
LIGHT_SLIPS = 2  # after those, so many cost the fine and at most one race


@dataclass(frozen=True)
class Bench:
    """A player sits out one race for their first fine, two for their second, and so on."""

    in_use: bool
    fines: tuple[int, ...]
    races_left: tuple[int, ...]
    slips: Seats = ()  # a young player, once for each wrong call while they were helped

    @classmethod
    def empty(cls, players: int, house_rule: bool | None, by_default: bool) -> "Bench":
        return cls(by_default if house_rule is None else house_rule, (0,) * players, (0,) * players)

    @property
    def playing(self) -> Seats:
        return seats_with(0, self.races_left)

    @property
    def out(self) -> Seats:
        return tuple(Seat(seat) for seat, races in enumerate(self.races_left) if races)

    def check(self, players: int) -> None:
        check_per_seat(players, self.fines, self.races_left)
        check_counts(*self.fines, *self.races_left)

    def helped(self, young: Seats) -> Seats:
        return tuple(seat for seat in young if self.slips.count(seat) < FREE_SLIPS + LIGHT_SLIPS)

    def forgives(self, seat: Seat, young: Seats) -> bool:
        return seat in young and self.slips.count(seat) < FREE_SLIPS

    def let_off(self, seat: Seat) -> Steps["Bench"]:
        """They are out of this race alone, which goes on."""
        yield LetOff(seat)
        return replace(self, races_left=put(self.races_left, seat, 1), slips=(*self.slips, seat))

    def after_slip(self, seat: Seat, young: Seats) -> Steps["Bench"]:
        if seat not in self.helped(young):
            return self
        bench = replace(self, slips=(*self.slips, seat))
        if seat not in bench.helped(young):
            yield HelpEnds(seat)
        return bench

    def after_race(self, young: Seats, fined: Seat | None = None) -> Steps["Bench"]:
        bench = replace(self, races_left=tuple(max(0, races - 1) for races in self.races_left))
        if fined is None:
            return bench
        if self.in_use:
            fines = put(self.fines, fined, self.fines[fined] + 1)
            races = 1 if fined in self.helped(young) else fines[fined]
            bench = replace(bench, fines=fines, races_left=put(bench.races_left, fined, races))
            yield SitsOut(fined, races)
        return (yield from bench.after_slip(fined, young))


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
