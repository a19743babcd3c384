"""Writing a `--record` folder: the input, the sound played, the takes, and a journal."""

import json
import wave
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from voicegm.devices.audio_files import write_audio
from voicegm.sound import RATE, Samples, to_16_bits
from voicegm.storage.files import plain, writing
from voicegm.storage.progress import encode_progress
from voicegm.storage.voices import write_nickname, write_take
from voicegm.table.listening import Heard
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.voices import Take, Voices
from voicegm.table.window import Window

RECORDING_VERSION = 1
JOURNAL = "journal.jsonl"
TRACKS = ("input", "played")


@dataclass(frozen=True)
class Hardware:
    """What a replay needs in order to hear as the game did."""

    channels: int
    latency: int
    asr: str
    language: str
    has_microphone: bool = True


@dataclass(frozen=True)
class Listened:
    heard: Heard
    window: Window | None = None  # None: no sound settled it, but a line or a key
    began: int = 0  # the clock when the waiting began, and when it ended
    ended: int = 0


class Recorder:
    """Writes as the game goes, so that a crash leaves a folder that replays."""

    def __init__(self, folder: Path, hardware: Hardware | None) -> None:
        self._folder = folder
        self._files = ExitStack()
        self._tracks: list[wave.Wave_write] = []
        self._takes: dict[int, tuple[Take, Path]] = {}  # by identity: each is written once
        self._races = 0
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._journal = self._files.enter_context(
                (folder / JOURNAL).open("w", encoding="utf-8")
            )
            if hardware:
                self._tracks = list(map(self._open_track, TRACKS, (hardware.channels, 1)))
        self._note({"type": "recording", "version": RECORDING_VERSION, "hardware": plain(hardware)})

    def sound(self, heard: Samples, played: Samples) -> None:
        with writing(self._folder):
            for track, samples in zip(self._tracks, (heard, played), strict=True):
                track.writeframes(to_16_bits(samples).tobytes())

    def match(self, progress: Progress, settings: Settings, voices: Voices | None = None) -> None:
        folder, voices = self._folder / "voices", voices or Voices()
        for take in voices.takes:
            if id(take) not in self._takes:
                self._takes[id(take)] = take, write_take(folder, take)
        files = [self._takes[id(take)][1] for take in voices.takes]
        files += [write_nickname(folder, *nickname) for nickname in voices.nicknames.items()]
        takes = [file.relative_to(self._folder).as_posix() for file in files]
        self._note(
            {"type": "match", "takes": takes, "settings": plain(settings)}
            | encode_progress(progress)
        )

    def echo_check(self, is_clear: bool) -> None:
        self._note({"type": "echo_check", "is_clear": is_clear})

    def typed(self, heard: Heard) -> None:
        self.listened(Listened(heard))

    def listened(self, listened: Listened, race: Samples | None = None) -> None:
        entry = {"type": "listened"} | plain(listened)
        if race is not None:
            self._races += 1
            entry["race"] = f"races/{self._races:04}.wav"
            with writing(self._folder):
                (self._folder / "races").mkdir(exist_ok=True)
                write_audio(self._folder / entry["race"], race)
        self._note(entry)

    def close(self) -> None:
        with suppress(OSError):  # a full disk was told of when the first write failed
            self._files.close()

    def _open_track(self, name: str, channels: int) -> wave.Wave_write:
        # `wave` mends the header at every write, and soundfile only at the end.
        file = self._files.enter_context((self._folder / f"{name}.wav").open("wb"))
        track = self._files.enter_context(wave.open(file, "wb"))  # noqa: SIM115
        track.setparams((channels, 2, RATE, 0, "NONE", ""))
        return track

    def _note(self, entry: Mapping[str, object]) -> None:
        with writing(self._folder):
            print(json.dumps(entry, ensure_ascii=False), file=self._journal, flush=True)
