"""Entering a game in the family's records."""

from collections.abc import Sequence

from voicegm.host.play.commentary import WonRace
from voicegm.host.stage import Stage
from voicegm.rules.seats import Seats
from voicegm.table.family_records import (
    ClosestRace,
    CountedGame,
    FamilyRecords,
    FastestCall,
    GameResult,
)
from voicegm.table.progress import Progress

_QUICKEST_REACTION = 0.1  # seconds: a call that starts sooner was a lucky guess


def enter_game(stage: Stage, progress: Progress, winners: Seats, races: Sequence[WonRace]) -> None:
    """`progress` is from before the game's end."""
    game = progress.match.rules_ahead()[0].name
    names = tuple(progress.party.players[seat] for seat in winners)
    stage.enter_game(GameResult(game, names, _records_of(progress, winners, races)))


def _records_of(progress: Progress, winners: Seats, races: Sequence[WonRace]) -> FamilyRecords:
    """Computers hold no records."""
    names = {seat: p.nickname for seat, p in enumerate(progress.party.seats) if p.level is None}
    records = FamilyRecords()
    if winners:
        game = f"{progress.id}/{len(progress.match.winners)}"
        people = tuple(names[seat] for seat in winners if seat in names)
        records = records.with_game(CountedGame(game, people))
    finishes = [(names[r.seat], r.finish) for r in races if r.finish and r.seat in names]
    return records.with_races(
        (
            FastestCall(name, round(f.onset, 3))
            for name, f in finishes
            if f.onset >= _QUICKEST_REACTION
        ),
        (
            ClosestRace(name, names[f.second], max(round(f.margin, 3), 0.001))
            for name, f in finishes
            if f.margin and f.second is not None and f.second in names
        ),
    )
