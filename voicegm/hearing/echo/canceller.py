"""Keeps an `EchoPath` lined up with the echo: finds the delay, and finds it again after a jump."""

import numpy as np

from voicegm.hearing.echo.delay import correlate, strongest
from voicegm.hearing.echo.path import LOOKAHEAD, EchoPath
from voicegm.hearing.echo.spectra import (
    BINS,
    HOP,
    TINY,
    Floats,
    Tape,
    analyse,
    smoothed,
    squared,
)
from voicegm.sound import to_samples

LAG = LOOKAHEAD  # samples by which the cleaned sound is behind the input
_SEARCH_EVERY = 12 * HOP  # samples, about 0.2 s
_SEARCH_SPAN = 24 * HOP  # samples of input that each search looks at
_SEARCH_MEMORY = 0.6  # per search, so that a faint echo adds up
_FOUND = 10.0  # times the other delays. Unrelated voices reach about 8.
_SAME_DELAY = 3  # samples: within this the timing loop pulls in by itself
_STILL_THERE = 0.5  # of the best match: a wall's reflection may rival the direct sound
_RELEARN = 40 * HOP  # samples of the past that a new path learns from at once
_HISTORY = to_samples(12)  # the longest utterance, and the delay before it


class Canceller:
    def __init__(self, channels: int, longest_delay: int) -> None:
        self.longest_delay = longest_delay
        self.heard = Tape(_HISTORY, channels)
        self.played = Tape(_HISTORY + longest_delay)
        self.path: EchoPath | None = None
        self.realigned = False  # whether the last block brought a new delay
        self._match: Floats = np.zeros(longest_delay + 1)

    def process(self, heard: Floats, played: Floats) -> Floats:
        """(HOP, channels) and (HOP,) to the cleaned (HOP, channels) of `LAG` samples earlier."""
        self.heard.append(heard)
        self.played.append(played)
        self.realigned = False
        at = self.heard.end - HOP - LAG
        if self.heard.end % _SEARCH_EVERY == 0:
            self._search(at)
        return self._subtract(at)

    def forget(self) -> None:
        """The room is no longer the one that was learned."""
        self.path = None

    def _subtract(self, at: int) -> Floats:
        heard = self.heard.read(at, at + HOP)
        return heard if self.path is None else self.path.subtract(heard.T, self.played, at).T

    def _search(self, at: int) -> None:
        played = self.played.last(_SEARCH_SPAN + self.longest_delay)
        self._match *= _SEARCH_MEMORY
        if not played.any():
            return
        heard = self.heard.last(_SEARCH_SPAN)
        self._match += correlate(heard[:, np.argmax(heard.std(axis=0))], played)
        delay, prominence = strongest(self._match)
        if prominence >= _FOUND and not self._is_lined_up(delay):
            self._start_path(delay, at)

    def _is_lined_up(self, best: int) -> bool:
        if self.path is None:
            return False
        known = round(self.path.timing.delay)
        near = self._match[max(known - _SAME_DELAY, 0) : max(known + _SAME_DELAY + 1, 0)]
        return bool(np.abs(near).max(initial=0) >= _STILL_THERE * abs(self._match[best]))

    def _start_path(self, delay: int, at: int) -> None:
        start = at - _RELEARN
        heard = squared(analyse(self.heard.read(start, at).T)).mean(axis=1)
        played = squared(analyse(self.played.read(start - delay, at - delay))).mean(axis=0)
        overall = heard.sum(axis=1, keepdims=True) / (played.sum() + TINY)
        gains = smoothed(heard, 31) / (smoothed(played, 31) + TINY)
        self.path = EchoPath(delay, np.clip(gains, overall / 3, overall * 10) * np.ones(BINS))
        self.realigned = True
        for block in range(start, at, HOP):
            self._subtract(block)
