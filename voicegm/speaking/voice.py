"""The game master's voice."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np

from voicegm.sound import Samples, silence, to_samples
from voicegm.speaking.tones import SIGNALS

WORDS_A_MINUTE = 165  # slower than the engines' own 200, for children and a noisy room
_FASTER = 1.12  # times, for each step of speed
_LOUDER = 1.4  # times, for each step of volume: 3 dB
_PEAK = 0.5  # of full scale
_EDGE = 0.02  # of the peak: quieter than this, at either end, is silence
_MARGIN = to_samples(0.03)
_CACHED_SENTENCES = 128
_MARKUP = re.compile(r"[\[\]<>{}|\\/_*#~^`=&@]+")  # an engine would obey these, or spell them out


@dataclass(frozen=True)
class Signal:
    name: str


Piece = str | Signal | Samples  # text, one of `SIGNALS`, or a recording such as a nickname's


class Voice:
    def __init__(self, render: Callable[[str, int], Samples]) -> None:
        self._render = lru_cache(_CACHED_SENTENCES)(render)

    def speak(self, pieces: Iterable[Piece], speed: int = 0, volume: int = 0) -> Samples:
        """(samples,). Speed and volume are in steps from the usual."""
        sounds = [silence(0)]
        for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
            if not is_text:
                sounds += [_sound_of(piece) for piece in run if not isinstance(piece, str)]
            elif text := speakable("".join(map(str, run))):
                rate = round(WORDS_A_MINUTE * _FASTER ** min(max(speed, -6), 10))
                sounds.append(_at_speaking_level(self._render(text, rate)))
        return np.concatenate(sounds) * np.float32(_LOUDER ** min(max(volume, -10), 2))


def speakable(text: str) -> str:
    plain = " ".join(_MARKUP.sub(" ", text).split()).lstrip(".,:;!? ")
    return plain if any(letter.isalnum() for letter in plain) else ""


def _sound_of(piece: Signal | Samples) -> Samples:
    if isinstance(piece, Signal):
        return np.concatenate([SIGNALS.get(piece.name, silence(0)), silence(0.05)])
    return _at_speaking_level(piece)


def _at_speaking_level(sound: Samples) -> Samples:
    """(samples,) or (samples, channels), as (samples,) without the silence around it."""
    mono = sound if sound.ndim == 1 else sound.mean(axis=1)
    peak = float(np.abs(mono).max(initial=0))
    if not peak:
        return silence(0)
    loud = np.flatnonzero(np.abs(mono) > _EDGE * peak)
    trimmed = mono[max(loud[0] - _MARGIN, 0) : loud[-1] + _MARGIN]
    return np.asarray(trimmed * (_PEAK / peak), np.float32)
