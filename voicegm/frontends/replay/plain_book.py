"""Phrases and their meanings, with typed slips forgiven as version 1 forgave them."""

from collections.abc import Collection, Hashable, Iterable
from itertools import islice, product
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegm.language.text import normalise

M = TypeVar("M", bound=Hashable)

_LETTERS_PER_SLIP = 4  # a word of four letters may have one wrong, and a word of eight two
_MOST_READINGS = 64  # of one sentence, when several of its words could each be several others


class PlainBook(Generic[M]):
    def __init__(self, fillers: Collection[str]) -> None:
        self.phrases: dict[str, tuple[M, ...]] = {}
        self._fillers = fillers

    def add(self, meaning: M, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            if meaning not in (known := self.phrases.get(phrase, ())):
                self.phrases[phrase] = (*known, meaning)

    def overridden(self, extras: Iterable[tuple[M, Iterable[str]]]) -> "PlainBook[M]":
        """A copy in which these phrases have these meanings, and no others."""
        book: PlainBook[M] = PlainBook(self._fillers)
        for meaning, phrases in extras:
            book.add(meaning, phrases)
        book.phrases = self.phrases | book.phrases
        return book

    def understand(self, text: str) -> tuple[M, ...]:
        """Every meaning that fits: none when it is not understood, several when it is ambiguous."""
        if (phrase := normalise(text)) in self.phrases:
            return self.phrases[phrase]
        known = {word for phrase in self.phrases for word in phrase.split()}
        words = [word for word in phrase.split() if word in known or word not in self._fillers]
        readings = islice(product(*(_nearest(word, known) for word in words)), _MOST_READINGS)
        found = (self.phrases.get(" ".join(reading), ()) for reading in readings)
        return tuple(dict.fromkeys(meaning for meanings in found for meaning in meanings))


def _nearest(word: str, known: set[str]) -> list[str]:
    if word in known or any(letter.isdigit() for letter in word):
        return [word]
    slips = (len(word) + 1) // _LETTERS_PER_SLIP
    near = process.extract(word, sorted(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [
        candidate
        for candidate, distance, _ in near
        if distance == near[0][1] and distance * _LETTERS_PER_SLIP <= len(candidate)
    ]
