"""Locks, so that copies of voicegm that run at once never write over each other."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from voicegm.storage.files import home, make_folder

SLOTS = range(1, 129)  # for saved games
_LONGEST_WRITE = 5.0  # seconds. A copy that takes longer has been suspended, and is not waited for


@contextmanager
def files_locked() -> Iterator[None]:
    """For reading a file, changing it and writing it back."""
    lock = _take(_folder() / "files.lock", _LONGEST_WRITE)
    try:
        yield
    finally:
        if lock:
            lock.release()


def take_slot(slot: int) -> BaseFileLock | None:
    """None if another copy has it. The system lets go of it when this process ends, however."""
    return _take(_folder() / f"{slot}.lock")


def join_the_copies() -> BaseFileLock | None:
    """While this lock is held, `is_playing` is true."""
    return next(filter(None, (_take(_folder() / f"copy-{copy}.lock") for copy in SLOTS)), None)


def is_playing() -> bool:
    """Whether a copy of `voicegm play` is running."""
    with suppress(OSError):
        for file in _folder().glob("copy-*.lock"):
            if (lock := _take(file)) is None:
                return True
            lock.release()
    return False


def _folder() -> Path:
    return home() / "locks"


def _take(file: Path, patience: float = 0) -> BaseFileLock | None:
    lock = FileLock(file, timeout=patience, thread_local=False)
    try:
        make_folder(file.parent)
        lock.acquire()
    except TimeoutError:
        return None
    except OSError:
        pass  # a disk that takes no lock takes no save either, and that is told when it fails
    return lock
