"""A graph of words, spelt out in phones for the search."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.recognisers.builtin.phones import BLANK, PHONES, Way
from voicegm.table.wording import Arc, Wording

Indices = NDArray[np.intp]

GAP = len(PHONES)  # the sound between two words: silence, or at a price anything else


class Paths:
    """The first states are the wording's own, here called nodes. Each way of each arc follows.

    A way has a state for each phone, and one for the blank between each two.
    """

    def __init__(self, wording: Wording, ways_of: Callable[[str], list[Way]]) -> None:
        self.wording = wording
        self.nodes = 1 + max((arc.target for arc in wording.arcs), default=0)
        stops = dict.fromkeys([0, *(arc.target for arc in wording.arcs if arc.word)])
        pauses = [Arc(node, node, filler) for node in stops for filler in wording.fillers]
        self.arcs: list[Arc] = []  # one for each way
        self._free: dict[int, list[int]] = defaultdict(list)
        self._firsts: dict[int, list[int]] = defaultdict(list)
        self._pauses: dict[int, list[int]] = defaultdict(list)
        states_of = cache(lambda word: [_states(way) for way in ways_of(word)])
        sounds, lasts = [GAP] * self.nodes, []
        for arc in (*wording.arcs, *pauses):
            if not arc.word:
                self._free[arc.source].append(arc.target)
            for states in states_of(arc.word) if arc.word else ():
                firsts = self._pauses if arc.source == arc.target else self._firsts
                firsts[arc.source].append(len(sounds))
                sounds += states
                lasts.append(len(sounds) - 1)
                self.arcs.append(arc)
        self.sounds = np.array(sounds, np.uint8)
        self.way_ended = np.full(len(sounds), -1, np.int32)  # by state: which of `arcs`, if any
        self.way_ended[lasts] = np.arange(len(lasts))
        self.targets = np.array([arc.target for arc in self.arcs], np.intp)
        self.phones = (np.diff(lasts, prepend=self.nodes - 1) + 1) // 2  # of each way
        self.is_pause = np.array([arc.source == arc.target for arc in self.arcs], bool)
        self._entries: dict[int, Indices] = {}

    def entries(self, node: int) -> Indices:
        """The first state of every word that may come next."""
        if node not in self._entries:
            firsts = [first for near in self._freely(node) for first in self._firsts[near]]
            self._entries[node] = np.array(firsts + self._pauses[node], np.intp)
        return self._entries[node]

    def meanings_at(self, node: int) -> list[Hashable]:
        endings = self.wording.endings
        return list(dict.fromkeys(endings[near] for near in self._freely(node) if near in endings))

    def _freely(self, node: int) -> list[int]:
        reached, seen = [node], {node}
        for near in reached:
            fresh = [target for target in self._free[near] if target not in seen]
            seen.update(fresh)
            reached += fresh
        return reached


def _states(way: Way) -> list[int]:
    return [sound for phone in way for sound in (BLANK, phone)][1:]
