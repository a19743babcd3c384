"""The plain phrases of the moment, and what each means."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

M = TypeVar("M", bound=Hashable)

Entries = Iterable[tuple[M, Iterable[str]]]  # meanings, each with its phrases


class Phrasebook(Generic[M]):
    def __init__(self, entries: Entries[M] = ()) -> None:
        self.phrases: dict[str, tuple[M, ...]] = {}
        for meaning, phrases in entries:
            self.add(meaning, phrases)

    def add(self, meaning: M, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            if meaning not in (known := self.phrases.get(phrase, ())):
                self.phrases[phrase] = (*known, meaning)

    def overridden(self, extras: Entries[M]) -> "Phrasebook[M]":
        """A copy in which these phrases have these meanings, and no others."""
        book = Phrasebook(extras)
        book.phrases = self.phrases | book.phrases
        return book

    def backed_by(self, extras: Entries[M]) -> "Phrasebook[M]":
        """A copy that has these too, wherever their phrases mean nothing yet."""
        book = Phrasebook(extras)
        book.phrases = self.phrases | book.phrases | self.phrases
        return book
