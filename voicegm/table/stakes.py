"""What a game says of each call that could be made in a race. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Pair = tuple[str, str]  # a player and a phrase
Effect = Literal["wins", "is_fined", "changes_nothing"]


@dataclass(frozen=True)
class Stake:
    effect: Effect = "wins"
    odds: float = 1.0  # of its being made, against those of a call that is right


@dataclass(frozen=True)
class Stakes:
    calls: Mapping[Pair, Stake] = field(default_factory=dict)
    otherwise: Stake | None = None  # of any other pair. None: that is no call in this race
    dead_heats: float = 0.4  # their odds: two players seldom react to a card within 30 ms

    def of(self, pair: Pair) -> Stake | None:
        return self.calls.get(pair, self.otherwise)


EVEN = Stakes(otherwise=Stake(), dead_heats=1)  # for whoever knows no cards
