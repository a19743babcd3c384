"""The family's records, which last from one evening to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voicegm.table.names import Renaming, is_same_name, name_key

_GAMES_RECALLED = 100  # more than there can be saves, from which a game could end a second time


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
class CountedGame:
    id: str
    winners: tuple[str, ...]


@dataclass(frozen=True)
class FamilyRecords:
    wins: tuple[Wins, ...] = ()  # the most first
    fastest: FastestCall | None = None
    closest: ClosestRace | None = None
    counted: tuple[CountedGame, ...] = ()  # the latest games that `wins` includes

    @property
    def players(self) -> tuple[str, ...]:
        names = [wins.player for wins in self.wins]
        names += [self.fastest.player] if self.fastest else []
        names += [self.closest.player, self.closest.second] if self.closest else []
        return tuple({name_key(name): name for name in names}.values())

    def wins_of(self, player: str) -> int:
        return sum(wins.games for wins in self.wins if is_same_name(wins.player, player))

    def with_wins(self, player: str, games: int = 1) -> "FamilyRecords":
        others = [wins for wins in self.wins if not is_same_name(wins.player, player)]
        own = [Wins(player, total)] if (total := self.wins_of(player) + games) > 0 else []
        return replace(self, wins=tuple(sorted(others + own, key=lambda wins: -wins.games)))

    def with_game(self, game: CountedGame) -> "FamilyRecords":
        """A game that ends again, as after a crash, counts as it ended last."""
        records = self
        for winner in (
            w for earlier in self.counted if earlier.id == game.id for w in earlier.winners
        ):
            records = records.with_wins(winner, -1)
        for winner in game.winners:
            records = records.with_wins(winner)
        counted = (*(other for other in self.counted if other.id != game.id), game)
        return replace(records, counted=tuple(g for g in counted if g.winners)[-_GAMES_RECALLED:])

    def with_races(
        self, calls: Iterable[FastestCall | None], races: Iterable[ClosestRace | None]
    ) -> "FamilyRecords":
        """A record that is only equalled stays with its holder."""
        fastest = min(filter(None, (self.fastest, *calls)), key=lambda c: c.seconds, default=None)
        closest = min(filter(None, (self.closest, *races)), key=lambda r: r.seconds, default=None)
        return replace(self, fastest=fastest, closest=closest)

    def including(self, later: "FamilyRecords") -> "FamilyRecords":
        """With the counted games and the races of `later`."""
        records = self.with_races([later.fastest], [later.closest])
        for game in later.counted:
            records = records.with_game(game)
        return records

    def renamed(self, now: Renaming) -> "FamilyRecords":
        fastest = closest = None
        if (call := self.fastest) and (player := now(call.player)):
            fastest = replace(call, player=player)
        if (race := self.closest) and (player := now(race.player)) and (second := now(race.second)):
            closest = replace(race, player=player, second=second)
        games = (CountedGame(g.id, tuple(filter(None, map(now, g.winners)))) for g in self.counted)
        records = FamilyRecords((), fastest, closest, tuple(g for g in games if g.winners))
        for wins in self.wins:
            if player := now(wins.player):
                records = records.with_wins(player, wins.games)
        return records


@dataclass(frozen=True)
class GameResult:
    """Of a game that has ended or been broken off."""

    game: str
    winners: tuple[str, ...]  # computers too
    records: FamilyRecords  # of this game alone
