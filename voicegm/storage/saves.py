"""Unfinished matches, each in a numbered slot that one copy at a time holds."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Self

import msgspec
from filelock import BaseFileLock

from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, languages, load_language
from voicegm.language.text import normalise
from voicegm.storage.files import home, read_document, reading, typed, write_document, writing
from voicegm.storage.identities import Ids
from voicegm.storage.lock import SLOTS, take_slot
from voicegm.storage.match_record import MatchRecord
from voicegm.table.names import Renaming
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress, match_name, people_of

SAVE_VERSION = 1
MOST_SAVES = 10  # of one game

_log = logging.getLogger(__name__)


class SaveRecord(MatchRecord, frozen=True, kw_only=True):
    version: int
    voices: str | None
    id: str = ""
    phones: dict[str, str] = {}  # noqa: RUF012  msgspec copies an empty default
    ids: Ids = {}  # noqa: RUF012

    @property
    def people(self) -> tuple[str, ...]:
        return people_of(self.table.seats, self.promises)

    def renamed(self, now: Renaming) -> Self:
        """The game is the other players' too, so a forgotten player's seat stays, as a guest's."""
        names, taken = {}, set(map(normalise, self.table.players))
        for old in self.people:
            new = now(old)
            if new != old:
                free = (n for n in (new, *self._guests()) if n and normalise(n) not in taken)
                names[old] = new if new and normalise(new) == normalise(old) else next(free)
                taken.add(normalise(names[old]))
        table = self.table.renamed(lambda name: names.get(name, name))
        phrases = set(map(normalise, table.players))
        call_words = tuple(pair for pair in table.call_words if pair[0] in phrases)
        return msgspec.structs.replace(
            self,
            table=replace(table, call_words=call_words),
            promises=tuple(wish.renamed(names) for wish in self.promises),
            phones={names.get(name, name): secret for name, secret in self.phones.items()},
        )

    def _guests(self) -> list[str]:
        code = self.table.language if self.table.language in languages() else DEFAULT_LANGUAGE
        narrator = Narrator(load_language(code))
        numbers = zip(count(1), self.table.seats, strict=False)
        return [narrator.line("guest", number=number).text for number, _ in numbers]


@dataclass(frozen=True)
class Save:
    progress: Progress
    voices: str | None = None  # the folder that `--voices` named
    phones: Mapping[str, str] = field(default_factory=dict)  # each secret hand's player and pass

    def record(self) -> SaveRecord:
        progress, phones = self.progress, dict(self.phones)
        return SaveRecord.of(
            progress, version=SAVE_VERSION, voices=self.voices, id=progress.id, phones=phones
        )


@dataclass(frozen=True)
class _Held:
    slot: int
    lock: BaseFileLock
    id: str  # of the match that is saved in it


def save_file(slot: int = 1) -> Path:
    return home() / _file_name(slot)


def read_save(slot: int | None = None) -> Save:
    """With no slot, the newest."""
    slot = slot or next(iter(used_slots()), 1)
    record = read_record(slot)
    with reading(save_file(slot)):
        progress = replace(record.progress(), id=record.id)
        if not record.phones.keys() <= {*progress.party.players}:
            raise ValueError("the table has no such player")
        return Save(progress, record.voices or None, record.phones)


def read_record(slot: int) -> SaveRecord:
    """One that was saved with no id gets the same one each time."""
    file = save_file(slot)
    document = read_document(file, SAVE_VERSION)
    with reading(file):
        record = typed(document, SaveRecord)
    return msgspec.structs.replace(record, id=record.id or f"{slot}-{record.setup.seed}")


def write_record(slot: int, record: SaveRecord, ids: Ids, keeps_its_age: bool = False) -> None:
    write_document(save_file(slot), msgspec.structs.replace(record, ids=ids), keeps_its_age)


def used_slots() -> list[int]:
    """The newest save first."""
    written, slots = {}, {_file_name(slot): slot for slot in SLOTS}
    with suppress(OSError):
        for file in home().glob("saved-game*.json"):
            with suppress(OSError, KeyError):
                written[slots[file.name]] = file.stat().st_mtime_ns
    return sorted(written, key=lambda slot: (-written[slot], slot))


def readable_records(
    on_problem: Callable[[Problem], None] = lambda problem: None,
) -> Iterator[tuple[int, SaveRecord]]:
    """The newest first, each with its slot."""
    for slot in used_slots():
        try:
            yield slot, read_record(slot)
        except Problem as problem:
            on_problem(problem)


class Saves:
    """This copy's access to the saved games. A save that cannot be read is never written over."""

    def __init__(self) -> None:
        self._held: _Held | None = None

    def free(self, game: str | None, on_problem: Callable[[Problem], None]) -> Iterator[Save]:
        """Those that no other copy is playing, of that game if one is named, the newest first.

        `on_problem` is told of each save that is passed over on the way.
        """
        for slot in _slots_for(game, on_problem):
            try:
                if not (self._held and self._held.slot == slot):
                    _lock(slot).release()
                yield read_save(slot)
            except Problem as problem:
                on_problem(problem)

    def take_up(self, match_id: str) -> Save | None:
        """As it is stored now. None if it has gone, or another copy has taken it."""
        with suppress(Problem):
            if slot := self._hold(match_id):
                return read_save(slot)
        self.close()
        return None

    def write(self, record: SaveRecord, ids: Ids) -> None:
        write_record(self._hold(record.id) or self._hold_an_empty_slot(record.id), record, ids)

    def delete(self, match_id: str) -> None:
        if slot := self._hold(match_id):
            _delete(slot)
            self.close()

    def delete_surplus(self, games: tuple[str, ...]) -> bool:
        """Whether a game that had begun went. Those in which nobody has moved go first."""
        same = [(s, r) for s, r in readable_records() if match_name(r.games) == match_name(games)]
        surplus, was_begun = len(same) - MOST_SAVES, False
        same.sort(key=lambda pair: not _has_begun(pair[1]))
        for slot, record in reversed(same):
            if surplus > 0 and (lock := take_slot(slot)):
                try:
                    _delete(slot)
                finally:
                    lock.release()
                surplus, was_begun = surplus - 1, was_begun or _has_begun(record)
        return was_begun

    def close(self) -> None:
        if self._held:
            self._held.lock.release()
            self._held = None

    def _hold(self, match_id: str) -> int | None:
        if self._held and self._held.id == match_id:
            return self._held.slot
        self.close()
        for slot, record in readable_records():
            if record.id == match_id and (lock := take_slot(slot)):
                self._held = _Held(slot, lock, match_id)
                _log.debug("took up the saved %s in %s", record.games, save_file(slot))
                return slot
        return None

    def _hold_an_empty_slot(self, match_id: str) -> int:
        used = used_slots()
        for slot in SLOTS:
            if slot not in used and (lock := take_slot(slot)):
                self._held = _Held(slot, lock, match_id)
                _log.debug("saving a new match in %s", save_file(slot))
                return slot
        raise Problem("many_copies")


def _lock(slot: int) -> BaseFileLock:
    if (lock := take_slot(slot)) is None:
        raise Problem("open_elsewhere")
    return lock


def _delete(slot: int) -> None:
    with writing(save_file(slot)):
        save_file(slot).unlink(missing_ok=True)


def _has_begun(record: SaveRecord) -> bool:
    return bool(record.winners or (record.game and record.game.actions))


def _slots_for(game: str | None, on_problem: Callable[[Problem], None]) -> list[int]:
    """The saves of that game, then the tournaments that have come to it."""
    if game is None:
        return used_slots()
    own, tournaments = [], []
    for slot, record in readable_records(on_problem):
        if match_name(record.games) == game:
            own.append(slot)
        elif record.games[len(record.winners) :][:1] == (game,):
            tournaments.append(slot)
    return own + tournaments


def _file_name(slot: int) -> str:
    return "saved-game.json" if slot == 1 else f"saved-game-{slot}.json"
