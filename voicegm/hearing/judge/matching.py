"""Warp every take onto a burst, as its first voice and as a later one, and score the fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegm.hearing.judge import warp
from voicegm.hearing.judge.bursts import LEAD_STEPS
from voicegm.hearing.judge.network import FIRST, LATER, WORD_SIZE, Description
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.takes import Pattern

START_SLACK = 2  # steps by which a take's first sound may miss the burst's


@dataclass(frozen=True)
class Matches:
    """Each likeness is (stream, takes), from -1 to 1."""

    word: Floats
    manner: Floats
    voice: Floats
    paths: warp.Indices  # (take steps, stream, takes): where each step of a take fell


class Matcher:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = tuple(patterns)
        self.steps = max(len(pattern.weight) for pattern in patterns)
        self.weight = self.stacked([pattern.weight for pattern in patterns])
        self._sounds = self.stacked([p.sounds for p in patterns]) * self.weight[..., None]
        self._voices = np.stack([pattern.voice for pattern in patterns])
        self._mass = self.weight.sum(axis=0) + 1

    def stacked(self, arrays: Sequence[Floats]) -> Floats:
        """One (steps, ...) array for each take, as (take steps, takes, ...) filled with zeros."""
        stack = np.zeros((self.steps, len(arrays), *arrays[0].shape[1:]), np.float32)
        for index, array in enumerate(arrays):
            stack[: len(array), index] = array
        return stack

    def match(self, heard: Description, within: range | None = None) -> Matches:
        """The first voice starts at the burst's onset, and a later one wherever it fits best.

        Given `within`, either may start at any of those steps.
        """
        best = self._totals(heard)
        length = best.shape[1] - 2
        opening = best[0, :length].reshape(length, 2, -1).copy()
        since = np.arange(length) - LEAD_STEPS
        if within is None:
            opening[abs(since) > START_SLACK, FIRST] = -np.inf
            opening[since < -1, LATER] = -np.inf
        else:
            opening[: within.start] = opening[within.stop :] = -np.inf
        path = warp.follow(best, opening.argmax(axis=0).ravel())
        cost = (warp.bends(path, length).sum(axis=0) * warp.BEND_COST / 2).reshape(2, -1)
        paths = path.reshape(self.steps, 2, -1)
        met = np.pad(heard.sounds, ((0, 0), (0, 1), (0, 0)))[[[FIRST], [LATER]], paths]
        products = np.einsum("iskd,ikd->skd", met, self._sounds)
        word, manner = (
            ((part.sum(axis=-1) - cost) / self._mass).astype(np.float32)
            for part in np.split(products, [WORD_SIZE], axis=-1)
        )
        return Matches(word, manner, heard.voices @ self._voices.T, paths)

    def _totals(self, heard: Description) -> Floats:
        _, length, size = heard.sounds.shape
        race = heard.sounds.transpose(1, 0, 2).reshape(-1, size)
        likeness = race @ self._sounds.transpose(0, 2, 1)
        return warp.totals(likeness.reshape(self.steps, length, -1))
