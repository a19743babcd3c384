"""Writing a `--record` folder: the input, the sound played, the takes, the races and a journal."""

import wave
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from voicegm.devices.audio_files import as_wav
from voicegm.sound import RATE, Samples, to_16_bits
from voicegm.storage.files import as_json, create, plain, write_file, writing
from voicegm.storage.journal import (
    JOURNAL,
    RACES,
    RECORDING_VERSION,
    SAYS,
    TRACKS,
    VERDICTS,
    EchoCheck,
    Hardware,
    Header,
    Listened,
    MatchLine,
    Phones,
    SayKept,
    StateLine,
    Surroundings,
    VoicesLine,
)
from voicegm.storage.listening_record import ListeningLine, packed_grammar
from voicegm.storage.voices import write_nickname, write_take
from voicegm.table.listening import Heard, Listening
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.verdict import Verdict
from voicegm.table.voices import Take, Voices

_VOICES = "voices"  # as they stood when a match began
_LATER_VOICES = "later-voices"  # what the judge came to know during a match
_GRAMMARS = "grammars"


class Recorder:
    """Writes as the game goes, so that a crash leaves a folder that replays."""

    def __init__(self, folder: Path, hardware: Hardware | None) -> None:
        self._folder = folder
        self._files = ExitStack()
        self._tracks: list[wave.Wave_write] = []
        # By folder and identity, so that each is written once. Holding the take keeps its identity.
        self._written: dict[tuple[str, int], tuple[Take, str]] = {}
        self._voices = Voices()
        self._in_use: dict[int, str] = {}  # the file of each take that the journal says is known
        self._state: StateLine | None = None
        self._verdicts: BinaryIO | None = None
        self._races = self._says = 0
        with writing(folder):
            self._journal = self._open(folder / JOURNAL)
            if hardware:
                self._tracks = list(map(self._open_track, TRACKS, (hardware.channels, 1)))
        self._note("recording", Header(RECORDING_VERSION, hardware))

    def sound(self, heard: Samples, played: Samples) -> None:
        with writing(self._folder):
            for track, samples in zip(self._tracks, (heard, played), strict=True):
                track.writeframes(to_16_bits(samples).tobytes())

    def match(self, progress: Progress, settings: Settings, voices: Voices | None = None) -> None:
        """`voices` is watched from here on, as the judge learns into it."""
        self._voices, self._state = voices or Voices(), None
        self._in_use = {id(take): self._file_of(take, _VOICES) for take in self._voices.takes}
        folder, nicknames = self._folder / _VOICES, self._voices.nicknames.items()
        files = (self._name(write_nickname(folder, *nickname)) for nickname in nicknames)
        takes = (*self._in_use.values(), *files)
        self._note("match", MatchLine.of(progress, takes=takes, settings=settings))

    def state(self, progress: Progress) -> None:
        match = progress.match
        if game := match.game:
            state = StateLine(progress.party.seats, match.setup, match.winners, plain(game.state))
            if state != self._state:
                self._state = state
                self._note("state", state)

    def listening(self, listening: Listening) -> None:
        """All that the next `listened` line was heard with."""
        self._note_voices()
        grammar = packed_grammar(listening)
        name = f"{_GRAMMARS}/{sha256(grammar).hexdigest()[:16]}.json.gz"
        if not (self._folder / name).exists():
            with writing(self._folder), create(self._folder / name) as file:
                file.write(grammar)
        self._note("listening", ListeningLine.of(listening, name))

    def echo_check(self, is_clear: bool) -> None:
        self._note("echo_check", EchoCheck(is_clear))

    def phones(self, players: frozenset[str]) -> None:
        self._note("phones", Phones(tuple(sorted(players))))

    def event(self, record: Mapping[str, object]) -> None:
        """One of the host's events, as `--json` prints it."""
        self._note("event", {"event": dict(record)})

    def typed(self, heard: Heard) -> None:
        self.listened(Listened(heard))

    def listened(self, listened: Listened, race: str | None = None) -> None:
        """`race` is the name that `race()` gave."""
        self._note("listened", replace(listened, race=race))

    def race(self, samples: Samples, verdict: Verdict) -> str:
        """Keeps it for `voicegm judge --expect`. Onsets are seconds from the start of `samples`."""
        self._races += 1
        name, folder = f"{self._races:04}.wav", self._folder / RACES
        write_file(folder / name, as_wav(samples))
        with writing(self._folder):
            self._verdicts = self._verdicts or self._open(folder / VERDICTS)
            _append(self._verdicts, {"file": name} | _as_judge_prints(verdict))
        return f"{RACES}/{name}"

    def surroundings(self, surroundings: Surroundings) -> None:
        """Of the race in the next `listened` line."""
        self._note("surroundings", surroundings)

    def say(self, samples: Samples) -> None:
        """The speech in the next `listened` line."""
        self._says += 1
        name = f"{SAYS}/{self._says:04}.wav"
        write_file(self._folder / name, as_wav(samples))
        self._note("say", SayKept(name))

    def close(self) -> None:
        with suppress(OSError):  # a full disk was told of when the first write failed
            self._files.close()

    def _note_voices(self) -> None:
        before = self._in_use
        self._in_use = {
            id(take): before.get(id(take)) or self._file_of(take, _LATER_VOICES)
            for take in self._voices.takes
        }
        added = tuple(file for take, file in self._in_use.items() if take not in before)
        dropped = tuple(file for take, file in before.items() if take not in self._in_use)
        for gone in before.keys() - self._in_use.keys():  # or a long evening would fill the memory
            self._written.pop((_LATER_VOICES, gone), None)
        if added or dropped:
            self._note("voices", VoicesLine(added, dropped))

    def _file_of(self, take: Take, folder: str) -> str:
        if (folder, id(take)) not in self._written:
            file = write_take(self._folder / folder, take)
            self._written[folder, id(take)] = take, self._name(file)
        return self._written[folder, id(take)][1]

    def _name(self, file: Path) -> str:
        return file.relative_to(self._folder).as_posix()

    def _open(self, file: Path) -> BinaryIO:
        return self._files.enter_context(create(file))

    def _open_track(self, name: str, channels: int) -> wave.Wave_write:
        # `wave` mends the header at every write, and soundfile only at the end.
        file = self._open(self._folder / f"{name}.wav")
        track = self._files.enter_context(wave.open(file, "wb"))  # noqa: SIM115
        track.setparams((channels, 2, RATE, 0, "NONE", ""))
        return track

    def _note(self, kind: str, line: object) -> None:
        with writing(self._folder):
            _append(self._journal, {"type": kind} | plain(line))


def _append(file: BinaryIO, line: object) -> None:
    file.write(as_json(line) + b"\n")
    file.flush()


def _as_judge_prints(verdict: Verdict) -> dict[str, object]:
    """Without the confidence, which also rests on what the judge had learned in that game."""
    calls = [plain(call) | {"onset": round(call.onset, 3)} for call in verdict.calls]
    return {
        "verdict": verdict.kind,
        "player": verdict.player,
        "phrase": verdict.phrase,
        "onset": None if verdict.onset is None else round(verdict.onset, 3),
        "calls": calls,
    }
