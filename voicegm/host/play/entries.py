"""Who has called in a race, by voice, by key or as a computer, and who is ahead."""

from dataclasses import dataclass, replace
from typing import Literal

from voicegm.rules.calls import Move
from voicegm.rules.seats import Seat, Seats
from voicegm.table.sights import Starter

DEAD_HEAT_GAP = 0.03  # seconds within which two onsets cannot be put in order
DEAD_HEAT_OF_TAPS = 0.01  # seconds: two pages' clocks are known better than two onsets

Origin = Literal["verdict", "overlap", "key", "tap", "computer"]
"""`verdict` is the call that the judge ruled on. An `overlap` was heard under another call."""


@dataclass(frozen=True)
class RaceEntry:
    seat: Seat
    onset: float
    move: Move | None  # None: what they meant is not known
    origin: Origin


@dataclass(frozen=True)
class Finish:
    """How a person won a race, by the clock and without the head starts."""

    onset: float
    second: Seat | None = None  # the person who started next
    margin: float | None = None  # seconds before them


@dataclass(frozen=True)
class Entries:
    head_starts: tuple[float, ...] = ()  # by seat
    entries: tuple[RaceEntry, ...] = ()

    def plus(self, entry: RaceEntry) -> "Entries":
        return replace(self, entries=(*self.entries, entry))

    def without(self, entry: RaceEntry) -> "Entries":
        index = self.entries.index(entry)
        return replace(self, entries=self.entries[:index] + self.entries[index + 1 :])

    def time(self, entry: RaceEntry) -> float:
        """Its onset less its head start. A computer gives way to a person in a dead heat."""
        delay = DEAD_HEAT_GAP if entry.origin == "computer" else 0
        return entry.onset - self.head_starts[entry.seat] + delay

    def in_order(self) -> list[RaceEntry]:
        return sorted(self.entries, key=self.time)

    def leaders(self) -> list[RaceEntry]:
        """The first, and whoever is in a dead heat with them."""
        first, *others = self.in_order()
        leaders = {first.seat: first}
        for other in others:
            gap = DEAD_HEAT_OF_TAPS if first.origin == other.origin == "tap" else DEAD_HEAT_GAP
            is_close = self.time(other) - self.time(first) < gap
            is_even = self.head_starts[other.seat] == self.head_starts[first.seat]
            judge_is_sure = (first.origin, other.origin) == ("verdict", "overlap") and is_even
            if is_close and not judge_is_sure and "computer" not in (first.origin, other.origin):
                leaders.setdefault(other.seat, other)
        return list(leaders.values())

    def starters(self, players: tuple[str, ...]) -> tuple[Starter, ...]:
        """Each player's first call, the leader's first. A computer that has lost never called."""
        leader, *others = self.in_order()
        first: dict[Seat, Starter] = {}
        for entry in (leader, *(other for other in others if other.origin != "computer")):
            seat = entry.seat
            first.setdefault(seat, Starter(players[seat], entry.onset, self.head_starts[seat]))
        return tuple(first.values())

    def finish(self, winner: RaceEntry) -> Finish | None:
        if winner.origin == "computer":
            return None
        others = (e for e in self.entries if e.seat != winner.seat and e.origin != "computer")
        second = min(others, key=lambda entry: entry.onset, default=None)
        if second is None or second.onset <= winner.onset:
            return Finish(winner.onset)
        return Finish(winner.onset, second.seat, second.onset - winner.onset)

    def safe_at(self, people: Seats) -> float | None:
        """The moment after which none of these can get ahead. None while nobody has called."""
        if not self.entries:
            return None
        first = self.in_order()[0]
        silent = set(people) - {entry.seat for entry in self.entries}
        return max([first.onset, *(self.time(first) + self.head_starts[seat] for seat in silent)])
