"""A voices folder: `<player>/<phrase>-<take>.wav`, and learned calls in `<player>/_learned/`."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from voicegm.devices.audio_files import as_wav, load_audio
from voicegm.language.text import normalise
from voicegm.sound import RATE, Samples
from voicegm.storage.files import read_document, reading, write_document, write_file, writing
from voicegm.storage.old_phrases import renamed_phrases
from voicegm.table.problem import Problem
from voicegm.table.voices import MOST_LEARNED, Take, Voices

VOICES_VERSION = 1
LONGEST_TAKE = 30  # seconds, with the silence around it
MOST_TAKES = 50  # of one phrase by one player
MOST_PHRASES = 200  # of one player: a language with no recogniser is taught about a hundred
MOST_VOICES = 50  # players in a folder, of whom ten can play at once
MOST_MINUTES = 120  # of all takes and channels together, which fill 460 MB of memory

VoiceTest = Callable[[Samples], bool]

_VERSION_FILE = "voices.json"  # a folder without one, as people make by hand, is version 1
_NICKNAME = "_nickname"  # the recording that names a player whose nickname has no spelling
_LEARNED = "_learned"  # a player's calls from games, numbered from the oldest
_AUDIO = {
    *(".wav", ".wave", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".aifc", ".caf"),
    *(".m4a", ".mp4", ".aac", ".3gp", ".amr", ".webm", ".wma"),
}
_LITTER = (".", "__MACOSX", "@eaDir")
_DEVICES = r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]"  # to Windows, with any suffix too
_UNSAFE = re.compile(
    rf'[%/\\:*?"<>|\x00-\x1f]|^[. ]|[. ]$|^(?=({_DEVICES}) *(\.|$)|{_LEARNED}$).', re.I
)


def read_voices(folder: Path, holds_a_voice: VoiceTest | None = None) -> Voices:
    return read_voices_and_rate(folder, holds_a_voice)[0]


def read_voices_and_rate(
    folder: Path, holds_a_voice: VoiceTest | None = None
) -> tuple[Voices, int]:
    """With the lowest rate that any of the takes was saved at."""
    with reading(folder):
        if not folder.is_dir():
            raise Problem("no_such_folder", folder=str(folder))
        if (folder / _VERSION_FILE).exists():
            read_document(folder / _VERSION_FILE, VOICES_VERSION)
        players = {entry: _takes_in(entry) for entry in _listed(folder) if entry.is_dir()}
        files = [file for own in players.values() for file in own]
        learned = [
            file
            for player, own in players.items()
            if own
            for file in learned_files(player)[-MOST_LEARNED:]
        ]
    _check_counts(folder, files)
    voices, rate = _read([*files, *learned], holds_a_voice)
    if all(take.learned for take in voices.takes):
        raise Problem("no_takes", folder=str(folder))
    return voices, rate


def read_takes(files: Iterable[Path]) -> Voices:
    """Takes that a game stored, under their phrases as they are compared."""
    voices = _read(files)[0]
    voices.takes = [replace(take, phrase=normalise(take.phrase)) for take in voices.takes]
    return voices


def learned_files(player_folder: Path) -> list[Path]:
    """Oldest first."""
    folder = player_folder / _LEARNED
    return sorted(_takes_in(folder), key=_number_of) if folder.is_dir() else []


def _read(files: Iterable[Path], holds_a_voice: VoiceTest | None = None) -> tuple[Voices, int]:
    voices, rate, samples, renamed_in = Voices(), RATE, 0, cache(_renamed_in)
    for file in files:
        audio = load_audio(file, LONGEST_TAKE)
        if audio.was_mended or not audio.samples.any():
            raise Problem("spoiled_take" if audio.was_mended else "silent_take", file=str(file))
        samples += audio.samples.size
        if samples > MOST_MINUTES * 60 * RATE:
            raise Problem("much_sound", folder=str(file.parent.parent), most=MOST_MINUTES)
        if holds_a_voice and not holds_a_voice(audio.samples):
            raise Problem("voiceless_take", file=str(file))
        if file.stem == _NICKNAME:
            voices.nicknames[_player_of(file)] = audio.samples
        else:
            phrase = phrase_of(file)
            phrase = renamed_in(_player_folder(file).parent).get(phrase, phrase)
            voices.takes.append(Take(_player_of(file), phrase, audio.samples, _is_learned(file)))
            rate = min(rate, audio.file_rate)
    return voices, rate


def _renamed_in(folder: Path) -> dict[str, str]:
    with reading(folder):
        return renamed_phrases(unescaped(entry.name) for entry in _listed(folder))


def _check_counts(folder: Path, files: list[Path]) -> None:
    """By their names alone, before any is read."""
    takes = Counter((file.parent, phrase_of(file)) for file in files)
    phrases = Counter(player for player, _ in takes)
    if len(phrases) > MOST_VOICES:
        raise Problem("many_players", folder=str(folder), most=MOST_VOICES)
    for (player, phrase), number in takes.items():
        if number > MOST_TAKES:
            raise Problem("many_takes", folder=str(player), phrase=phrase, most=MOST_TAKES)
        if phrases[player] > MOST_PHRASES:
            raise Problem("many_phrases", folder=str(player), most=MOST_PHRASES)


def _takes_in(folder: Path) -> list[Path]:
    return [file for file in _listed(folder) if file.suffix.lower() in _AUDIO and not file.is_dir()]


def _is_learned(file: Path) -> bool:
    return file.parent.name == _LEARNED


def _player_folder(file: Path) -> Path:
    return file.parent.parent if _is_learned(file) else file.parent


def _player_of(file: Path) -> str:
    return unescaped(_player_folder(file).name)


def _number_of(file: Path) -> int:
    number = file.stem.rpartition("-")[2]
    return int(number) if number.isdecimal() else 0


def phrase_of(file: Path) -> str:
    return unescaped(file.stem.rpartition("-")[0] or file.stem)


def write_take(folder: Path, take: Take) -> Path:
    """Under the next free number, so that no take is ever overwritten."""
    place, first = folder_of(folder, take.player), 1
    with writing(place):
        if take.learned:
            first += max(map(_number_of, learned_files(place)), default=0)
            place /= _LEARNED
        files = (place / f"{_escaped(take.phrase)}-{number}.wav" for number in count(first))
        return _write(folder, next(file for file in files if not file.exists()), take.samples)


def write_nickname(folder: Path, player: str, samples: Samples) -> Path:
    return _write(folder, folder_of(folder, player) / f"{_NICKNAME}.wav", samples)


def _write(folder: Path, file: Path, samples: Samples) -> Path:
    if not (folder / _VERSION_FILE).exists():
        write_document(folder / _VERSION_FILE, {"version": VOICES_VERSION})
    write_file(file, as_wav(samples))
    return file


def folder_of(folder: Path, player: str) -> Path:
    return folder / _escaped(player)


def _listed(folder: Path) -> list[Path]:
    """Without what systems leave behind: `.DS_Store`, `._take.wav`, `__MACOSX`."""
    entries = (entry for entry in folder.iterdir() if not entry.name.startswith(_LITTER))
    return sorted(entries, key=lambda entry: (unescaped(entry.name).casefold(), entry.name))


def _escaped(name: str) -> str:
    """A nickname such as `../x` stays one folder's name, on every system."""
    return _UNSAFE.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", name)


def unescaped(name: str) -> str:
    name = os.fsencode(name).decode(errors="replace")  # a zip from Windows can leave any bytes
    return unicodedata.normalize("NFC", unquote(name)).strip()
