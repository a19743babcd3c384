"""The one matcher, for typed and spoken words: what a line means, if it was meant for the host."""

import re
from collections.abc import Callable, Collection, Hashable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegm.language.graphs import States, Walker
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.wordings import fillers_of, loose_words
from voicegm.table.wording import Wording

_DRAWN_OUT = re.compile(r"(\D)\1\1+")  # "yesss"
_ONCE_OR_TWICE = (r"\1", r"\1\1")
_QUESTION_MARK = re.compile(r"[?\uff1f\u061f]\W*$")
_LETTERS_PER_SLIP = 4  # a word of four letters may have one wrong, and a word of eight two
_PLAINLY_MEANT = 0.65  # of a longer line's words must be the game's own, for it to be an attempt
_SHORT = 2  # words: a line of no more is taken for an attempt, whatever they are


class Leeway(IntEnum):
    """How far a line may stray from a meaning's wording. Padding, such as "um", is always free."""

    NONE = 0  # for leaving, quitting and forgetting
    SLIPS = 1  # of the finger. For a play: a small word such as "is" can make it a question
    SMALL_WORDS = 2
    ASKING = 3  # for what only tells: "what's undo?" must not undo


class Matcher:
    """`plain` has the words of the plain phrases. A slip of the finger is mended only to those."""

    def __init__(self, pack: Pack, wording: Wording, plain: set[str]) -> None:
        self._wording = wording
        self._walker = _walker(wording)
        self._plain = plain
        fillers = map(normalise, pack.entry("language", "fillers"))
        self._padding = {*fillers, *fillers_of(pack), *loose_words(pack, "padding")}
        self._small = self._padding | {*loose_words(pack, "small_words")}
        self._asking = {*loose_words(pack, "asking_what")}
        self._ordinary = pack.everyday_words
        self._for_a_name = loose_words(pack, "for_a_name")
        self._known = self._small | wording.words
        numbers = enumerate(map(normalise, pack.entry("language", "numbers")), start=1)
        self._numbers = {str(n): word for n, word in numbers}
        self._unmarked = {word.replace("'", ""): word for word in sorted(self._known)}

    def read(self, phrase: str, leeway: Callable[[Hashable], Leeway]) -> list[Hashable]:
        """Its one meaning, or several where a slip could be mended in several ways."""
        words = phrase.split()
        said = [self._spellings(w) or self._mended(w) or [w, *self._for_a_name] for w in words]
        has_slips = not all(map(self._spellings, words))
        # A line of small words alone must be nearly a phrase, or most small talk would be one.
        is_small_talk = self._small.issuperset(spellings[0] for spellings in said)
        most_small = len(said) * 2 // 5 if is_small_talk else len(said)
        least = Leeway.SLIPS if has_slips else Leeway.NONE
        for tried, spare, most, needed in (
            (said, self._padding, len(said), least),
            ([word for word, _ in groupby(said)], self._padding, len(said), least),
            (said, self._small - self._asking, most_small, Leeway.SMALL_WORDS),
            (said, self._small, most_small, Leeway.ASKING),
        ):
            if found := [m for m in self._without(tried, spare, most) if leeway(m) >= needed]:
                return found if has_slips or None in found else _most_harmless(found, leeway)
        return []

    def is_table_talk(self, phrase: str) -> bool:
        """An ordinary sentence with few of the game's words. Gibberish is no sentence."""
        words = phrase.split()
        of_the_game = sum(word in self._plain and word not in self._small for word in words)
        is_sentence = len(words) > _SHORT and not self._known.isdisjoint(words)
        return is_sentence and of_the_game < _PLAINLY_MEANT * len(words)

    def _spellings(self, word: str) -> list[str]:
        """The known word that it is, however it is written."""
        if word in self._numbers:
            return [word, self._numbers[word]]
        if word in self._known:
            return [word]
        if word in self._unmarked:
            return [self._unmarked[word]]
        shortened = (_DRAWN_OUT.sub(times, word) for times in _ONCE_OR_TWICE)
        return [short for short in shortened if short in self._known][:1]

    def _mended(self, word: str) -> list[str]:
        """A word of the language is no slip for another: "none" is not "nine"."""
        return [] if word in self._ordinary else _nearest(word, self._plain)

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


def has_question_mark(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text))


def is_question(pack: Pack, text: str) -> bool:
    """With no mark, it must open as one and be about the speaker or the game."""
    first, *rest = normalise(text).split() or [""]
    is_asked = first in loose_words(pack, "question_words")
    return has_question_mark(text) or (
        is_asked and bool({*rest} & {*loose_words(pack, "question_topics")})
    )


def _most_harmless(found: list[Hashable], leeway: Callable[[Hashable], Leeway]) -> list[Hashable]:
    return [max(found, key=leeway)]


def _nearest(word: str, known: set[str]) -> list[str]:
    if any(letter.isdigit() for letter in word):
        return []
    slips = (len(word) + 1) // _LETTERS_PER_SLIP
    near = process.extract(word, sorted(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [
        candidate
        for candidate, distance, _ in near
        if distance == near[0][1] and distance * _LETTERS_PER_SLIP <= len(candidate)
    ]


@lru_cache(maxsize=4)
def _walker(wording: Wording) -> Walker:
    return Walker(wording.arcs)
