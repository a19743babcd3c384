"""The phrases of the moment, and what each means."""

from collections.abc import Collection, Hashable, Iterable
from copy import copy
from itertools import islice, product
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegm.language.text import normalise

M = TypeVar("M", bound=Hashable)

_LETTERS_PER_SLIP = 4  # a word of four letters may have one wrong, and a word of eight two
_MOST_READINGS = 64  # of one sentence, when several of its words could each be several others


class Phrasebook(Generic[M]):
    def __init__(self, fillers: Collection[str] = ()) -> None:
        self._fillers = fillers
        self._meanings: dict[str, tuple[M, ...]] = {}
        self._backup: Phrasebook[M] | None = None

    def add(self, meaning: M, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            if meaning not in (known := self._meanings.get(phrase, ())):
                self._meanings[phrase] = (*known, meaning)

    def overridden(self, extras: Iterable[tuple[M, Iterable[str]]]) -> "Phrasebook[M]":
        """A copy in which these phrases have these meanings, and no others."""
        book = copy(self)
        book._meanings = self._meanings | self._of(extras)._meanings
        return book

    def backed_by(self, extras: Iterable[tuple[M, Iterable[str]]]) -> "Phrasebook[M]":
        """A copy that tries these last, so that all else is understood as it was."""
        book = copy(self)
        book._backup = self._of(extras)
        return book

    def __contains__(self, phrase: str) -> bool:
        return phrase in self._meanings or (self._backup is not None and phrase in self._backup)

    @property
    def phrases(self) -> dict[str, tuple[M, ...]]:
        backup = self._backup.phrases if self._backup else {}
        return self._meanings | {p: found for p, found in backup.items() if p not in self._meanings}

    def understand(self, text: str) -> tuple[M, ...]:
        """Every meaning that fits: none when it is not understood, several when it is ambiguous."""
        phrase = normalise(text)
        if phrase in self._meanings:
            return self._meanings[phrase]
        if self._backup and phrase in self._backup._meanings:
            return self._backup._meanings[phrase]
        return self._mended(phrase) or (self._backup._mended(phrase) if self._backup else ())

    def _of(self, entries: Iterable[tuple[M, Iterable[str]]]) -> "Phrasebook[M]":
        book: Phrasebook[M] = Phrasebook(self._fillers)
        for meaning, phrases in entries:
            book.add(meaning, phrases)
        return book

    def _mended(self, phrase: str) -> tuple[M, ...]:
        """The meanings that it has without its fillers and slips."""
        known = {word for phrase in self._meanings for word in phrase.split()}
        words = [word for word in phrase.split() if word in known or word not in self._fillers]
        readings = islice(product(*(nearest(word, known) for word in words)), _MOST_READINGS)
        found = (self._meanings.get(" ".join(reading), ()) for reading in readings)
        return tuple(dict.fromkeys(meaning for meanings in found for meaning in meanings))


def nearest(word: str, known: set[str]) -> list[str]:
    """Mends a slip of the finger. A known word is never changed, so "red" cannot become "sad"."""
    if word in known or any(letter.isdigit() for letter in word):
        return [word]
    if unmarked := sorted(other for other in known if other.replace("'", "") == word):
        return unmarked  # "annas" is "anna's", however near to "anna" or "ann's" it is
    slips = (len(word) + 1) // _LETTERS_PER_SLIP
    near = process.extract(word, sorted(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [
        candidate
        for candidate, distance, _ in near
        if distance == near[0][1] and distance * _LETTERS_PER_SLIP <= len(candidate)
    ]
