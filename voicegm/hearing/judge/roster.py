"""Who gave takes, and of what. Any player may say any phrase, since anyone's take teaches it."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from voicegm.hearing.judge.matching import Matcher
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.takes import Template
from voicegm.hearing.judge.warp import Indices
from voicegm.table.stakes import Pair


class Grouping:
    """Sorts takes into numbered groups, some of which may be empty."""

    def __init__(self, group_of: Indices, groups: int) -> None:
        self.of = group_of
        self.sizes = np.bincount(group_of, minlength=groups)

    def means(self, values: Floats) -> Floats:
        """(takes, numbers) -> (groups, numbers), with zeros for an empty group."""
        sums = np.zeros((len(self.sizes), values.shape[1]), np.float32)
        np.add.at(sums, self.of, values)
        sums /= np.maximum(self.sizes, 1)[:, None]
        return sums

    def greatest(self, values: Floats) -> Floats:
        """The same for the greatest likeness, with -1 for an empty group."""
        most = np.full((len(self.sizes), values.shape[1]), -1, np.float32)
        np.maximum.at(most, self.of, values)
        return most


class Roster:
    """Its pairs are every player with every phrase, in sorted order."""

    def __init__(self, entries: Sequence[tuple[Pair, Template]]) -> None:
        self.players = sorted({player for (player, _), _ in entries})
        self.phrases = sorted({phrase for (_, phrase), _ in entries})
        self.pairs = list(product(self.players, self.phrases))
        self.player_of, self.phrase_of = np.divmod(np.arange(len(self.pairs)), len(self.phrases))
        players = np.array([self.players.index(player) for (player, _), _ in entries])
        phrases = np.array([self.phrases.index(phrase) for (_, phrase), _ in entries])
        self.by_player = Grouping(players, len(self.players))
        self.by_phrase = Grouping(phrases, len(self.phrases))
        self.by_pair = Grouping(players * len(self.phrases) + phrases, len(self.pairs))
        self.matcher = Matcher([template for _, template in entries])
        own = self.by_pair.of == np.arange(len(self.pairs))[:, None]
        anyones = self.by_phrase.of == self.phrase_of[:, None]
        self._takes_of = np.where(own.any(axis=1, keepdims=True), own, anyones)  # (pairs, takes)

    def for_pairs(self, values: Floats) -> Floats:
        """(takes, numbers) -> (pairs, numbers): the mean of a pair's takes, or its phrase's."""
        anyones = self.by_phrase.means(values)[self.phrase_of]
        return np.where(self.by_pair.sizes[:, None] > 0, self.by_pair.means(values), anyones)

    def nearest(self, likeness: Floats) -> Floats:
        """As `for_pairs`, with the best of a pair's own takes: a calm one must not dull a shout."""
        has_own = self.by_pair.sizes[:, None] > 0
        return np.where(has_own, self.by_pair.greatest(likeness), self.for_pairs(likeness))

    def best_takes(self, likeness: Floats) -> Indices:
        """From (takes,), each pair's best take: its own, or else anyone's of its phrase."""
        best: Indices = np.where(self._takes_of, likeness, -np.inf).argmax(axis=1)
        return best

    def stand_ins(self, pairs: Indices) -> Floats:
        """The means of `for_pairs` as (pairs, takes) of shares, for a few pairs."""
        takes = self._takes_of[pairs]
        shares: Floats = (takes / takes.sum(axis=1, keepdims=True)).astype(np.float32)
        return shares
