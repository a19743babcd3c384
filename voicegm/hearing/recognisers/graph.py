"""Word graphs, in the forms that PocketSphinx and Vosk can take."""

from collections.abc import Iterable, Sequence

from voicegm.table.wording import Arc, Wording

START, FINAL = 0, 1  # states

_Trie = dict[str, "_Trie"]
_END = ""  # in a trie: a phrase may stop here


def word_graph(phrases: Iterable[Sequence[str]]) -> list[Arc]:
    """Shared beginnings and shared endings are each stored once. Every arc has a word."""
    trie: _Trie = {}
    for words in phrases:
        node = trie
        for word in [*words, _END]:
            node = node.setdefault(word, {})
    states: dict[tuple[tuple[str, int], ...], int] = {}

    def exits(node: _Trie) -> tuple[tuple[str, int], ...]:
        found = []
        for word, rest in sorted(node.items()):
            if _END in rest:
                found.append((word, FINAL))
            if onward := exits(rest):
                found.append((word, states.setdefault(onward, FINAL + 1 + len(states))))
        return tuple(found)

    states[exits(trie)] = START
    return [Arc(source, target, word) for key, source in states.items() for word, target in key]


def as_word_graph(wording: Wording) -> list[Arc]:
    """In the form of `word_graph`: with no free steps, and one final state."""
    onward: dict[int, list[Arc]] = {}
    ends = set(wording.endings)
    for arc in sorted(wording.arcs, reverse=True):
        onward.setdefault(arc.source, []).extend([arc] if arc.word else onward.get(arc.target, []))
        if not arc.word and arc.target in ends:
            ends.add(arc.source)
    graph = {
        Arc(source and source + FINAL, target, arc.word)
        for source in {0, *(arc.target for arc in wording.arcs if arc.word)}
        for arc in onward.get(source, [])
        for target in [FINAL] * (arc.target in ends) + [arc.target + FINAL] * (arc.target in onward)
    }
    return sorted(graph)


def sample_phrases(wording: Wording) -> list[str]:
    """Short phrases that between them hold every word and reach every ending."""
    arcs = sorted(wording.arcs)
    before: dict[int, tuple[str, ...]] = {0: ()}
    after: dict[int, tuple[str, ...]] = dict.fromkeys(wording.endings, ())
    for source, target, word in arcs:
        way = (*before[source], *word.split())
        before[target] = min(before.get(target, way), way, key=len)
    for source, target, word in reversed(arcs):
        way = (*word.split(), *after[target])
        after[source] = min(after.get(source, way), way, key=len)
    pairs = {(before[arc.source][-1:], arc.word): arc for arc in reversed(arcs) if arc.word}
    ways = [(*before[source], word, *after[target]) for source, target, word in pairs.values()]
    return sorted({" ".join(way) for way in (*ways, *map(before.__getitem__, wording.endings))})
