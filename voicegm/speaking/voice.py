"""The game master's voice."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np

from voicegm.sound import RATE, Clip, Samples, mixed_down, silence
from voicegm.speaking.pace import words_a_minute
from voicegm.speaking.tones import SIGNALS

_LOUDER = 1.4  # times, for each step of volume: 3 dB
_PEAK = 0.5  # of full scale
_EDGE = 0.02  # of the peak: quieter than this, at either end, is silence
_MARGINS = (0.01, 0.05)  # seconds kept before the sound, which delay it, and after
_BREATH = 0.6  # words: the silence between two sentences lasts as long as so many take to say
_CACHED_SENTENCES = 128
_MARKUP = re.compile(r"[\[\]<>{}|\\/_*#~^`=&@]+")  # an engine would obey these, or spell them out
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CLAUSE_END = re.compile(r"(?<=[,:;])\s+")
_LONG_OPENING = 30  # letters: a first sentence of more is begun before all of it is rendered


@dataclass(frozen=True)
class Signal:
    name: str


Piece = str | Signal | Samples  # text, one of `SIGNALS`, or a recording such as a nickname's


class Voice:
    """Speed and volume are in steps from the usual."""

    def __init__(self, render: Callable[[str, int], Clip]) -> None:
        self._render = lru_cache(_CACHED_SENTENCES)(render)

    def clips(self, pieces: Iterable[Piece], speed: int = 0, volume: int = 0) -> Iterator[Clip]:
        """A sentence at a time, each rendered only when it is asked for."""
        gain = np.float32(_LOUDER ** min(max(volume, -10), 2))
        for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
            if is_text:
                clips = self._sentences("".join(map(str, run)), words_a_minute(speed))
            else:
                clips = (_clip_of(piece) for piece in run if not isinstance(piece, str))
            yield from (Clip(clip.samples * gain, clip.rate) for clip in clips)

    def speak(self, pieces: Iterable[Piece], speed: int = 0, volume: int = 0) -> Samples:
        """All at once, as (samples,) at the clock's rate."""
        clips = self.clips(pieces, speed, volume)
        return np.concatenate([silence(0), *(clip.at(RATE) for clip in clips)])

    def _sentences(self, text: str, pace: int) -> Iterator[Clip]:
        sentences = list(filter(None, map(speakable, _SENTENCE_END.split(text))))
        if sentences and len(sentences[0]) > _LONG_OPENING:
            sentences[:1] = filter(None, map(speakable, _CLAUSE_END.split(sentences[0], 1)))
        for count, sentence in enumerate(sentences, 1):
            clip = _at_speaking_level(self._render(sentence, pace))
            words = _BREATH if sentence.endswith((".", "!", "?")) else _BREATH / 3
            breath = 0 if count == len(sentences) else round(clip.rate * words * 60 / pace)
            yield Clip(np.pad(clip.samples, (0, breath)), clip.rate)


def speakable(text: str) -> str:
    plain = " ".join(_MARKUP.sub(" ", text).split()).lstrip(".,:;!? ")
    return plain if any(letter.isalnum() for letter in plain) else ""


def _clip_of(piece: Signal | Samples) -> Clip:
    if isinstance(piece, Signal):
        return Clip(np.concatenate([SIGNALS.get(piece.name, silence(0)), silence(0.05)]))
    return _at_speaking_level(Clip(piece if piece.ndim == 1 else mixed_down(piece)))


def _at_speaking_level(clip: Clip) -> Clip:
    """And without the silence around it."""
    sound, (before, after) = clip.samples, (round(margin * clip.rate) for margin in _MARGINS)
    peak = float(np.abs(sound).max(initial=0))
    if not peak:
        return Clip(silence(0), clip.rate)
    loud = np.flatnonzero(np.abs(sound) > _EDGE * peak)
    trimmed = sound[max(loud[0] - before, 0) : loud[-1] + after]
    return Clip(np.asarray(trimmed * (_PEAK / peak), np.float32), clip.rate)
