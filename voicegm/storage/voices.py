"""A voices folder: `<player>/<phrase>-<take>.wav`."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from voicegm.devices.audio_files import read_audio, write_audio
from voicegm.hearing.judge import Take
from voicegm.hearing.voices import Voices
from voicegm.problem import Problem
from voicegm.sound import Samples
from voicegm.storage.files import read_document, reading, write_document, writing

VOICES_VERSION = 1
LONGEST_TAKE = 30  # seconds, with the silence around it
MOST_TAKES = 50  # of one phrase by one player

_VERSION_FILE = "voices.json"  # a folder without one, as people make by hand, is version 1
_NICKNAME = "_nickname"  # the recording that names a player whose nickname has no spelling
_AUDIO = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".aifc", ".m4a"}
_UNSAFE = re.compile(
    r'[%/\\:*?"<>|\x00-\x1f]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)$).', re.I
)


def read_voices(folder: Path) -> Voices:
    if not folder.is_dir():
        raise Problem("no_such_folder", folder=str(folder))
    if (folder / _VERSION_FILE).exists():
        read_document(folder / _VERSION_FILE, VOICES_VERSION)
    with reading(folder):
        players = [entry for entry in _listed(folder) if entry.is_dir()]
        files = [file for p in players for file in _listed(p) if file.suffix.lower() in _AUDIO]
    voices = read_takes(files)
    if not voices.takes:
        raise Problem("no_takes", folder=str(folder))
    return voices


def read_takes(files: Iterable[Path]) -> Voices:
    voices = Voices()
    for file in files:
        player = _unescaped(file.parent.name)
        phrase = _unescaped(file.stem.rpartition("-")[0] or file.stem)
        if len(voices.of(player, phrase)) == MOST_TAKES:
            raise Problem("many_takes", folder=str(file.parent), phrase=phrase, most=MOST_TAKES)
        samples = read_audio(file, LONGEST_TAKE)
        if file.stem == _NICKNAME:
            voices.nicknames[player] = samples
        else:
            voices.takes.append(Take(player, phrase, samples))
    return voices


def write_take(folder: Path, take: Take) -> Path:
    """Under the next free number, so that no take is ever overwritten."""
    files = (
        _folder_of(folder, take.player) / f"{_escaped(take.phrase)}-{number}.wav"
        for number in count(1)
    )
    return _write(folder, next(file for file in files if not file.exists()), take.samples)


def write_nickname(folder: Path, player: str, samples: Samples) -> Path:
    return _write(folder, _folder_of(folder, player) / f"{_NICKNAME}.wav", samples)


def _write(folder: Path, file: Path, samples: Samples) -> Path:
    if not (folder / _VERSION_FILE).exists():
        write_document(folder / _VERSION_FILE, {"version": VOICES_VERSION})
    with writing(file):
        file.parent.mkdir(exist_ok=True)
        write_audio(file, samples)
    return file


def _folder_of(folder: Path, player: str) -> Path:
    return folder / _escaped(player)


def _listed(folder: Path) -> list[Path]:
    """Without what systems leave behind: `.DS_Store`, `._take.wav`, `__MACOSX`."""
    entries = (entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX")))
    return sorted(entries, key=lambda entry: (_unescaped(entry.name).casefold(), entry.name))


def _escaped(name: str) -> str:
    """A nickname such as `../x` stays one folder's name, on every system."""
    return _UNSAFE.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", name)


def _unescaped(name: str) -> str:
    return unicodedata.normalize("NFC", unquote(name)).strip()
