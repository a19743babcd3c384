"""Warp every take onto a burst, as its first voice and as a later one, and score the fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegm.hearing.judge import warp
from voicegm.hearing.judge.bursts import LEAD_STEPS
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.takes import Template
from voicegm.hearing.judge.voice_model import FIRST, LATER, SOUND_STEPS, Description

START_SLACK = 2  # steps by which a take's first sound may miss the burst's
OPENING_SOUNDS = 4  # 160 ms, in which a first caller is most often alone
PARTS = 3  # a word that differs only in its start or its end must not pass for the take


@dataclass(frozen=True)
class Matches:
    """Each likeness is (stream, takes), from -1 to 1."""

    word: Floats
    manner: Floats
    voice: Floats
    worst_part: Floats  # of the word
    opening_manner: Floats  # in the first part, which another caller is least likely to cover
    paths: warp.Indices  # (take steps, stream, takes): where each step of a take fell


class Matcher:
    def __init__(self, templates: Sequence[Template]) -> None:
        self.templates = tuple(templates)
        self.lengths = np.array([len(template.weight) for template in templates])
        self.steps = int(self.lengths.max())
        self.weight = self.stacked([template.weight for template in templates])
        vectors = self.stacked([np.hstack([own.words, own.manners]) for own in templates])
        self._vectors = vectors * self.weight[..., None]
        self._sounds = self.stacked([template.sounds for template in templates])
        self._sound_lengths = np.array([len(template.sounds) for template in templates])
        self.voices = np.stack([template.voice for template in templates])
        done = (self.weight.cumsum(axis=0) - self.weight / 2) / self.weight.sum(axis=0)
        self._parts = ((done * PARTS).astype(int) == np.arange(PARTS)[:, None, None])[:, :, None]

    def stacked(self, arrays: Sequence[Floats]) -> Floats:
        """One (steps, ...) array for each take, as (take steps, takes, ...) filled with zeros."""
        stack = np.zeros((max(map(len, arrays)), len(arrays), *arrays[0].shape[1:]), np.float32)
        for index, array in enumerate(arrays):
            stack[: len(array), index] = array
        return stack

    def match(self, heard: Description, within: range | None = None) -> Matches:
        """The first voice starts at the burst's onset, and a later one wherever it fits best.

        Given `within`, either may start at any of those steps.
        """
        vectors = np.concatenate([heard.words, heard.manners], axis=-1)
        paths = self._warp(vectors, within)
        bends = warp.bends(paths, vectors.shape[1]).sum(axis=0) * warp.BEND_COST / 2
        met = np.pad(vectors, ((0, 0), (0, 1), (0, 0)))[[[FIRST], [LATER]], paths]
        products = np.split(met * self._vectors[:, None], [heard.words.shape[-1]], axis=-1)
        word, manner = ((self._parts * own.sum(axis=-1)).sum(axis=1) for own in products)
        masses = (self._parts * self.weight[:, None]).sum(axis=1) + 1 / PARTS
        whole = [(own.sum(axis=0) - bends) / masses.sum(axis=0) for own in (word, manner)]
        voice = heard.voices @ self.voices.T
        worst, opening = (word / masses).min(axis=0), (manner / masses)[0]
        return Matches(whole[0], whole[1], voice, worst, opening, paths)

    def match_sounds(self, sounds: Floats) -> Floats:
        """Warps the takes onto a burst's `sounds`, and gives mean cosines as (takes, 4).

        They are from the onset, from wherever fits best, in the opening, and at the worst step.
        """
        likeness = sounds @ self._sounds.transpose(0, 2, 1)
        best, lead = warp.totals(likeness), LEAD_STEPS // SOUND_STEPS
        paths = warp.follow(best, lead - 1 + best[0, lead - 1 : lead + 2].argmax(axis=0))
        met = np.take_along_axis(np.pad(likeness, ((0, 0), (0, 1), (0, 0))), paths[:, None], 1)[
            :, 0
        ]
        lengths = self._sound_lengths
        worst = np.where(np.arange(len(met))[:, None] < lengths, met, 1).min(axis=0)
        anywhere = best[0, lead:].max(axis=0)
        opening = met[:OPENING_SOUNDS].sum(axis=0) / np.minimum(lengths, OPENING_SOUNDS)
        return np.column_stack([met.sum(axis=0) / lengths, anywhere / lengths, opening, worst])

    def _warp(self, vectors: Floats, within: range | None) -> warp.Indices:
        _, length, size = vectors.shape
        likeness = vectors.transpose(1, 0, 2).reshape(-1, size) @ self._vectors.transpose(0, 2, 1)
        best = warp.totals(likeness.reshape(self.steps, length, -1))
        opening = best[0, :length].reshape(length, 2, -1).copy()
        since = np.arange(length) - LEAD_STEPS
        if within is None:
            opening[abs(since) > START_SLACK, FIRST] = -np.inf
            opening[since < -1, LATER] = -np.inf
        else:
            opening[: within.start] = opening[within.stop :] = -np.inf
        return warp.follow(best, opening.argmax(axis=0).ravel()).reshape(self.steps, 2, -1)
