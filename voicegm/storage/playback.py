"""Reading a `--record` folder, a little at a time, however long it is."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voicegm.devices.audio_files import stream_audio
from voicegm.sound import Samples, to_samples, with_channels
from voicegm.storage.files import LARGEST_DOCUMENT, check_version, reading, typed
from voicegm.storage.progress import decode_progress
from voicegm.storage.recording import JOURNAL, RECORDING_VERSION, TRACKS, Hardware, Listened
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings

_SUFFIXES = (".wav", ".flac", ".ogg")  # a track may be compressed afterwards
_SILENCE_AT_THE_END = to_samples(1)  # lets the last utterance end


@dataclass(frozen=True)
class MatchBegan:
    progress: Progress
    settings: Settings
    takes: tuple[Path, ...]


@dataclass(frozen=True)
class EchoCheck:
    is_clear: bool  # the game master could hear through its own voice


Entry = MatchBegan | EchoCheck | Listened


class Playback:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / JOURNAL
        if not self._file.is_file():
            raise Problem("no_recording", folder=str(folder))
        self._lines = self._read_lines()
        with reading(self._file):
            header: Any = next(self._lines, {})
            check_version(header, RECORDING_VERSION, self._file)
            self.hardware = typed(header["hardware"], Hardware) if header["hardware"] else None
        if self.hardware:
            self._tracks = list(map(self._track, TRACKS, (self.hardware.channels, 1)))

    def entries(self) -> Iterator[Entry]:
        with reading(self._file):
            for entry in self._lines:
                if entry["type"] == "match":
                    takes = tuple(map(self._inside, entry["takes"]))
                    yield MatchBegan(
                        decode_progress(entry), typed(entry["settings"], Settings), takes
                    )
                elif entry["type"] == "echo_check":
                    yield typed(entry, EchoCheck)
                elif entry["type"] == "listened":
                    yield typed(entry, Listened)

    def read(self, samples: int) -> tuple[Samples, Samples]:
        heard, played = (track.read(samples) for track in self._tracks)
        return heard, played[:, 0]

    def _read_lines(self) -> Iterator[Any]:
        with self._file.open(encoding="utf-8-sig") as journal:
            while line := journal.readline(LARGEST_DOCUMENT):
                try:
                    if line.strip():
                        yield json.loads(line)
                except ValueError:
                    if line.endswith("\n") or journal.read(1):  # else a crash cut the last line
                        raise

    def _inside(self, name: str) -> Path:
        file = self._folder / name
        if not file.resolve().is_relative_to(self._folder.resolve()):
            raise ValueError(f"{name} is outside the recording")
        return file

    def _track(self, name: str, channels: int) -> "_Track":
        files = [self._folder / f"{name}{suffix}" for suffix in _SUFFIXES]
        return _Track(next((file for file in files if file.exists()), files[0]), channels)


class _Track:
    def __init__(self, file: Path, channels: int) -> None:
        self._file = file
        self._blocks = stream_audio(file)
        self._channels = channels
        self._unread = with_channels(next(self._blocks), channels)
        self._has_ended = False

    def read(self, samples: int) -> Samples:
        while len(self._unread) < samples:
            if self._has_ended:
                raise Problem("short_recording", file=str(self._file))
            block = next(self._blocks, None)
            if block is None:
                block, self._has_ended = np.zeros((_SILENCE_AT_THE_END, 1), np.float32), True
            self._unread = np.concatenate([self._unread, with_channels(block, self._channels)])
        block, self._unread = self._unread[:samples], self._unread[samples:]
        return block
