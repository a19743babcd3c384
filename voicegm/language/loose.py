"""Reading a line that is no exact phrase, and telling table talk from a failed attempt."""

from collections.abc import Callable, Collection, Hashable, Sequence

from voicegm.language.graphs import States, Walker
from voicegm.language.pack import Pack
from voicegm.language.phrasebook import nearest
from voicegm.language.text import normalise
from voicegm.language.wordings import fillers_of, loose_words
from voicegm.table.wording import Wording

_SHORT = 2  # words: a line of no more is taken for an attempt, whatever they are


class LooseReader:
    """`plain` has the words of the plain phrases. A slip of the finger is mended only to those."""

    def __init__(self, pack: Pack, wording: Wording, plain: set[str]) -> None:
        self._wording = wording
        self._walker = Walker(wording.arcs)
        self._plain = plain
        fillers = map(normalise, pack.entry("language", "fillers"))
        self._padding = {*fillers, *fillers_of(pack), *loose_words(pack, "padding")}
        self._small = self._padding | {*loose_words(pack, "small_words")}
        self._known = self._small | wording.words
        self._unmarked = {word.replace("'", ""): word for word in sorted(self._known)}

    def read(self, phrase: str, is_harmless: Callable[[Hashable], bool]) -> list[Hashable]:
        """A small word such as "is" can turn a play into a question, so a play must have none."""
        words = [self._spellings(word) for word in phrase.split()]
        if found := self._without(words, self._padding):
            return found
        if self._small.issuperset(spellings[0] for spellings in words):
            return []
        return list(filter(is_harmless, self._without(words, self._small)))

    def is_table_talk(self, phrase: str) -> bool:
        """A sentence about something else: ordinary words, among which some are not the game's."""
        words = phrase.split()
        strange = [word for word in words if word not in self._known and word not in self._unmarked]
        return len(words) > _SHORT and 0 < len(strange) < len(words)

    def _spellings(self, word: str) -> list[str]:
        if word in self._known:
            return [word]
        if word in self._unmarked:
            return [self._unmarked[word]]
        return nearest(word, self._plain) or [word]

    def _without(self, words: Sequence[list[str]], spare: Collection[str]) -> list[Hashable]:
        """The meanings that it has with the fewest of the `spare` words left out."""
        left_out: dict[States, int] = {self._walker.start: 0}
        for spellings in words:
            ways = [(n + 1, states) for states, n in left_out.items() if spellings[0] in spare]
            ways += [(n, self._walker.step(s, w)) for s, n in left_out.items() for w in spellings]
            ways.sort(key=lambda way: -way[0])
            left_out = {states: n for n, states in ways if states}
        endings = self._wording.endings
        ends = sorted((n, s) for states, n in left_out.items() for s in states if s in endings)
        return list(dict.fromkeys(endings[state] for n, state in ends if n == ends[0][0]))
