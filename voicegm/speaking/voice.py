"""The game master's voice."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np

from voicegm.sound import Samples, silence, to_samples

WORDS_A_MINUTE = 165  # slower than the engines' own 200, for children and a noisy room
_PEAK = 0.5  # of full scale
_EDGE = 0.02  # of the peak: quieter than this, at either end, is silence
_MARGIN = to_samples(0.03)
_CACHED_SENTENCES = 128
_MARKUP = re.compile(r"[\[\]<>{}|\\/_*#~^`=&@]+")  # an engine would obey these, or spell them out


class Voice:
    def __init__(self, render: Callable[[str, int], Samples]) -> None:
        self._render = lru_cache(_CACHED_SENTENCES)(render)

    def speak(self, pieces: Iterable[str | Samples]) -> Samples:
        """(samples,) for a sentence made of text and of recordings, such as a nickname's."""
        sounds = [silence(0)]
        for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
            if not is_text:
                sounds += [at_speaking_level(piece) for piece in run if not isinstance(piece, str)]
            elif text := speakable("".join(map(str, run))):
                sounds.append(at_speaking_level(self._render(text, WORDS_A_MINUTE)))
        return np.concatenate(sounds)


def speakable(text: str) -> str:
    plain = " ".join(_MARKUP.sub(" ", text).split()).lstrip(".,:;!? ")
    return plain if any(letter.isalnum() for letter in plain) else ""


def at_speaking_level(sound: Samples) -> Samples:
    """(samples,) or (samples, channels), as (samples,) without the silence around it."""
    mono = sound if sound.ndim == 1 else sound.mean(axis=1)
    peak = float(np.abs(mono).max(initial=0))
    if not peak:
        return silence(0)
    loud = np.flatnonzero(np.abs(mono) > _EDGE * peak)
    trimmed = mono[max(loud[0] - _MARGIN, 0) : loud[-1] + _MARGIN]
    return np.asarray(trimmed * (_PEAK / peak), np.float32)
