"""Warp every take onto a burst, as its first voice and as a later one, and score the fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegm.hearing.judge import warp
from voicegm.hearing.judge.bursts import LEAD_STEPS
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.takes import Template
from voicegm.hearing.judge.voice_model import FIRST, LATER, Description

START_SLACK = 2  # steps by which a take's first sound may miss the burst's
PARTS = 3  # a word that differs only in its start or its end must not pass for the take


@dataclass(frozen=True)
class Matches:
    """Each likeness is (stream, takes), from -1 to 1."""

    word: Floats
    manner: Floats
    voice: Floats
    word_parts: Floats  # (PARTS, stream, takes): the same for each part of the take, in order
    manner_parts: Floats
    paths: warp.Indices  # (take steps, stream, takes): where each step of a take fell


class Matcher:
    def __init__(self, templates: Sequence[Template]) -> None:
        self.templates = tuple(templates)
        self.lengths = np.array([len(template.weight) for template in templates])
        self.steps = int(self.lengths.max())
        self.weight = self.stacked([template.weight for template in templates])
        sounds = self.stacked([np.hstack([own.words, own.manners]) for own in templates])
        self._sounds = sounds * self.weight[..., None]
        self.voices = np.stack([template.voice for template in templates])
        done = (self.weight.cumsum(axis=0) - self.weight / 2) / self.weight.sum(axis=0)
        self._parts = ((done * PARTS).astype(int) == np.arange(PARTS)[:, None, None])[:, :, None]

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
        sounds = np.concatenate([heard.words, heard.manners], axis=-1)
        paths = self._warp(sounds, within)
        bends = warp.bends(paths, sounds.shape[1]).sum(axis=0) * warp.BEND_COST / 2
        met = np.pad(sounds, ((0, 0), (0, 1), (0, 0)))[[[FIRST], [LATER]], paths]
        products = np.split(met * self._sounds[:, None], [heard.words.shape[-1]], axis=-1)
        word, manner = ((self._parts * own.sum(axis=-1)).sum(axis=1) for own in products)
        masses = (self._parts * self.weight[:, None]).sum(axis=1) + 1 / PARTS
        whole = [(own.sum(axis=0) - bends) / masses.sum(axis=0) for own in (word, manner)]
        voice = heard.voices @ self.voices.T
        return Matches(whole[0], whole[1], voice, word / masses, manner / masses, paths)

    def _warp(self, sounds: Floats, within: range | None) -> warp.Indices:
        _, length, size = sounds.shape
        likeness = sounds.transpose(1, 0, 2).reshape(-1, size) @ self._sounds.transpose(0, 2, 1)
        best = warp.totals(likeness.reshape(self.steps, length, -1))
        opening = best[0, :length].reshape(length, 2, -1).copy()
        since = np.arange(length) - LEAD_STEPS
        if within is None:
            opening[abs(since) > START_SLACK, FIRST] = -np.inf
            opening[since < -1, LATER] = -np.inf
        else:
            opening[: within.start] = opening[within.stop :] = -np.inf
        return warp.follow(best, opening.argmax(axis=0).ravel()).reshape(self.steps, 2, -1)
