"""Reading a `--record` folder, a little at a time, however long it is."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from voicegm.devices.audio_files import stream_audio
from voicegm.sound import Samples, to_samples, with_channels
from voicegm.storage.files import LARGEST_DOCUMENT, bad_value, check_version, reading, typed
from voicegm.storage.journal import (
    EVENT_FIELDS,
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
    Reported,
    SayKept,
    Stands,
    StateLine,
    Surroundings,
    VoicesChanged,
    VoicesLine,
)
from voicegm.storage.listening_record import ListeningLine, StoredListening
from voicegm.storage.match_record import GameRecord
from voicegm.table.problem import Problem
from voicegm.text_files import open_text

_SUFFIXES = (".wav", ".flac", ".ogg")  # a track may be compressed afterwards
_SILENCE_AT_THE_END = to_samples(1)  # lets the last utterance end
_NAMES_REMEMBERED = 256  # of files, which recur and are slow to check


class Playback:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file = folder / JOURNAL
        if not self._file.is_file():
            raise Problem("no_recording", folder=str(folder))
        self._lines = self._read_lines()
        with reading(self._file):
            _, first = next(self._lines, (0, {}))
            check_version(first, RECORDING_VERSION, self._file)
            header = typed(first, Header)
        self.version, self.hardware = header.version, header.hardware
        self._inside = lru_cache(_NAMES_REMEMBERED)(partial(inside, folder))
        self._match: MatchBegan | None = None
        self._takes: tuple[Path, ...] = ()

    def entries(self, with_states: bool = True) -> Iterator[Entry]:
        for number, line in self._lines:
            with reading(self._file, number):
                if line["type"] == "state" and not with_states:
                    continue
                entry = self._entry(number, line)
            yield entry

    def check_sound(self) -> None:
        """A track that is missing or broken is named before anything is replayed."""
        _ = self._tracks

    def read(self, samples: int) -> tuple[Samples, Samples]:
        heard, played = (track.read(samples) for track in self._tracks)
        return heard, played[:, 0]

    @cached_property
    def _tracks(self) -> list["_Track"]:
        return list(map(self._track, TRACKS, (self.hardware.channels, 1))) if self.hardware else []

    def _entry(self, number: int, line: Any) -> Entry:
        match line["type"]:
            case "match":
                began = typed(line, MatchLine)
                self._takes = tuple(map(self._inside, began.takes))
                self._match = MatchBegan(began.progress(), began.settings, self._takes)
                return self._match
            case "state" if self._match:
                return _stands(self._match, typed(line, StateLine))
            case "voices":
                change = typed(line, VoicesLine)
                added = tuple(map(self._inside, change.added))
                dropped = set(map(self._inside, change.dropped))
                self._takes = (*(take for take in self._takes if take not in dropped), *added)
                return VoicesChanged(self._takes, added)
            case "echo_check":
                return typed(line, EchoCheck)
            case "phones":
                return typed(line, Phones)
            case "listening":
                stored = typed(line, ListeningLine)
                return StoredListening(stored.listening(), self._inside(stored.grammar))
            case "surroundings":
                return typed(line, Surroundings)
            case "say":
                self._inside((kept := typed(line, SayKept)).file)
                return kept
            case "listened":
                listened = typed(line, Listened)
                if listened.race:
                    self._inside(listened.race)
                return listened
            case "event":
                for name, kind in EVENT_FIELDS.get(typed(line["event"]["type"], str), {}).items():
                    typed(line["event"][name], kind)
                return typed(line, Reported)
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

    def _track(self, name: str, channels: int) -> "_Track":
        return _Track(track_file(self.folder, name), channels)


def inside(folder: Path, name: str) -> Path:
    """A stored name must not lead to any other file on this computer."""
    file = folder / name
    if not file.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"{name} is outside {folder}")
    return file


def track_file(folder: Path, name: str) -> Path:
    files = [folder / f"{name}{suffix}" for suffix in _SUFFIXES]
    return next((file for file in files if file.exists()), files[0])


def _stands(began: MatchBegan, line: StateLine) -> Stands:
    progress = began.progress
    match = replace(progress.match, setup=line.setup, winners=line.winners)
    match = replace(match, game=GameRecord(line.state, ()).game(match.rules_ahead()[0]))
    if len(line.seats) != len(progress.party.seats):
        raise ValueError("the seats are not those of the match")
    return Stands(replace(progress, party=replace(progress.party, seats=line.seats), match=match))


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
