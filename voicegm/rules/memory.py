"""What a computer player remembers of what the table was told."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from voicegm.rules.calls import Event
from voicegm.rules.chance import Chance
from voicegm.rules.seats import MOST_PLAYERS, Seat


@dataclass(frozen=True)
class Note:
    event: Event
    number: int  # of the announcements before it


@dataclass(frozen=True)
class Notes:
    """The latest announcement on each topic, oldest first. The deck limits how many there are."""

    latest: Mapping[Hashable, Note] = field(default_factory=dict)
    announcements: int = 0

    def add(self, event: Event, topic: Hashable | None) -> "Notes":
        """An event with no topic is not noted, but it makes the notes older."""
        latest = self.latest
        if topic is not None:
            others = {other: note for other, note in latest.items() if other != topic}
            latest = others | {topic: Note(event, self.announcements)}
        return Notes(latest, self.announcements + 1)


@dataclass(frozen=True)
class Memory:
    """The notes as one player has them: each announcement makes the earlier ones fade."""

    notes: Notes
    retention: float  # the chance to keep a note through one announcement
    seed: int
    seat: Seat

    def recall(self, topic: Hashable) -> Event | None:
        note = self.notes.latest.get(topic)
        return note.event if note and self._is_in_mind(note) else None

    def review(self) -> Iterator[tuple[Event, bool]]:
        """Each noted event, oldest first, and whether it is still in mind."""
        return ((note.event, self._is_in_mind(note)) for note in self.notes.latest.values())

    def _is_in_mind(self, note: Note) -> bool:
        age = self.notes.announcements - 1 - note.number
        draws = _draws(self.seed, self.seat, 2 ** self.notes.announcements.bit_length())
        return draws[note.number] < self.retention**age


@lru_cache(maxsize=MOST_PLAYERS)
def _draws(seed: int, seat: Seat, announcements: int) -> tuple[float, ...]:
    """One for each announcement, and the same at every step, so that forgotten stays forgotten.

    They are asked for in powers of two, so that they are seldom made again.
    """
    luck = Chance(seed, f"memory/{seat}")
    return tuple(luck.fraction() for _ in range(announcements))
