"""Where stored data lives, and how it is written and read without loss."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import platformdirs

from voicegm.rules.seats import Seat
from voicegm.table.problem import Problem, UsageProblem

T = TypeVar("T")

LARGEST_DOCUMENT = 8_000_000  # bytes: a save after a thousand actions has under 100,000
_NONSENSE = (ValueError, TypeError, LookupError, ArithmeticError, AssertionError, RecursionError)


def home() -> Path:
    chosen = os.environ.get("VOICEGM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("voicegm", False)


def plain(value: object) -> Any:
    """Dataclasses as JSON holds them."""
    return msgspec.to_builtins(value, enc_hook=int, str_keys=True)


def typed(value: object, kind: type[T]) -> T:
    return msgspec.convert(value, kind, dec_hook=_seat)


def _seat(kind: type, value: object) -> Seat:
    if kind is not Seat or type(value) is not int or value < 0:
        raise TypeError(f"not a seat: {value!r}")
    return Seat(value)


@contextmanager
def reading(file: Path) -> Iterator[None]:
    """Whatever is wrong with the file, it is named and left as it is."""
    try:
        yield
    except OSError as fault:
        raise Problem("cannot_read", file=str(file), cause=fault.strerror) from fault
    except _NONSENSE as fault:
        raise Problem("damaged_file", file=str(file)) from fault


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise Problem("cannot_write", file=str(path), cause=fault.strerror) from fault


def check_version(document: Any, newest: int, file: Path) -> None:
    if typed(document["version"], int) > newest:
        raise Problem("newer_file", file=str(file))


def read_document(file: Path, newest: int) -> Any:
    with reading(file):
        if file.stat().st_size > LARGEST_DOCUMENT:
            raise Problem("damaged_file", file=str(file))
        document = json.loads(file.read_bytes())  # from bytes, so a byte-order mark is no matter
        check_version(document, newest, file)
        return document


def write_document(file: Path, document: object) -> None:
    """After a crash or a power cut, the file is the old one or the new one, never half of each."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    with writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as out:
                out.write(json.dumps(document, ensure_ascii=False))
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
            _sync_folder(file.parent)
        finally:
            with suppress(OSError):
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Until the folder itself is on the disk, a power cut brings the old file back."""
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def check_free(folder: Path) -> None:
    with writing(folder):
        if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise UsageProblem("folder_in_use", folder=str(folder))
