"""Notices a microphone that gives only zeros, is far too quiet, or clips."""

import numpy as np

from voicegm.sound import Samples, to_samples

_FIRST_LOOK = to_samples(20)  # in which a live microphone has always heard somebody, or the host
_DEAD = to_samples(90)  # of exact zeros, from one that worked before: it has been muted
_FAINT = 10 ** (-45 / 20)  # of full scale: a voice across a table peaks some 20 dB above this
_FULL_SCALE = 0.99
_TOO_MUCH_CLIPPING = to_samples(0.1)  # and this share of all the time, since shouts may clip:
_CLIPPING_SHARE = 0.01


class Health:
    def __init__(self) -> None:
        self._samples = self._zeros = self._clipped = 0
        self._peak = 0.0

    def feed(self, heard: Samples) -> None:
        levels = np.abs(heard).max(axis=1)
        peak = float(levels.max())
        self._samples += len(levels)
        self._zeros = 0 if peak else self._zeros + len(levels)
        self._peak = max(self._peak, peak)
        if peak >= _FULL_SCALE:
            self._clipped += int(np.count_nonzero(levels >= _FULL_SCALE))

    @property
    def fault(self) -> str | None:
        if self._clipped > max(_TOO_MUCH_CLIPPING, _CLIPPING_SHARE * self._samples):
            return "clips"
        if self._zeros > _DEAD or (self._samples > _FIRST_LOOK and not self._peak):
            return "zeros"
        return "faint" if self._samples > _FIRST_LOOK and self._peak < _FAINT else None
