"""Fetching a model: the only use of the network."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from http import HTTPStatus
from math import ceil
from pathlib import Path

from voicegm.models.catalogue import MEGABYTE, Model, ModelFile
from voicegm.models.checking import is_usable
from voicegm.models.finding import model_folders
from voicegm.models.unpack import BadArchiveError, unpack, unpacked_size
from voicegm.storage.files import make_folder, writing
from voicegm.table.problem import Problem

_log = logging.getLogger(__name__)

_TIMEOUT = 30.0  # seconds without a byte
_CHUNK = 65_536  # bytes


def download_model(model: Model, on_progress: Callable[[float], None]) -> Path:
    """Gives the model's folder. `on_progress` gets the share done, from 0 to 1.

    All work is done in a hidden folder, where a later call takes it up, and the model appears
    under its name in one step.
    """
    folder = model_folders()[0] / model.name
    workshop = folder.with_name(f".{model.name}.part")
    with writing(folder):
        make_folder(workshop)
        _check_room(model, model.size - _fetched(model, workshop), workshop)
        for file in model.files:
            for _ in _fetch(model, file, workshop / file.name):
                on_progress(_fetched(model, workshop) / model.size)
        try:
            built = _build(model, workshop)
        except BadArchiveError as fault:
            shutil.rmtree(workshop)
            raise Problem("bad_archive", name=model.name) from fault
        if folder.exists():
            folder.rename(workshop / "replaced")
        built.rename(folder)
    shutil.rmtree(workshop, ignore_errors=True)
    on_progress(1.0)
    return folder


def _fetch(model: Model, file: ModelFile, part: Path) -> Iterator[None]:
    """Yields whenever `part` has grown."""
    start = _size(part)
    if start < file.size:
        with part.open("ab") as out, closing(_request(model, file, start)) as chunks:
            for position, chunk in chunks:
                out.truncate(position)  # a server that cannot resume starts from nothing
                out.write(chunk)
                out.flush()
                if position + len(chunk) > file.size:
                    break
                yield
    if _is_right(part, file):
        return
    part.unlink()
    if not start:
        raise Problem("download_differs", url=file.url, name=model.name)
    yield from _fetch(model, file, part)  # what an earlier try left may be what is wrong


def _request(model: Model, file: ModelFile, start: int) -> Generator[tuple[int, bytes], None, None]:
    """Each chunk, with its position in the file."""
    import requests  # late, since playing has no use for it

    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        with requests.get(file.url, headers=headers, stream=True, timeout=_TIMEOUT) as answer:
            _log.debug("%s, from byte %d: status %d", file.url, start, answer.status_code)
            if answer.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                return
            if not answer.ok:
                status = f"{answer.status_code} {answer.reason}"
                place = str(model_folders()[0] / model.name)
                raise Problem("download_refused", url=file.url, status=status, folder=place)
            position = start if answer.status_code == HTTPStatus.PARTIAL_CONTENT else 0
            for chunk in answer.iter_content(_CHUNK):
                yield position, chunk
                position += len(chunk)
    except requests.RequestException as fault:
        cause = _root_cause(fault)
        raise Problem("download_failed", url=file.url, name=model.name, cause=cause) from fault


def _root_cause(fault: BaseException) -> str:
    """Such as "Connection refused", without the layers of libraries around it."""
    while deeper := fault.__cause__ or fault.__context__:
        fault = deeper
    return getattr(fault, "strerror", None) or str(fault)


def _is_right(part: Path, file: ModelFile) -> bool:
    if _size(part) != file.size:
        return False
    for algorithm, published in (("sha256", file.sha256), ("md5", file.md5)):
        if published:
            with part.open("rb") as content:
                return hashlib.file_digest(content, algorithm).hexdigest() == published.lower()
    return True


def _build(model: Model, workshop: Path) -> Path:
    built = workshop / "built"
    for leftover in (built, workshop / "replaced"):
        shutil.rmtree(leftover, ignore_errors=True)
    built.mkdir()
    try:
        for part in (workshop / file.name for file in model.files):
            if part.suffix == ".zip":
                _check_room(model, unpacked_size(part), workshop)
                unpack(part, built)
            else:
                part.rename(built / part.name)
    except OSError:
        shutil.rmtree(built, ignore_errors=True)  # a full disk needs that room back
        raise
    if not is_usable(built, model.kind):
        raise BadArchiveError
    return built


def _check_room(model: Model, needed: int, workshop: Path) -> None:
    if (lacking := needed - shutil.disk_usage(workshop).free) > 0:
        megabytes = ceil(lacking / MEGABYTE)
        raise Problem("no_room", folder=str(workshop.parent), name=model.name, megabytes=megabytes)


def _fetched(model: Model, workshop: Path) -> int:
    return sum(min(_size(workshop / file.name), file.size) for file in model.files)


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0
