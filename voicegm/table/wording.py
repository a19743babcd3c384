"""All that may be said at one moment, as a graph of words. Plain data, shared with `hearing`."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_Steps = dict[int, list[tuple[str, int]]]  # for each state: a word, and where it leads


class Arc(NamedTuple):
    source: int
    target: int
    word: str  # "" is a free step, which says nothing


@dataclass(frozen=True, eq=False)
class Wording:
    """State 0 is the start, and every arc leads to a higher state, so there are no cycles.

    Phrases that lead to the same action have equal meanings. The meaning `None` is a remark,
    which is understood and gets no reply. A wording is compared and hashed by identity.
    """

    arcs: tuple[Arc, ...]
    endings: Mapping[int, Hashable]  # the states at which a phrase may end, and what it means
    fillers: tuple[str, ...] = ()  # hesitations, which may fall between any two words

    @classmethod
    def of(cls, phrases: Mapping[str, Hashable], fillers: tuple[str, ...] = ()) -> "Wording":
        arcs: list[Arc] = []
        endings = {}
        for phrase, meaning in phrases.items():
            state = 0
            for word in phrase.split():
                arcs.append(Arc(state, len(arcs) + 1, word))
                state = len(arcs)
            if state:
                endings[state] = meaning
        return cls.folded(arcs, endings, fillers)

    @classmethod
    def folded(
        cls, arcs: Iterable[Arc], endings: Mapping[int, Hashable], fillers: tuple[str, ...] = ()
    ) -> "Wording":
        """The same phrases, sharing their starts and their ends. States may come in any order."""
        steps: _Steps = defaultdict(list)
        for source, target, word in arcs:
            steps[source].append((word, target))
        meanings = dict(endings)
        _share_starts(steps, meanings)
        return cls(*_with_shared_ends(steps, meanings), fillers)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(arc.word for arc in self.arcs if arc.word)

    def read(self, words: str) -> tuple[Hashable, ...]:
        """Every meaning of this text: none when it is no phrase."""
        ends = sorted(self._after(words) & self.endings.keys())
        return tuple(dict.fromkeys(self.endings[state] for state in ends))

    def is_unfinished(self, words: str) -> bool:
        """Whether it is the start of some phrase, and not yet a whole one."""
        states = self._after(words)
        return bool(states) and states.isdisjoint(self.endings)

    def next_words(self, words: str) -> set[str]:
        states = self._after(words)
        return {word for state, word in self._targets if word and state in states}

    def _after(self, words: str) -> set[int]:
        states = self._with_free_steps({0})
        for word in words.split():
            reached = {
                target for state in states for target in self._targets.get((state, word), ())
            }
            states = self._with_free_steps(reached | states if word in self.fillers else reached)
        return states

    def _with_free_steps(self, states: set[int]) -> set[int]:
        waiting = list(states)
        while waiting:
            fresh = set(self._targets.get((waiting.pop(), ""), ())) - states
            states |= fresh
            waiting += fresh
        return states

    @cached_property
    def _targets(self) -> dict[tuple[int, str], list[int]]:
        targets: dict[tuple[int, str], list[int]] = {}
        for source, target, word in self.arcs:
            targets.setdefault((source, word), []).append(target)
        return targets


def _share_starts(steps: _Steps, endings: dict[int, Hashable]) -> None:
    """Merges states that only one arc leads to, wherever the same words reach them."""
    ways_in = Counter(target for leaving in steps.values() for _, target in leaving)

    def absorbs(state: int, other: int) -> bool:
        if other in endings and endings.setdefault(state, endings[other]) != endings[other]:
            return False
        steps[state] += steps.pop(other, [])
        return True

    waiting, seen = [0], {0}
    while waiting:
        state = waiting.pop()
        kept, reached_by = [], {"": state}
        for word, target in steps[state]:  # it grows as free steps are absorbed
            twin = reached_by.setdefault(word, target) if ways_in[target] == 1 else target
            if twin == target or not absorbs(twin, target):
                kept.append((word, target))
        steps[state] = kept
        fresh = [target for _, target in kept if target not in seen]
        seen.update(fresh)
        waiting += dict.fromkeys(fresh)


def _with_shared_ends(
    steps: _Steps, endings: Mapping[int, Hashable]
) -> tuple[tuple[Arc, ...], dict[int, Hashable]]:
    """Merges states from which the same can be said, and drops those that lead to no ending."""
    futures: dict[tuple[tuple[tuple[str, int], ...], tuple[Hashable, ...]], int] = {}
    numbers: dict[int, int | None] = {}  # counted from the ends
    waiting = [0]
    while waiting:
        state = waiting.pop()
        if state in numbers:
            continue
        if unseen := [target for _, target in steps[state] if target not in numbers]:
            waiting += (state, *unseen)
            continue
        onward = sorted(
            {(w, n) for w, target in steps[state] if (n := numbers[target]) is not None}
        )
        meant = (endings[state],) if state in endings else ()
        if not meant and not onward:
            numbers[state] = None
        elif not meant and len(onward) == 1 and not onward[0][0]:
            numbers[state] = onward[0][1]
        else:
            numbers[state] = futures.setdefault((tuple(onward), meant), len(futures))
    last = len(futures) - 1
    arcs = (
        Arc(last - number, last - target, word)
        for (leaving, _), number in reversed(futures.items())
        for word, target in leaving
    )
    return tuple(arcs), {last - number: meant[0] for (_, meant), number in futures.items() if meant}
