"""Unpacking a downloaded archive, which is trusted with nothing."""

import os
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

_MOST_FILES = 1_000  # a Vosk model has about 20
_MOST_GROWTH = 20  # times the archive's size: a Vosk model does not quite double
_CLASHES = (FileExistsError, NotADirectoryError)  # two members claim one name


class BadArchiveError(Exception):
    pass


def unpacked_size(archive: Path) -> int:
    with _opened(archive) as (_, members):
        return sum(member.file_size for member in members)


def unpack(archive: Path, folder: Path) -> None:
    """As plain files, and without the one folder that holds them all, if there is one."""
    with _opened(archive) as (zipped, members):
        paths = [_parts(member) for member in members]
        has_wrapper = len({path[0] for path in paths}) == 1 and min(map(len, paths)) > 1
        for member, path in zip(members, paths, strict=True):
            file = folder.joinpath(*path[has_wrapper:])
            file.parent.mkdir(parents=True, exist_ok=True)
            with zipped.open(member) as source, file.open("xb") as out:
                shutil.copyfileobj(source, out)
                out.flush()
                os.fsync(out.fileno())


@contextmanager
def _opened(archive: Path) -> Iterator[tuple[ZipFile, list[ZipInfo]]]:
    try:
        with ZipFile(archive) as zipped:
            members = [member for member in zipped.infolist() if not member.is_dir()]
            size = sum(member.file_size for member in members)
            if len(members) > _MOST_FILES or size > _MOST_GROWTH * archive.stat().st_size:
                raise BadArchiveError
            yield zipped, members
    except (BadZipFile, zlib.error, EOFError, RuntimeError, *_CLASHES) as fault:
        raise BadArchiveError from fault


def _parts(member: ZipInfo) -> tuple[str, ...]:
    path = PureWindowsPath(member.filename)  # which knows both slashes, and drives
    is_link = stat.S_ISLNK(member.external_attr >> 16)
    if is_link or path.anchor or not path.parts or ".." in path.parts or ":" in member.filename:
        raise BadArchiveError
    return path.parts
