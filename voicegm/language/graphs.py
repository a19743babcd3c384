"""Putting graphs of words together: side by side, and one after another."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from voicegm.table.problem import Problem
from voicegm.table.wording import Arc, Wording

Ends = Mapping[int, Hashable]  # states at which something has been said, and what it meant
States = frozenset[int]

MOST_STEPS = 1_500_000  # states that `merged` may visit, which is about a second's work

_SHOWN_WORDS = 8


class TooAmbiguous(Problem):
    """The same words lead to so many places in a graph that they cannot all be followed."""

    def __init__(self, index: int, wording: Wording) -> None:
        super().__init__("template_ambiguous", template=_some_words(wording))
        self.index = index  # of the wording that has most of those places


class Walker:
    """Follows words through a graph, and remembers each step, as many phrases start alike."""

    def __init__(self, arcs: Iterable[Arc]) -> None:
        self._leaving: dict[int, list[Arc]] = defaultdict(list)
        for arc in arcs:
            self._leaving[arc.source].append(arc)
        self._steps: dict[States, dict[str, list[int]]] = {}
        self._after: dict[tuple[States, str], States] = {}
        self.start = self._with_free_steps([0])

    def words_from(self, states: States) -> Mapping[str, list[int]]:
        if states not in self._steps:
            steps: dict[str, list[int]] = {}
            for state in sorted(states):
                for _, target, word in self._leaving[state]:
                    if word:
                        steps.setdefault(word, []).append(target)
            self._steps[states] = steps
        return self._steps[states]

    def step(self, states: States, word: str) -> States:
        if (states, word) not in self._after:
            targets = self.words_from(states).get(word, ())
            self._after[states, word] = self._with_free_steps(targets)
        return self._after[states, word]

    def after(self, phrase: str) -> States:
        states = self.start
        for word in phrase.split():
            states = self.step(states, word)
        return states

    def _with_free_steps(self, states: Iterable[int]) -> States:
        reached = set(states)
        waiting = list(reached)
        while waiting:
            for _, target, word in self._leaving[waiting.pop()]:
                if not word and target not in reached:
                    reached.add(target)
                    waiting.append(target)
        return frozenset(reached)


class Weave:
    """A graph that grows from state 0. What is laid later may follow what was laid before."""

    def __init__(self) -> None:
        self.arcs: list[Arc] = []
        self.endings: dict[int, Hashable] = {}
        self.states = 1

    def lay(self, after: Iterable[int], wording: Wording) -> Ends:
        start = self.states
        self.arcs += (Arc(state, start, "") for state in after)
        self.arcs += (Arc(start + s, start + t, word) for s, t, word in wording.arcs)
        self.states += 1 + max((arc.target for arc in wording.arcs), default=0)
        return {start + state: meaning for state, meaning in wording.endings.items()}

    def end(self, ends: Ends, tail: Wording | None = None) -> None:
        """Phrases end there, or after the `tail`, of which each meaning needs its own copy."""
        if tail is None or not tail.arcs:
            self.endings |= ends
            return
        states_of: dict[Hashable, list[int]] = defaultdict(list)
        for state, meaning in ends.items():
            states_of[meaning].append(state)
        for meaning, states in states_of.items():
            self.endings |= dict.fromkeys(self.lay(states, tail), meaning)

    def lacking(self, phrases: Mapping[str, Hashable]) -> dict[str, Hashable]:
        """Those that it does not yet hold."""
        walker, ends = Walker(self.arcs), self.endings.keys()
        return {
            phrase: meaning
            for phrase, meaning in phrases.items()
            if ends.isdisjoint(walker.after(phrase))
        }

    def wording(self, fillers: tuple[str, ...]) -> Wording:
        return Wording(tuple(sorted(self.arcs)), self.endings, fillers)


def merged(
    wordings: Iterable[Wording],
    choose: Callable[[Sequence[Hashable]], Hashable] = lambda meanings: meanings[0],
) -> Wording:
    """All their phrases, each with one meaning. Of several, the earliest wording's is first."""
    weave, parts, starts, steps = Weave(), list(wordings), [], 0
    for wording in parts:
        starts.append(weave.states)
        weave.end(weave.lay([0], wording))
    walker = Walker(weave.arcs)
    numbers, found = {walker.start: 0}, [walker.start]
    arcs, endings = [], {}
    for number, states in enumerate(found):  # it grows as it is read
        if meanings := [weave.endings[state] for state in sorted(states & weave.endings.keys())]:
            endings[number] = choose(meanings)
        for word in walker.words_from(states):
            reached = walker.step(states, word)
            if (steps := steps + len(reached)) > MOST_STEPS:
                owners = Counter(bisect_right(starts, state) - 1 for state in states | reached)
                index = max(owners, key=lambda index: (owners[index], index))
                raise TooAmbiguous(index, parts[index])
            if reached not in numbers:
                numbers[reached] = len(found)
                found.append(reached)
            arcs.append(Arc(number, numbers[reached], word))
    return _with_free_steps(Wording.folded(arcs, endings))


def is_crowded(wording: Wording, most: int) -> bool:
    """Whether some words lead to more than `most` states, or there are too many to try."""
    walker, steps = Walker(wording.arcs), 0
    found, seen = [walker.start], {walker.start}
    for states in found:  # it grows as it is read
        for word in walker.words_from(states):
            reached = walker.step(states, word)
            steps += len(reached)
            if max(len(states), len(reached)) > most or steps > MOST_STEPS:
                return True
            if reached not in seen:
                seen.add(reached)
                found.append(reached)
    return False


def _some_words(wording: Wording) -> str:
    """The start of its longest phrase."""
    starts: dict[int, list[str]] = defaultdict(list)
    for source, target, word in sorted(wording.arcs):
        start = [*starts[source], *word.split()][:_SHOWN_WORDS]
        starts[target] = max(starts[target], start, key=len)
    longest = max(starts.values(), key=len)
    return " ".join(longest)


def meaning(wording: Wording, meant: Hashable) -> Wording:
    """The same phrases, which now all mean this."""
    return Wording(wording.arcs, dict.fromkeys(wording.endings, meant))


def _with_free_steps(wording: Wording) -> Wording:
    """An optional word repeats all the arcs that follow it. One free step does for them all."""
    leaving: dict[int, set[tuple[str, int]]] = defaultdict(set)
    for source, target, word in wording.arcs:
        leaving[source].add((word, target))
    sources_of: dict[tuple[str, int], list[int]] = defaultdict(list)
    for state, steps in leaving.items():
        if len(steps) > 1:
            sources_of[min(steps)].append(state)

    def shortened(state: int) -> Iterator[Arc]:
        steps, endings = set(leaving[state]), wording.endings
        later = {other for step in steps for other in sources_of[step] if other > state}
        for other in sorted(later, key=lambda other: (-len(leaving[other]), other)):
            ends_alike = other not in endings or endings.get(state, ()) == endings[other]
            if ends_alike and leaving[other] <= steps:
                steps -= leaving[other]
                yield Arc(state, other, "")
        yield from (Arc(state, target, word) for word, target in sorted(steps))

    arcs = tuple(arc for state in sorted(leaving) for arc in shortened(state))
    return Wording(arcs, wording.endings)
