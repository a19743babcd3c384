"""One game, or a tournament of several with a point for each win."""

from dataclasses import dataclass, replace
from typing import Any

from voicegm.rules.calls import Event
from voicegm.rules.catalogue import rules_for
from voicegm.rules.engine import Game, Rules
from voicegm.rules.house import Setup
from voicegm.rules.seats import Seat, Seats, all_seats, seats_with

TOURNAMENT = "tournament"


@dataclass(frozen=True)
class Points(Event):
    player: Seat
    points: int


@dataclass(frozen=True)
class Standings(Event):
    table: tuple[Points, ...]


@dataclass(frozen=True)
class Match:
    games: tuple[str, ...]
    setup: Setup
    winners: tuple[Seats, ...] = ()  # of each game that is over
    game: Game | None = None  # the one under way

    @property
    def is_tournament(self) -> bool:
        return len(self.games) > 1

    @property
    def is_over(self) -> bool:
        return len(self.winners) == len(self.games)

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(
            sum(seat in winners for winners in self.winners)
            for seat in all_seats(self.setup.players)
        )

    @property
    def leaders(self) -> Seats:
        return seats_with(max(self.points), self.points)

    def standings(self) -> Standings:
        table = (Points(Seat(seat), points) for seat, points in enumerate(self.points))
        return Standings(tuple(sorted(table, key=lambda row: -row.points)))

    def rules_ahead(self) -> tuple[Rules[Any], ...]:
        """The rules of the game under way and of those after it, each with luck of its own."""
        return tuple(
            rules_for(name, replace(self.setup, seed=self.setup.seed + index))
            for index, name in enumerate(self.games)
        )[len(self.winners) :]

    def with_game(self, game: Game) -> "Match":
        if game.outcome:
            return replace(self, winners=(*self.winners, game.outcome.winners), game=None)
        return replace(self, game=game)
