"""Play by voice, in a room."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener, Window
from voicegm.hearing.utterances import Utterance
from voicegm.host.table import Progress
from voicegm.language.line import Line
from voicegm.language.text import normalise
from voicegm.listening import Heard, Listening
from voicegm.sound import Samples, silence, to_samples
from voicegm.speaking.tones import CHIME, RACE_TONE
from voicegm.speaking.voice import Voice
from voicegm.stages.base import BaseStage, Output
from voicegm.storage.recording import Listened, Recorder


class Room(Protocol):
    """A microphone and a speaker on one clock: the count of input samples."""

    channels: int
    latency: int  # samples from played to heard, as reported

    def read(self, samples: int) -> tuple[Samples, Samples]: ...

    def play(self, sound: Samples) -> int:
        """Start it in place of whatever is playing, and tell when."""


class LiveStage(BaseStage):
    by_voice = True

    def __init__(
        self,
        output: Output,
        room: Room,
        voice: Voice,
        interpreter: Interpreter,
        save: Callable[[Progress], None] | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        super().__init__(output, save, recorder)
        self.interpreter = interpreter
        self._room = room
        self._voice = voice
        self._listener = Listener(self._read, room.channels, room.latency)
        self._window = Window(0, 0, 0)
        self._to_meet: Sequence[str] | None = ()  # players whom the interpreter has yet to meet

    def begin(self, progress: Progress) -> None:
        super().begin(progress)
        self._to_meet = progress.table.players

    def say(self, line: Line) -> None:
        self._perform(self._sound_of(line), line)

    def play_back(self) -> None:
        if utterance := self.interpreter.last_utterance:
            self._perform(self._voice.speak([utterance.samples]))

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        self._window = window = self._open(cue, listening)
        self._await(listening.offered)
        began = self._listener.now
        heard = self.interpreter.hear(self._listener, window, listening)
        if self._recorder:
            race = self.interpreter.last_utterance if heard.verdict else None
            listened = Listened(heard, window, began, self._listener.now)
            self._recorder.listened(listened, race.samples if race else None)
        return heard

    def hear_after_chime(
        self, cue: Line | None, offered: Sequence[tuple[str | None, str]], patience: float | None
    ) -> Utterance | None:
        """Whatever is said, understood or not."""
        _, end = self._perform(np.concatenate([self._sound_of(cue), CHIME]), cue)
        self._await(offered)
        chime = end - len(CHIME)
        return self._listener.next_utterance(Window(chime, end, _after(end, patience)))

    def _open(self, cue: Line | None, listening: Listening) -> Window:
        """Play the cue, up to the moment at which the table should be told that calls count."""
        if listening.opening == "still-open":
            closes = _after(self._listener.now, listening.patience)
            if closes is not None and self._window.closes is not None:
                closes = max(closes, self._window.closes)
            return replace(self._window, closes=closes)
        words = self._sound_of(cue)
        if listening.opening == "tone":
            sound = np.concatenate([words, silence(listening.pause), RACE_TONE])
            start, end = self._perform(sound, cue)
            return Window(start + len(words), end - len(RACE_TONE), _after(end, listening.patience))
        start, end = self._perform(words, cue, wait=listening.opening == "after-cue")
        # In a turn, a shout counts even if it was made over what the game master said before.
        since = self._listener.dealt_with if listening.shouts and not listening.is_race else start
        return Window(since, start, _after(end, listening.patience))

    def _perform(
        self, sound: Samples, line: Line | None = None, wait: bool = True
    ) -> tuple[int, int]:
        """When the sound starts and ends, as the table hears it."""
        self._caption(line)
        listener = self._listener
        if not len(sound):
            self._get_ready()
            return listener.now, listener.now
        sent = self._room.play(sound)
        self._get_ready()
        listener.advance(sent + len(sound) * wait)
        start = sent + listener.ear.echo_delay
        listener.advance(start + len(sound) * wait)
        return start, start + len(sound)

    def _get_ready(self) -> None:
        """Loads the recogniser and the judge while a sentence plays, so that nobody waits."""
        if self._to_meet is not None:
            players = {player: normalise(player) for player in self._to_meet}
            self.interpreter.meet(self.voices, players, self._room.channels)
            self._to_meet = None

    def _sound_of(self, line: Line | None) -> Samples:
        parts = line.parts if line else ()
        return self._voice.speak(self.voices.nicknames.get(p.player or "", p.text) for p in parts)

    def _read(self, samples: int) -> tuple[Samples, Samples]:
        heard, played = self._room.read(samples)
        if self._recorder:
            self._recorder.sound(heard, played)
        return heard, played


def _after(moment: int, seconds: float | None) -> int | None:
    return None if seconds is None else moment + to_samples(seconds)
