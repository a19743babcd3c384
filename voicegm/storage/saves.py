"""Unfinished matches: one for each game, each in a numbered slot that one copy at a time holds."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock

from voicegm.rules.match import TOURNAMENT
from voicegm.storage.files import home, read_document, reading, typed, write_document, writing
from voicegm.storage.lock import SLOTS, take_slot
from voicegm.storage.match_record import MatchRecord
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress

SAVE_VERSION = 1

_log = logging.getLogger(__name__)


class SaveRecord(MatchRecord, frozen=True, kw_only=True):
    version: int
    voices: str | None


@dataclass(frozen=True)
class Save:
    progress: Progress
    voices: str | None = None  # the folder that `--voices` named


@dataclass(frozen=True)
class _Held:
    slot: int
    lock: BaseFileLock
    name: str  # of the game that is saved in it


def save_file(slot: int = 1) -> Path:
    return home() / _file_name(slot)


def read_save(slot: int = 1) -> Save:
    record = _read_record(slot)
    with reading(save_file(slot)):
        return Save(record.progress(), record.voices or None)


def used_slots() -> list[int]:
    """The newest save first."""
    written, slots = {}, {_file_name(slot): slot for slot in SLOTS}
    with suppress(OSError):
        for file in home().glob("saved-game*.json"):
            with suppress(OSError, KeyError):
                written[slots[file.name]] = file.stat().st_mtime_ns
    return sorted(written, key=lambda slot: (-written[slot], slot))


class Saves:
    """This copy's access to the saved games. A save that cannot be read is never written over."""

    def __init__(self) -> None:
        self._held: _Held | None = None

    def take_up(self, game: str | None, on_problem: Callable[[Problem], None]) -> Save | None:
        """The newest save, of that game if one is named, that no other copy is playing.

        `on_problem` is told of each save that is passed over on the way.
        """
        self.close()
        for slot in _slots_for(game, on_problem):
            try:
                return self._hold(slot)
            except Problem as problem:
                on_problem(problem)
        return None

    def write(self, save: Save) -> None:
        match = save.progress.match
        slot = self._slot_for(_name_of(match.games))
        if match.is_over:
            with writing(save_file(slot)):
                save_file(slot).unlink(missing_ok=True)
        else:
            record = SaveRecord.of(save.progress, version=SAVE_VERSION, voices=save.voices)
            write_document(save_file(slot), record)

    def close(self) -> None:
        if self._held:
            self._held.lock.release()
            self._held = None

    def _hold(self, slot: int) -> Save:
        if (lock := take_slot(slot)) is None:
            raise Problem("open_elsewhere")
        try:
            save = read_save(slot)
        except Problem:
            lock.release()
            raise
        self._held = _Held(slot, lock, _name_of(save.progress.match.games))
        _log.debug("took up the saved %s in %s", self._held.name, save_file(slot))
        return save

    def _slot_for(self, name: str) -> int:
        """The one in hand, else that of the game's earlier save, else an empty one."""
        if self._held and self._held.name == name:
            return self._held.slot
        self.close()
        for slot in used_slots():
            with suppress(Problem):
                if _name_of(_read_record(slot).games) == name:
                    self._hold(slot)
                    return slot
        used = used_slots()
        for slot in SLOTS:
            if slot not in used and (lock := take_slot(slot)):
                if slot not in used_slots():  # or another copy has just saved there, and ended
                    self._held = _Held(slot, lock, name)
                    _log.debug("saving %s in %s", name, save_file(slot))
                    return slot
                lock.release()
        raise Problem("many_copies")


def _slots_for(game: str | None, on_problem: Callable[[Problem], None]) -> list[int]:
    """The saves of that game, then the tournaments that have come to it."""
    if game is None:
        return used_slots()
    own, tournaments = [], []
    for slot in used_slots():
        try:
            record = _read_record(slot)
        except Problem as problem:
            on_problem(problem)
            continue
        if _name_of(record.games) == game:
            own.append(slot)
        elif record.games[len(record.winners) :][:1] == (game,):
            tournaments.append(slot)
    return own + tournaments


def _file_name(slot: int) -> str:
    return "saved-game.json" if slot == 1 else f"saved-game-{slot}.json"


def _name_of(games: tuple[str, ...]) -> str:
    return games[0] if len(games) == 1 else TOURNAMENT


def _read_record(slot: int) -> SaveRecord:
    file = save_file(slot)
    document = read_document(file, SAVE_VERSION)
    with reading(file):
        return typed(document, SaveRecord)
