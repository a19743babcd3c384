"""The doctor's checks of what lies on the disk. None of them changes a stored file."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from voicegm.bundled import GRAMMARS
from voicegm.language.check import check_pack
from voicegm.models.checking import is_usable
from voicegm.models.finding import present_models
from voicegm.storage.family_records import read_records
from voicegm.storage.files import home, make_folder
from voicegm.storage.lock import is_playing
from voicegm.storage.remembered import recall_voice, remembered_players
from voicegm.storage.saves import read_save, used_slots
from voicegm.storage.settings import read_settings
from voicegm.table.problem import Problem
from voicegm.tools.findings import Finding, fault, ok

_LEAST_ROOM = 20_000_000  # bytes: the takes of ten players, and their game


def check_data_folder() -> Iterator[Finding]:
    folder = home()
    try:
        make_folder(folder)
        with TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"voicegm")
            os.fsync(trial.fileno())
        is_full = shutil.disk_usage(folder).free < _LEAST_ROOM
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            yield fault("data", Problem("cannot_write", file=str(folder), cause=error.strerror))
            return
        is_full = True
    if is_full:
        yield fault("data", Problem("disk_full", folder=str(folder)))
    else:
        yield ok("data", "doctor_data", folder=folder)


def check_stored_files() -> Iterator[Finding]:
    readers: list[Callable[[], object]] = [read_settings, read_records]
    readers += [partial(read_save, slot) for slot in used_slots()]
    readers += [partial(recall_voice, player) for player in remembered_players()]
    problems = {}
    for read in readers:
        try:
            read()
        except Problem as problem:
            problems[str(problem.details)] = problem
    yield from [fault("stored", p) for p in problems.values()] or [ok("stored", "doctor_stored")]


def check_other_copies() -> Iterator[Finding]:
    yield fault("copies", Problem("another_copy")) if is_playing() else ok("copies", "doctor_alone")


def check_models() -> Iterator[Finding]:
    present = present_models()
    for folder, kind in present.items():
        if is_usable(folder, kind):
            yield ok("models", "doctor_model", folder=folder)
        else:
            yield fault("models", Problem("broken_model", folder=folder))
    if not present:
        yield ok("models", "doctor_no_models")


def pack_folders() -> list[Path]:
    """Also those that lack the `language.toml` by which a game would find them."""
    folders = {file.parent for file in GRAMMARS.glob("[!.]*/*.toml")}
    return sorted(folders - {GRAMMARS / "versions"})  # that one lists the entries of older packs


def check_packs(folders: Sequence[Path]) -> Iterator[Finding]:
    for folder in folders:
        faults = [fault("language", problem) for problem in check_pack(folder)]
        yield from faults or [ok("language", "doctor_language", language=folder.name)]
