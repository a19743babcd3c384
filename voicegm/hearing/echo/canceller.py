"""Keeps an `EchoPath` lined up with the echo: finds the delay, and finds it again after a jump."""

import copy
from collections import deque

import numpy as np

from voicegm.hearing.echo.delay import Correlation, Drift, correlate
from voicegm.hearing.echo.path import LOOKAHEAD, EchoPath, most_gain
from voicegm.hearing.echo.spectra import HOP, TINY, Floats, Tape
from voicegm.sound import to_samples

LAG = LOOKAHEAD  # samples by which the cleaned sound is behind the input
_SEARCH_EVERY = 12 * HOP  # samples, about 0.2 s
_SEARCH_SPAN = 24 * HOP  # samples of input that each search looks at
_SEARCH_MEMORY = 0.5  # per search, so that a faint echo adds up
_EAGER_SEARCHES = 25  # about 5 s of own sound, after which little is left to find
_IDLE_SEARCH = 4  # from then on one search in so many is made
_FOUND = 8.0  # standard deviations. Unrelated voices reach about 6.
_SAME_DELAY = 2  # samples: a peak within this is the known one, which has drifted or slipped
_STILL_THERE = 0.5  # of the best match: a wall's reflection may rival the direct sound
_RELEARN = 40 * HOP  # samples of the past that a new path learns from at once
_TRIAL = 10  # the last blocks of those, on which the old room and a new one are compared
_SLIP = 0.15  # samples: a sighting this far off may be a slip of one sample at 48 kHz
_SETTLING = 4  # blocks in which a moved path finds its exact delay
_SAME_ROOM = 0.25  # of what its rival leaves: a moved path that leaves less has only slipped
_REFITS = (20, 45, 80, 130, 200)  # blocks of own sound after which a path goes over them again
_LONGEST_REFIT = 200 * HOP  # samples, which take about a tenth of a second
_FEWEST_BLOCKS = 4  # of played sound that a new path starts from
_SOUNDING = 1e-3  # of the loudest sample's power
_HARMFUL = 4.0  # times the heard energy: a subtraction that leaves this much is given up
_ENERGY_RATE = 0.03  # a block
_HISTORY = to_samples(12)  # the longest utterance, and the delay before it


class Canceller:
    def __init__(self, channels: int, longest_delay: int) -> None:
        self.longest_delay = longest_delay
        self.heard = Tape(_HISTORY, channels)
        self.played = Tape(_HISTORY + longest_delay)
        self.path: EchoPath | None = None
        self.realigned = False  # whether the last block brought a new path, or dropped one
        self.slipped = False  # if so, whether the room is the same, and only its delay is new
        self._drift = Drift(0)
        self._match: Correlation | None = None
        self._searches = 0  # since the echo last changed
        self._energies: Floats = np.zeros(2)  # lately, as heard and as cleaned
        self._left: deque[float] = deque(maxlen=_TRIAL)  # energies of the last cleaned blocks
        self._channel = 0  # in which the echo is looked for
        self._shelved: EchoPath | None = None
        self._began = 0  # the sample from which the path has learned
        self._blocks_learned = 0

    def process(self, heard: Floats, played: Floats, wary: bool = False) -> Floats:
        """(HOP, channels) and (HOP,) to the cleaned (HOP, channels) of `LAG` samples earlier.

        Be `wary` while something is heard that may be a changed echo.
        """
        self.heard.append(heard)
        self.played.append(played)
        self.realigned = self.slipped = False
        at = self.heard.end - HOP - LAG
        if self.heard.end % _SEARCH_EVERY == 0:
            self._search(at, wary)
        if self.path is None:
            return self.heard.read(at, at + HOP)
        self._refit(self.path, at)
        self._drift.advance()
        cleaned = self._subtract(self.path, at)
        energies = [np.sum(np.square(block)) for block in (self.heard.read(at, at + HOP), cleaned)]
        self._left.append(float(energies[1]))
        self._energies += _ENERGY_RATE * (np.array(energies) - self._energies)
        if not self._energies[1] <= _HARMFUL * self._energies[0] + TINY:
            self.distrust()  # the loudspeaker was muted, or the filter has gone astray
            self.realigned, self.slipped = True, False
        return cleaned

    def distrust(self) -> None:
        """The echo is no longer the one that was learned. Look for it anew."""
        self._shelved = self.path or self._shelved
        self.path = self._match = None
        self._energies = np.zeros(2)
        self._searches = 0

    def _subtract(self, path: EchoPath, at: int) -> Floats:
        path.timing.advance(self._drift.rate, self._drift.rate_doubt)
        path.timing.delay = min(max(path.timing.delay, -LAG), self.longest_delay)
        return path.subtract(self.heard.read(at, at + HOP).T, self.played, at).T

    def _search(self, at: int, wary: bool) -> None:
        played = self.played.last(_SEARCH_SPAN + self.longest_delay)
        if not played.any():
            self._match = None
            return
        self._searches += 1
        if not wary and self._searches > _EAGER_SEARCHES and self._searches % _IDLE_SEARCH:
            return
        heard = self.heard.last(_SEARCH_SPAN)
        if self.path is None:
            self._channel = int(np.argmax(heard.std(axis=0)))
        latest = correlate(heard[:, self._channel], played)
        self._match = latest.after(self._match, _SEARCH_MEMORY) if self._match else latest
        scores = self._match.scores()
        best = int(np.argmax(scores))
        if scores[best] < _FOUND:
            return
        known = round(self._drift.delay)
        near = np.clip(np.arange(known - _SAME_DELAY, known + _SAME_DELAY + 1), 0, len(scores) - 1)
        if self.path is None or scores[near].max() < _STILL_THERE * scores[best]:
            if self._has_sounded(at - best):
                self._realign(self._match.peak_near(best), at)
        elif latest.scores()[peak := int(near[np.argmax(scores[near])])] >= _FOUND:
            sighted = latest.peak_near(peak)
            if wary and abs(sighted - self._drift.delay) > _SLIP:
                self._try_slip(self.path, sighted, at)
            if not self.slipped:
                self._drift.sight(sighted, _SEARCH_SPAN / HOP / 2)

    def _try_slip(self, path: EchoPath, delay: float, at: int) -> None:
        """A slip too small to move the peak away still undoes the subtraction."""
        moved = _later(path, delay - path.timing.delay)
        left = self._run_again(moved, at - (_SETTLING + _TRIAL) * HOP, at)
        if left < _SAME_ROOM * sum(self._left):
            self._drift.move_to(moved.timing.delay)
            self.path, self._began = moved, at
            self.realigned = self.slipped = True

    def _has_sounded(self, stop: int) -> bool:
        """Whether enough was played before `stop` to tell how loud its echo is."""
        blocks = np.square(self.played.read(stop - _RELEARN, stop)).reshape(-1, HOP).mean(axis=1)
        loudest = np.square(self.played.last(_RELEARN + self.longest_delay)).max()
        return bool(np.sum(blocks > _SOUNDING * loudest) >= _FEWEST_BLOCKS)

    def _realign(self, delay: float, at: int) -> None:
        """After a glitch the room is the same but later. After a move it must be learned anew."""
        paths = [EchoPath(delay, self._gains(round(delay), at), self.played.last(2 * _RELEARN))]
        known = self.path or self._shelved
        if known and abs(delay - self._drift.delay) > _SAME_DELAY:
            # The path may not have followed the last sighting, so its own delay is tried too.
            paths += [_later(known, delay - was) for was in (self._drift.delay, known.timing.delay)]
        self._drift.move_to(delay)
        left = [self._run_again(path, at - _RELEARN, at) for path in paths]
        self.path = paths[int(np.argmin(left))]
        self.slipped = min(left) < _SAME_ROOM * left[0]
        self._began, self._blocks_learned = at - _RELEARN, 0
        self._shelved = None
        self._searches = 0
        self.realigned = True

    def _refit(self, path: EchoPath, at: int) -> None:
        """A filter learns little from one hearing of a sentence, so a young one hears it again."""
        self._blocks_learned += bool(path.unsure_power.any())
        if self._blocks_learned in _REFITS:
            self._blocks_learned += 1
            self._run_again(path, max(self._began, at - _LONGEST_REFIT), at)

    def _run_again(self, path: EchoPath, start: int, stop: int) -> float:
        """Run a path over the recent past. Give the energy that it left at the end."""
        path.timing.delay -= self._drift.rate * (stop - start) / HOP
        path.timing.variance += (self._drift.rate_doubt * (stop - start) / HOP) ** 2
        path.wind_to(self.played, start)
        left = [self._subtract(path, block) for block in range(start, stop, HOP)]
        return float(np.sum(np.square(left[-_TRIAL:])))

    def _gains(self, delay: int, at: int) -> Floats:
        start = at - _RELEARN
        return most_gain(self.heard.read(start, at), self.played.read(start - delay, at - delay))


def _later(path: EchoPath, samples: float) -> EchoPath:
    moved = copy.deepcopy(path)
    moved.timing.delay += samples
    moved.timing.variance = 1.0
    return moved
