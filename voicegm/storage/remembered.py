"""The takes of returning players, and the words that a table has taught."""

import shutil
from pathlib import Path
from urllib.parse import unquote

from voicegm.storage.files import home, read_document, writing
from voicegm.storage.voices import VOICES_VERSION, read_takes, write_nickname, write_take
from voicegm.table.voices import Voices


def remembered_players() -> list[str]:
    return [unquote(folder.name) for folder in _folders()]


def recall_voice(player: str) -> Voices:
    _check_version()
    return read_takes(file for folder in _folders(player) for file in sorted(folder.glob("*.wav")))


def remember_voice(player: str, voices: Voices) -> None:
    """The old takes go only when all the new ones are written."""
    _check_version()
    old = {file for folder in _folders(player) for file in folder.glob("*.wav")}
    new = {write_take(_home(), take) for take in voices.takes if take.player == player}
    if player in voices.nicknames:
        new.add(write_nickname(_home(), player, voices.nicknames[player]))
    with writing(_home()):
        for file in old - new:
            file.unlink(missing_ok=True)


def forget_voice(player: str) -> None:
    with writing(_home()):
        for folder in _folders(player):
            shutil.rmtree(folder)


def _home() -> Path:
    return home() / "voices"


def _check_version() -> None:
    if (_home() / "voices.json").exists():
        read_document(_home() / "voices.json", VOICES_VERSION)


def _folders(player: str | None = None) -> list[Path]:
    folders = sorted(folder for folder in _home().glob("*") if folder.is_dir())
    return [f for f in folders if player is None or unquote(f.name).casefold() == player.casefold()]
