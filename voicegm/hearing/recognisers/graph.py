"""Folds a list of phrases into the smallest word graph that allows just those phrases."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

START, FINAL = 0, 1  # states

_Trie = dict[str, "_Trie"]
_END = ""  # in a trie: a phrase may stop here


class Arc(NamedTuple):
    source: int
    target: int
    word: str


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
