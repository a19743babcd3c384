"""The game master's lines as sound and captions, and the window that each cue opens."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from voicegm.frontends.kept import KeptStage
from voicegm.frontends.room.mouth import Mouth, PlayedSound
from voicegm.hearing.listener import Listener
from voicegm.language.line import Line, Part
from voicegm.language.text import normalise
from voicegm.sound import Clip, Samples, silence, to_samples
from voicegm.speaking.tones import RACE_TONE
from voicegm.speaking.voice import Piece, Signal, Voice
from voicegm.table.listening import Listening
from voicegm.table.problem import Problem
from voicegm.table.sights import CueTimed
from voicegm.table.voices import Voices
from voicegm.table.window import Window


class Announcer:
    def __init__(
        self,
        stage: KeptStage,
        voice: Voice,
        voices: Voices,
        mouth: Mouth,
        listener: Listener,
        seconds_until: Callable[[int], float],
    ) -> None:
        self._stage = stage
        self._voice = voice
        self._voices = voices
        self._mouth = mouth
        self._listener = listener
        self._seconds_until = seconds_until
        self._window = Window(0, 0, 0)

    def say(self, line: Line) -> PlayedSound:
        self._stage.caption(line)
        return self.speak(line)

    def speak(self, line: Line) -> PlayedSound:
        """With no caption."""
        return self._mouth.explain(self._clips_of(line))

    def read_out(self, words: str) -> None:
        """It does not wait for the end, so that the next key can cut in."""
        line = self._stage.narrator.name(words)
        self._stage.caption(line)
        self._mouth.start(self._clips_of(line))

    def play(self, samples: Samples) -> None:
        self._mouth.play(self._voice.speak([samples], volume=self._stage.settings.volume))

    def open(self, cue: Line | None, listening: Listening) -> Window:
        """Plays the cue, up to the moment from which calls count."""
        self._window = window = self._play_cue(cue, listening)
        if listening.until is None:
            return window
        return replace(window, closes=window.opens + to_samples(listening.until))

    def _play_cue(self, cue: Line | None, listening: Listening) -> Window:
        mouth, patience = self._mouth, listening.patience
        if listening.opening == "still-open":
            closes = seconds_after(self._listener.now, patience)
            if closes is not None and self._window.closes is not None:
                closes = max(closes, self._window.closes)
            return replace(self._window, closes=closes)
        self._stage.caption(cue)
        if listening.opening == "tone":
            wait = np.concatenate([silence(listening.pause), RACE_TONE])
            foretell = partial(self._foretell, cue or Line(), listening.pause)
            end = mouth.play(wait, self._clips_of(cue), foretell).end
            return Window(end - len(wait), end - len(RACE_TONE), seconds_after(end, patience))
        if listening.opening == "first-word":
            before, rest = (cue or Line()).split_at_card()
            foretell = partial(self._foretell, rest, None)
            card = mouth.lead_up(self._clips_of(before), self._clips_of(rest), foretell)
            return Window(card.start, card.start, seconds_after(card.end, patience))
        span = mouth.explain(self._clips_of(cue), listening.phrases, is_cue=True)
        # In a turn, a shout counts even if it was made over what the game master said before.
        since = self._listener.dealt_with if listening.shouts or listening.buzzers else span.start
        return Window(min(since, span.start), span.start, seconds_after(span.end, patience))

    def _foretell(self, line: Line, pause: float | None, span: PlayedSound) -> None:
        """With no `pause` there is no tone, and calls count from the line's start."""
        starts, ends = self._seconds_until(span.start), self._seconds_until(span.end)
        self._stage.show(
            CueTimed(line.text, starts, ends, starts if pause is None else ends + pause)
        )

    def _clips_of(self, line: Line | None) -> Iterator[Clip]:
        pieces, settings = map(self._piece, line.parts if line else ()), self._stage.settings
        try:
            yield from self._voice.clips(pieces, settings.speed, settings.volume)
        except Problem as problem:  # the captions carry the game, and the next sentence tries again
            self._stage.keeper.warn(problem)

    def _piece(self, part: Part) -> Piece:
        if part.signal:
            return Signal(part.signal)
        if part.is_hard_to_say and part.player and part.player not in self._voices.nicknames:
            for take in self._voices.of(part.player, normalise(part.player)):
                return take.samples
        return self._voices.nicknames.get(part.player or "", part.spoken or part.text)


def seconds_after(moment: int, seconds: float | None) -> int | None:
    return None if seconds is None else moment + to_samples(seconds)
