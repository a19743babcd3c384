"""Returning players' takes and learned calls, and the words that a table has taught."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from voicegm.storage.files import home, read_document, reading, writing
from voicegm.storage.voices import (
    VOICES_VERSION,
    learned_files,
    read_takes,
    write_nickname,
    write_take,
)
from voicegm.table.problem import Problem
from voicegm.table.voices import MOST_LEARNED, Take, Voices


def remembered_players() -> list[str]:
    return list(dict.fromkeys(unquote(folder.name) for folder in _folders()))


def recall_voice(player: str) -> Voices:
    _check_version()
    return read_takes([*_roll_call_files(player), *_learned_files(player)[-MOST_LEARNED:]])


def remember_voice(player: str, voices: Voices) -> None:
    """The old takes go only when all the new ones are written."""
    _check_version()
    old = {*_roll_call_files(player), *_learned_files(player)}
    if player in voices.nicknames:
        old.discard(write_nickname(_home(), player, voices.nicknames[player]))
    _write_all_or_none(take for take in voices.takes if take.player == player)
    _delete(old)


def remember_learned(player: str, voices: Voices) -> None:
    """Writes only the calls that are new. A player who is not remembered stays so."""
    _check_version()
    if not (takes := _roll_call_files(player)):
        return
    spelling = unquote(takes[0].parent.name)  # which may differ in its letter case
    calls = [take for take in voices.takes if take.player == player and take.learned]
    dropped = []
    for file in _learned_files(player):
        if calls and _holds(file, calls[0]):
            del calls[0]
        else:
            dropped.append(file)
    _write_all_or_none(replace(call, player=spelling) for call in calls)
    _delete(dropped)


def forget_voice(player: str) -> None:
    with writing(_home()):
        for folder in _folders(player):
            shutil.rmtree(folder)


def _holds(file: Path, call: Take) -> bool:
    with suppress(Problem):
        stored = read_takes([file]).takes
        return any(
            s.phrase == call.phrase and np.array_equal(s.samples, call.samples) for s in stored
        )
    return False


def _write_all_or_none(takes: Iterable[Take]) -> None:
    written = []
    try:
        for take in takes:
            written.append(write_take(_home(), take))
    except BaseException:  # a full disk, or Ctrl-C
        _delete(written)
        raise


def _delete(files: Iterable[Path]) -> None:
    with writing(_home()):
        for file in files:
            file.unlink(missing_ok=True)


def _roll_call_files(player: str) -> list[Path]:
    return [file for folder in _folders(player) for file in sorted(folder.glob("*.wav"))]


def _learned_files(player: str) -> list[Path]:
    with reading(_home()):
        return [file for folder in _folders(player) for file in learned_files(folder)]


def _home() -> Path:
    return home() / "voices"


def _check_version() -> None:
    if (_home() / "voices.json").exists():
        read_document(_home() / "voices.json", VOICES_VERSION)


def _folders(player: str | None = None) -> list[Path]:
    folders = sorted(folder for folder in _home().glob("*") if folder.is_dir())
    return [f for f in folders if player is None or unquote(f.name).casefold() == player.casefold()]
