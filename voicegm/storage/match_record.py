"""A match as it is stored. It holds the state too, so it opens after a rule changes."""

from dataclasses import replace
from typing import Any, Literal, Self

from msgspec import Struct, field

from voicegm.rules.calls import Act, Action, Move, Reshuffle, Silence
from voicegm.rules.engine import Game, Rules
from voicegm.rules.house import Setup
from voicegm.rules.match import Match
from voicegm.rules.seats import Seat, Seats
from voicegm.storage.files import plain, typed
from voicegm.storage.plausible import check_party, check_progress
from voicegm.table.party import Party
from voicegm.table.progress import OpenDispute, Progress, Wish


class ActRecord(Struct, frozen=True):
    seat: Seat
    move: str  # its key
    details: dict[str, Any] = field(name="with")

    @classmethod
    def of(cls, act: Act) -> Self:
        return cls(act.seat, act.move.key(), plain(act.move))

    def act(self) -> Act:
        return Act(self.seat, typed(self.details, Move.kinds()[self.move]))


ActionRecord = ActRecord | Literal["silence", "reshuffle"]


class GameRecord(Struct, frozen=True):
    state: dict[str, Any]  # the fields of that game's own state
    actions: tuple[ActionRecord, ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(plain(game.state), tuple(map(_record_of, game.actions)))

    def game(self, rules: Rules[Any]) -> Game:
        actions = tuple(map(_action_of, self.actions))
        return Game.restore(rules, typed(self.state, rules.state_type), actions)


class DisputeRecord(Struct, frozen=True):
    contenders: Seats
    verdict: ActRecord

    @classmethod
    def of(cls, dispute: OpenDispute) -> Self:
        return cls(dispute.contenders, ActRecord.of(dispute.verdict))

    def dispute(self) -> OpenDispute:
        return OpenDispute(self.contenders, self.verdict.act())


class MatchRecord(Struct, frozen=True, kw_only=True):
    """The fields that a saved game and a journal's `match` line share."""

    table: Party
    games: tuple[str, ...]
    setup: Setup
    winners: tuple[Seats, ...]
    disputes: Seats
    game: GameRecord | None
    open_dispute: DisputeRecord | None = None
    promises: tuple[Wish, ...] = ()
    remarks: tuple[str, ...] = ()

    @classmethod
    def of(cls, progress: Progress, **own_fields: Any) -> Self:
        match, game, dispute = progress.match, progress.match.game, progress.open_dispute
        return cls(
            table=progress.party,
            games=match.games,
            setup=match.setup,
            winners=match.winners,
            disputes=progress.disputes,
            game=GameRecord.of(game) if game else None,
            open_dispute=DisputeRecord.of(dispute) if dispute else None,
            promises=progress.promises,
            remarks=progress.remarks,
            **own_fields,
        )

    def progress(self) -> Progress:
        """Call it within `reading`, which words whatever is wrong with the record."""
        match, dispute = Match(self.games, self.setup, self.winners), self.open_dispute
        check_party(self.table, match)
        if self.game:
            match = replace(match, game=self.game.game(match.rules_ahead()[0]))
        progress = Progress(
            party=self.table,
            match=match,
            disputes=self.disputes,
            open_dispute=dispute.dispute() if dispute else None,
            promises=self.promises,
            remarks=self.remarks,
        )
        check_progress(progress)
        return progress


def _record_of(action: Action) -> ActionRecord:
    if isinstance(action, Act):
        return ActRecord.of(action)
    return "silence" if isinstance(action, Silence) else "reshuffle"


def _action_of(record: ActionRecord) -> Action:
    if isinstance(record, ActRecord):
        return record.act()
    return Silence() if record == "silence" else Reshuffle()
