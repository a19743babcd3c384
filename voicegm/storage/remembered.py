"""Returning players' takes and learned calls, and the words that a table has taught."""

import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from voicegm.language.text import normalise
from voicegm.storage.files import home, read_if_there, reading, write_document, writing
from voicegm.storage.identities import Ids, identify, ids_in, read_identities
from voicegm.storage.voices import (
    VOICES_VERSION,
    folder_of,
    learned_files,
    phrase_of,
    read_takes,
    unescaped,
    write_nickname,
    write_take,
)
from voicegm.table.listening import TAUGHT
from voicegm.table.names import is_same_name
from voicegm.table.problem import Problem
from voicegm.table.voices import MOST_LEARNED, Take, Voices

_IDENTITY = "player.json"  # in each player's folder


def remembered_players() -> list[str]:
    return list(dict.fromkeys(unescaped(folder.name) for folder in player_folders()))


def player_folders() -> list[Path]:
    return [folder for folder in _folders() if folder.name != TAUGHT]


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
    _delete_if_empty(_folders(player))


def remember_learned(player: str, voices: Voices) -> None:
    """Writes only the calls that are new. A player who is not remembered stays so."""
    _check_version()
    if not (takes := _roll_call_files(player)):
        return
    spelling = unescaped(takes[0].parent.name)  # which may differ in its letter case
    calls = [take for take in voices.takes if take.player == player and take.learned]
    dropped = []
    for file in _learned_files(player):
        if calls and _holds(file, calls[0]):
            del calls[0]
        else:
            dropped.append(file)
    _write_all_or_none(replace(call, player=spelling) for call in calls)
    _delete(dropped)


def note_identity(player: str, ids: Ids) -> None:
    for file in (folder / _IDENTITY for folder in _folders(player)):
        if ids_in(file, VOICES_VERSION) != ids:
            write_document(file, {"version": VOICES_VERSION, "ids": ids})


def update_folder(folder: Path) -> None:
    """It follows its player's new name, or goes if they are forgotten."""
    _check_version()
    old = unescaped(folder.name)
    new = read_identities().renaming(ids_in(folder / _IDENTITY, VOICES_VERSION))(old)
    if new is None:
        with writing(folder):
            _delete(folder.rglob("*.wav"))  # first, as the file that says whose they are must last
            shutil.rmtree(folder)
        return
    if new != old:
        _delete([folder / "_nickname.wav"])
        _delete_if_empty([folder, *_folders(new)])
        with writing(folder), suppress(FileNotFoundError):
            folder.rename(folder_of(_home(), new))
    note_identity(new, identify([new]))


def erase_takes_of(names: Collection[str], still_used: Collection[str]) -> None:
    """Other players' takes of these nicknames, whose files bear them."""
    phrases = {*map(normalise, names)} - {*map(normalise, still_used)}
    if phrases:
        _check_version()
        with reading(_home()):
            _delete([f for f in _home().rglob("*.wav") if normalise(phrase_of(f)) in phrases])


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


def _delete_if_empty(folders: Iterable[Path]) -> None:
    with writing(_home()):
        for folder in folders:
            if all(file.is_dir() or file.name == _IDENTITY for file in folder.rglob("*")):
                shutil.rmtree(folder)


def _roll_call_files(player: str) -> list[Path]:
    return [file for folder in _folders(player) for file in sorted(folder.glob("*.wav"))]


def _learned_files(player: str) -> list[Path]:
    with reading(_home()):
        return [file for folder in _folders(player) for file in learned_files(folder)]


def _home() -> Path:
    return home() / "voices"


def _check_version() -> None:
    read_if_there(_home() / "voices.json", VOICES_VERSION)


def _folders(player: str | None = None) -> list[Path]:
    folders = []
    with suppress(OSError):  # that is told when a voice is to be read or written
        folders = sorted(f for f in _home().glob("[!.]*") if f.is_dir())
    return [f for f in folders if player is None or is_same_name(unescaped(f.name), player)]
