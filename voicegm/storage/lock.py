"""Slots, so that copies of voicegm that run at once never write over each other's game."""

from contextlib import suppress

from filelock import BaseFileLock, FileLock

from voicegm.storage.files import home

SLOTS = range(1, 33)


def take_slot(slot: int) -> BaseFileLock | None:
    """None if another copy has it. The system lets go of it when this process ends, however."""
    lock = FileLock(home() / "locks" / f"{slot}.lock", timeout=0)
    try:
        (home() / "locks").mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except TimeoutError:
        return None
    except OSError:
        pass  # a disk that takes no lock takes no save either, and that is told when it fails
    return lock


def is_playing() -> bool:
    """Whether a copy of voicegm holds a slot."""
    with suppress(OSError):
        for file in (home() / "locks").glob("*.lock"):
            if file.stem.isdigit():
                if (lock := take_slot(int(file.stem))) is None:
                    return True
                lock.release()
    return False
