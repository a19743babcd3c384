"""Reading a line that is no exact phrase, and telling table talk from a failed attempt."""

import re
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from itertools import groupby

from voicegm.language.graphs import States, Walker
from voicegm.language.pack import Pack
from voicegm.language.phrasebook import nearest
from voicegm.language.text import normalise
from voicegm.language.wordings import fillers_of, loose_words
from voicegm.table.wording import Wording

_DRAWN_OUT = re.compile(r"(\D)\1\1+")  # "yesss"
_ONCE_OR_TWICE = (r"\1", r"\1\1")
_PLAINLY_MEANT = 0.65  # of a longer line's words must be the game's own, for it to be an attempt
_SHORT = 2  # words: a line of no more is taken for an attempt, whatever they are


class LooseReader:
    """`plain` has the words of the plain phrases. A slip of the finger is mended only to those."""

    def __init__(self, pack: Pack, wording: Wording, plain: set[str]) -> None:
        self._wording = wording
        self._walker = _walker(wording)
        self._plain = plain
        fillers = map(normalise, pack.entry("language", "fillers"))
        self._padding = {*fillers, *fillers_of(pack), *loose_words(pack, "padding")}
        self._small = self._padding | {*loose_words(pack, "small_words")}
        self._known = self._small | wording.words
        self._unmarked = {word.replace("'", ""): word for word in sorted(self._known)}

    def read(self, phrase: str, is_harmless: Callable[[Hashable], bool]) -> list[Hashable]:
        """A small word such as "is" can turn a play into a question, so a play must have none."""
        said = [self._spellings(word) for word in phrase.split()]
        unrepeated = [word for word, _ in groupby(said)]
        for words in (said, unrepeated):
            if found := self._without(words, self._padding, len(words)):
                return found
        # A line of small words alone must be nearly a phrase, or most small talk would be one.
        is_small_talk = self._small.issuperset(spellings[0] for spellings in said)
        most = len(said) * 2 // 5 if is_small_talk else len(said)
        return list(filter(is_harmless, self._without(said, self._small, most)))

    def is_table_talk(self, phrase: str) -> bool:
        """An ordinary sentence with few of the game's words. Gibberish is no sentence."""
        words = phrase.split()
        of_the_game = sum(word in self._plain and word not in self._small for word in words)
        is_sentence = len(words) > _SHORT and not self._known.isdisjoint(words)
        return is_sentence and of_the_game < _PLAINLY_MEANT * len(words)

    def _spellings(self, word: str) -> list[str]:
        if word in self._known:
            return [word]
        if word in self._unmarked:
            return [self._unmarked[word]]
        if shortened := [
            w for w in (_DRAWN_OUT.sub(n, word) for n in _ONCE_OR_TWICE) if w in self._known
        ]:
            return shortened[:1]
        return nearest(word, self._plain) or [word]

    def _without(
        self, words: Sequence[list[str]], spare: Collection[str], most: int
    ) -> list[Hashable]:
        """The meanings that it has with the fewest of the `spare` words left out."""
        left_out: dict[States, int] = {self._walker.start: 0}
        for spellings in words:
            ways = [(n + 1, states) for states, n in left_out.items() if spellings[0] in spare]
            ways += [(n, self._walker.step(s, w)) for s, n in left_out.items() for w in spellings]
            ways.sort(key=lambda way: -way[0])
            left_out = {states: n for n, states in ways if states and n <= most}
        endings = self._wording.endings
        ends = sorted((n, s) for states, n in left_out.items() for s in states if s in endings)
        return list(dict.fromkeys(endings[state] for n, state in ends if n == ends[0][0]))


@lru_cache(maxsize=4)
def _walker(wording: Wording) -> Walker:
    return Walker(wording.arcs)
