"""The game that `--resume` takes up."""

from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock

from voicegm.storage.files import home, read_document, reading, typed, write_document, writing
from voicegm.storage.lock import SLOTS, take_slot
from voicegm.storage.progress import decode_progress, encode_progress
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress

SAVE_VERSION = 1


@dataclass(frozen=True)
class Save:
    progress: Progress
    voices: str | None = None  # the folder that `--voices` named


def save_file(slot: int = 1) -> Path:
    return home() / ("saved-game.json" if slot == 1 else f"saved-game-{slot}.json")


def read_save(slot: int = 1) -> Save:
    file = save_file(slot)
    if not file.exists():
        raise Problem("no_save")
    document = read_document(file, SAVE_VERSION)
    with reading(file):
        return Save(decode_progress(document), typed(document["voices"] or "", str) or None)


class SaveSlot:
    """This copy's place to save: the newest saved game that no other copy is playing."""

    def __init__(self) -> None:
        self.save: Save | None = None
        self.problem: Problem | None = None  # with a save that could not be read
        self._lock: BaseFileLock | None = None
        self._slot = None
        for slot in sorted(SLOTS, key=_age):
            if (lock := take_slot(slot)) is None:
                continue
            try:
                self.save = read_save(slot) if _age(slot) else None
            except Problem as problem:  # it stays as it is, and this game is saved beside it
                self.problem = self.problem or problem
                lock.release()
                continue
            self._lock, self._slot = lock, slot
            break

    def write(self, save: Save) -> None:
        if self._slot is None:
            raise Problem("many_copies")
        if save.progress.match.is_over:
            self.clear()
        else:
            document = {"version": SAVE_VERSION, "voices": save.voices}
            write_document(save_file(self._slot), document | encode_progress(save.progress))

    def clear(self) -> None:
        if self._slot is not None:
            with writing(save_file(self._slot)):
                save_file(self._slot).unlink(missing_ok=True)

    def close(self) -> None:
        if self._lock:
            self._lock.release()


def _age(slot: int) -> int:
    """A sort key: the newest save first, and 0 for no save."""
    try:
        return -save_file(slot).stat().st_mtime_ns - 1
    except OSError:
        return 0
