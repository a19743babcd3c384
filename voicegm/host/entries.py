"""Who has called in a race, by voice, by key or as a computer, and who is ahead."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from voicegm.rules.calls import Move
from voicegm.rules.seats import Seat, Seats
from voicegm.table.party import Player

DEAD_HEAT = 0.03  # seconds within which two onsets cannot be put in order

Source = Literal["first", "under", "key", "computer"]
"""`first` is the judge's verdict. `under` was heard in or under another call, and so less well."""


@dataclass(frozen=True)
class Entry:
    seat: Seat
    onset: float
    move: Move | None  # None: what they meant is not known
    source: Source


class Entries:
    def __init__(self, players: Sequence[Player]) -> None:
        self._head_starts = [player.head_start for player in players]
        self._entries: list[Entry] = []

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)

    def drop(self, entry: Entry) -> None:
        self._entries.remove(entry)

    def time(self, entry: Entry) -> float:
        """A computer knows its own onset exactly, so it gives way in a dead heat."""
        return (
            entry.onset - self._head_starts[entry.seat] + DEAD_HEAT * (entry.source == "computer")
        )

    def in_order(self) -> list[Entry]:
        return sorted(self._entries, key=self.time)

    def leaders(self) -> list[Entry]:
        """The first, and whoever is in a dead heat with them."""
        first, *others = self.in_order()
        leaders = {first.seat: first}
        for other in others:
            is_close = self.time(other) - self.time(first) < DEAD_HEAT
            is_even = self._head_starts[other.seat] == self._head_starts[first.seat]
            judge_is_sure = (first.source, other.source) == ("first", "under") and is_even
            if is_close and not judge_is_sure and "computer" not in (first.source, other.source):
                leaders.setdefault(other.seat, other)
        return list(leaders.values())

    def safe_at(self, people: Seats) -> float | None:
        """Until when one of these could still get ahead. None while nobody has called."""
        if not self._entries:
            return None
        first = self.in_order()[0]
        silent = set(people) - {entry.seat for entry in self._entries}
        return max([first.onset, *(self.time(first) + self._head_starts[seat] for seat in silent)])
