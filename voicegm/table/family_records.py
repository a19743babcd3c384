"""The family's records, which last from one evening to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Wins:
    player: str
    games: int


@dataclass(frozen=True)
class FastestCall:
    player: str
    seconds: float


@dataclass(frozen=True)
class ClosestRace:
    player: str
    second: str
    seconds: float


@dataclass(frozen=True)
class FamilyRecords:
    """A nickname is the same player in any letter case."""

    wins: tuple[Wins, ...] = ()  # the most first
    fastest: FastestCall | None = None
    closest: ClosestRace | None = None

    @property
    def players(self) -> tuple[str, ...]:
        names = [wins.player for wins in self.wins]
        names += [self.fastest.player] if self.fastest else []
        names += [self.closest.player, self.closest.second] if self.closest else []
        return tuple({name.casefold(): name for name in names}.values())

    def wins_of(self, player: str) -> int:
        return sum(wins.games for wins in self.wins if _is_same(wins.player, player))

    def with_wins(self, player: str, games: int = 1) -> "FamilyRecords":
        others = (wins for wins in self.wins if not _is_same(wins.player, player))
        wins = (*others, Wins(player, self.wins_of(player) + games))
        return replace(self, wins=tuple(sorted(wins, key=lambda wins: -wins.games)))

    def with_races(
        self, calls: Iterable[FastestCall], races: Iterable[ClosestRace]
    ) -> "FamilyRecords":
        """A record that is only equalled stays with its holder."""
        fastest = min(filter(None, (self.fastest, *calls)), key=lambda c: c.seconds, default=None)
        closest = min(filter(None, (self.closest, *races)), key=lambda r: r.seconds, default=None)
        return replace(self, fastest=fastest, closest=closest)

    def without(self, player: str) -> "FamilyRecords":
        fastest, closest = self.fastest, self.closest
        if fastest and _is_same(fastest.player, player):
            fastest = None
        if closest and (_is_same(closest.player, player) or _is_same(closest.second, player)):
            closest = None
        wins = tuple(wins for wins in self.wins if not _is_same(wins.player, player))
        return FamilyRecords(wins, fastest, closest)

    def renamed(self, player: str, nickname: str) -> "FamilyRecords":
        def now(name: str) -> str:
            return nickname if _is_same(name, player) else name

        fastest, closest = self.fastest, self.closest
        records = FamilyRecords(
            self.without(player).wins,
            fastest and replace(fastest, player=now(fastest.player)),
            closest and replace(closest, player=now(closest.player), second=now(closest.second)),
        )
        return records.with_wins(nickname, games) if (games := self.wins_of(player)) else records


def _is_same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
