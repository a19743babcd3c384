"""Where stored data lives, and how it is written and read without loss."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec
import platformdirs

from voicegm.rules.seats import Seat
from voicegm.table.problem import Problem, UsageProblem
from voicegm.text_files import read_text

T = TypeVar("T")

LARGEST_DOCUMENT = 8_000_000  # bytes: a save after a thousand actions has under 100,000
_NONSENSE = (ValueError, TypeError, LookupError, ArithmeticError, AssertionError, RecursionError)
_PRIVATE_FILE = 0o600  # these files hold children's names and voices
_PRIVATE_FOLDER = 0o700
_SHOWN = 60  # letters of a wrong value


def home() -> Path:
    chosen = os.environ.get("VOICEGM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("voicegm", False)


def plain(value: object) -> Any:
    """A record as JSON holds it."""
    return msgspec.to_builtins(value, enc_hook=int, str_keys=True)


def typed(value: object, kind: type[T]) -> T:
    return msgspec.convert(value, kind, dec_hook=_seat)


def _seat(kind: type, value: object) -> Seat:
    if kind is not Seat or type(value) is not int or value < 0:
        raise TypeError(f"not a seat: {value!r}")
    return Seat(value)


@contextmanager
def reading(file: Path, line: int | None = None) -> Iterator[None]:
    """Whatever is wrong with the file, it is named and left as it is."""
    try:
        yield
    except OSError as fault:
        raise Problem("cannot_read", file=str(file), cause=fault.strerror) from fault
    except _NONSENSE as fault:
        line = line or (fault.lineno if isinstance(fault, json.JSONDecodeError) else None)
        if line is None:
            raise Problem("damaged_file", file=str(file)) from fault
        raise Problem("damaged_line", file=str(file), line=line) from fault


def bad_value(file: Path, line: int, field: str, value: object) -> Problem:
    return Problem(
        "bad_value", file=str(file), line=line, field=field, value=json.dumps(value)[:_SHOWN]
    )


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
        document = json.loads(read_text(file))
        check_version(document, newest, file)
        return document


def read_if_there(file: Path, newest: int) -> Any:
    """A file that is not there has no fields."""
    with reading(file):
        return read_document(file, newest) if file.exists() else {}


def write_document(file: Path, record: object, keeps_its_age: bool = False) -> None:
    write_file(file, as_json(record), keeps_its_age)


def as_json(record: object) -> bytes:
    return json.dumps(plain(record), ensure_ascii=False).encode()


def write_file(file: Path, content: bytes, keeps_its_age: bool = False) -> None:
    """After a crash or a full disk, the file is the old one or the new one, never half of each."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    with writing(file):
        try:
            with create(draft) as out:
                out.write(content)
                out.flush()
                os.fsync(out.fileno())
            if keeps_its_age:
                os.utime(draft, ns=(file.stat().st_mtime_ns,) * 2)
            draft.replace(file)
            _sync_folder(file.parent)
        finally:
            with suppress(OSError):
                draft.unlink()


def delete_drafts() -> None:
    """Those that a power cut or a `kill -9` left. Not while another copy may be writing one."""
    with suppress(OSError):
        for pattern in (".*.json.*", "voices/**/.*.wav.*", "voices/**/.*.json.*"):
            for draft in home().glob(pattern):
                if draft.suffix[1:].isdecimal():
                    draft.unlink()


def create(file: Path) -> BinaryIO:
    """A new file that only its owner can read, whatever the umask."""
    make_folder(file.parent)
    return open(file, "wb", opener=lambda path, flags: os.open(path, flags, _PRIVATE_FILE))


def make_folder(folder: Path) -> None:
    """Each folder that this makes is private. `Path.mkdir` would leave the parents open."""
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir(_PRIVATE_FOLDER, exist_ok=True)


def make_private(path: Path) -> None:
    with suppress(OSError):
        path.chmod(_PRIVATE_FOLDER if path.is_dir() else _PRIVATE_FILE)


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
