"""Reading a `--record` folder, a little at a time, however long it is."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from voicegm.devices.audio_files import stream_audio
from voicegm.sound import Samples, to_samples, with_channels
from voicegm.storage.files import LARGEST_DOCUMENT, bad_value, check_version, reading, typed
from voicegm.storage.journal import (
    JOURNAL,
    RECORDING_VERSION,
    TRACKS,
    EchoCheck,
    Entry,
    Header,
    Listened,
    MatchBegan,
    MatchLine,
    Phones,
)
from voicegm.table.problem import Problem
from voicegm.text_files import open_text

_SUFFIXES = (".wav", ".flac", ".ogg")  # a track may be compressed afterwards
_SILENCE_AT_THE_END = to_samples(1)  # lets the last utterance end


class Playback:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / JOURNAL
        if not self._file.is_file():
            raise Problem("no_recording", folder=str(folder))
        self._lines = self._read_lines()
        with reading(self._file):
            _, first = next(self._lines, (0, {}))
            check_version(first, RECORDING_VERSION, self._file)
            header = typed(first, Header)
        self.version, self.hardware = header.version, header.hardware
        if self.hardware:
            self._tracks = list(map(self._track, TRACKS, (self.hardware.channels, 1)))

    def entries(self) -> Iterator[Entry]:
        """What a replay follows. The host's own events are passed over, as it makes them anew."""
        for number, line in self._lines:
            with reading(self._file, number):
                entry = self._entry(number, line)
            if entry:
                yield entry

    def read(self, samples: int) -> tuple[Samples, Samples]:
        heard, played = (track.read(samples) for track in self._tracks)
        return heard, played[:, 0]

    def _entry(self, number: int, line: Any) -> Entry | None:
        match line["type"]:
            case "match":
                began = typed(line, MatchLine)
                takes = tuple(map(self._inside, began.takes))
                return MatchBegan(began.progress(), began.settings, takes)
            case "echo_check":
                return typed(line, EchoCheck)
            case "phones":
                return typed(line, Phones)
            case "listened":
                return typed(line, Listened)
            case "event":
                return None
        raise bad_value(self._file, number, "type", line["type"])

    def _read_lines(self) -> Iterator[tuple[int, Any]]:
        """Each with its number."""
        with reading(self._file), open_text(self._file) as journal:
            for number, text in enumerate(iter(partial(journal.readline, LARGEST_DOCUMENT), ""), 1):
                try:
                    if text.strip():
                        yield number, json.loads(text)
                except ValueError as fault:
                    if text.endswith("\n") or journal.read(1):  # else a crash cut the last line
                        raise Problem("damaged_line", file=str(self._file), line=number) from fault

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
