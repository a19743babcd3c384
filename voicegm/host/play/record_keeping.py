"""Entering a game in the family's records."""

from collections.abc import Sequence

from voicegm.host.dialogue.wishes import FORGOTTEN
from voicegm.host.play.commentary import WonRace
from voicegm.rules.seats import Seats
from voicegm.table.family_records import ClosestRace, FamilyRecords, FastestCall
from voicegm.table.progress import Progress, Wish

_QUICKEST_REACTION = 0.1  # seconds: a call that starts sooner was a lucky guess


def with_game(
    records: FamilyRecords, progress: Progress, winners: Seats, races: Sequence[WonRace]
) -> FamilyRecords:
    """Computers hold no records, and nor does a player who asked to be forgotten in this game."""
    names = {
        seat: player.nickname
        for seat, player in enumerate(progress.party.seats)
        if player.level is None and Wish(FORGOTTEN, player.nickname) not in progress.promises
    }
    for seat in winners:
        records = records.with_wins(names[seat]) if seat in names else records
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
