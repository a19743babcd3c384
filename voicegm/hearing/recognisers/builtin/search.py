"""Finds the phrases of a graph that fit what the network heard. It never lists them.

All the ways of reaching a state add up, and the likeliest of them gives the words.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.recognisers.builtin.paths import Indices, Paths
from voicegm.hearing.recognisers.builtin.phones import BLANK

Scores = NDArray[np.float64]  # in nats

BEAM = 30.0  # nats behind the best at which a path is given up
_MOST_PATHS = 1200
_WORD_COST = 0.5
_PAUSE_COST = 2.0  # of a hesitation


class Word(NamedTuple):
    text: str
    step: int  # at which it starts
    phones: int
    node: int  # to which it leads


@dataclass(frozen=True)
class _Heads:
    """The paths that are still followed."""

    states: Indices
    scores: Scores
    pasts: Indices  # the last word that each has ended, in the search's log. -1 before any.
    began: Indices  # the step at which its present word did

    def __getitem__(self, chosen: Indices | NDArray[np.bool_]) -> "_Heads":
        return _Heads(
            self.states[chosen], self.scores[chosen], self.pasts[chosen], self.began[chosen]
        )

    def moved(self, by: int) -> "_Heads":
        return _Heads(self.states + by, self.scores, self.pasts, self.began)


class Search:
    def __init__(self, paths: Paths, heard: Scores) -> None:
        """`heard` is (steps, sounds): how well each phone, the blank and a gap fit each step."""
        self._paths = paths
        self._log: list[Indices] = [np.zeros((0, 3), np.intp)]  # rows of way, start and past
        self._logged = 0
        self._best = np.zeros(len(paths.sounds))
        self._owner = np.zeros(len(paths.sounds), np.intp)
        heads = _Heads(*(np.array([start]) for start in (0, 0.0, -1, 0)))
        for step, fits in enumerate(heard):
            heads = self._advanced(heads, step, fits)
        self._ends = self._between_words(heads)
        self._rows = np.concatenate(self._log)

    def ends(self) -> list[tuple[float, int, int]]:
        """Each node that was reached by the end, best first: its score, the node and its past."""
        ends = self._ends[np.argsort(-self._ends.scores, kind="stable")]
        return list(zip(*(a.tolist() for a in (ends.scores, ends.states, ends.pasts)), strict=True))

    def words(self, past: int) -> list[Word]:
        """Without hesitations."""
        words = []
        while past >= 0:
            way, step, past = self._rows[past].tolist()
            if not self._paths.is_pause[way]:
                arc = self._paths.arcs[way]
                words.append(Word(arc.word, step, int(self._paths.phones[way]), arc.target))
        return words[::-1]

    def _advanced(self, heads: _Heads, step: int, fits: Scores) -> _Heads:
        paths = self._paths
        waiting = self._between_words(heads)
        entries = [paths.entries(node) for node in waiting.states.tolist()]
        entering = waiting[np.repeat(np.arange(len(entries)), [len(own) for own in entries])]
        firsts = np.concatenate([*entries, entering.states[:0]])
        entering = _Heads(firsts, entering.scores, entering.pasts, np.full(len(firsts), step))
        within = heads[heads.states >= paths.nodes]
        going = within[paths.way_ended[within.states] < 0]
        skipping = going[paths.sounds[going.states] != BLANK]
        heads = _joined(waiting, entering, within, going.moved(1), skipping.moved(2))
        heads.scores[:] += fits[paths.sounds[heads.states]]
        heads = self._merged(heads[heads.scores > heads.scores.max() - BEAM])
        if len(heads.states) > _MOST_PATHS:
            least = np.partition(heads.scores, -_MOST_PATHS)[-_MOST_PATHS]
            heads = heads[heads.scores >= least]
        return heads

    def _between_words(self, heads: _Heads) -> _Heads:
        """The paths that wait at a node, with those whose word may end now."""
        paths = self._paths
        ending = heads[paths.way_ended[heads.states] >= 0]
        ways = paths.way_ended[ending.states]
        self._log.append(np.column_stack([ways, ending.began, ending.pasts]))
        pasts = self._logged + np.arange(len(ways))
        self._logged += len(ways)
        scores = ending.scores - np.where(paths.is_pause[ways], _PAUSE_COST, _WORD_COST)
        ended = _Heads(paths.targets[ways], scores, pasts, ending.began)
        return self._merged(_joined(heads[heads.states < paths.nodes], ended))

    def _merged(self, heads: _Heads) -> _Heads:
        """One for each state."""
        states, scores = heads.states, heads.scores
        self._best[states] = -np.inf
        np.maximum.at(self._best, states, scores)
        behind = scores - self._best[states]
        leaders = np.flatnonzero(behind == 0)
        self._owner[states[leaders]] = leaders
        totals = np.bincount(self._owner[states], np.exp(behind))
        kept = np.flatnonzero(totals)
        merged = heads[kept]
        merged.scores[:] += np.log(totals[kept])
        return merged


def _joined(*parts: _Heads) -> _Heads:
    return _Heads(
        np.concatenate([part.states for part in parts]),
        np.concatenate([part.scores for part in parts]),
        np.concatenate([part.pasts for part in parts]),
        np.concatenate([part.began for part in parts]),
    )
