"""Replacing the players' names in all that an export writes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicegm.language.text import normalise
from voicegm.storage.journal import Surroundings
from voicegm.table.stakes import Stakes
from voicegm.tools.expectations import Record


class Names:
    """With no `players`, nothing is replaced."""

    def __init__(self, players: Sequence[str], pattern: str) -> None:
        self._players = {name: pattern.format(number=n) for n, name in enumerate(players, 1)}
        self._words = {normalise(name): new for name, new in self._players.items()}
        longest_first = sorted(self._words, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")

    def player(self, name: str) -> str:
        return self._players.get(name, name)

    def words(self, words: str) -> str:
        if not self._words:
            return words
        return self._pattern.sub(lambda name: self._words[name[0]], normalise(words))

    def are_in(self, words: str) -> bool:
        return bool(self._words and self._pattern.search(normalise(words)))

    def label(self, label: Record) -> Record:
        changes = {"player": self.player, "phrase": self.words}
        named = {field: changes[field](label[field]) for field in changes if label.get(field)}
        calls = {"calls": list(map(self.label, label["calls"]))} if "calls" in label else {}
        return label | named | calls

    def stakes(self, stakes: Stakes) -> Stakes:
        calls = {(self.player(p), self.words(w)): stake for (p, w), stake in stakes.calls.items()}
        return replace(stakes, calls=calls)

    def surroundings(self, around: Surroundings) -> Surroundings:
        command = around.command
        return replace(around, command=command and (self.words(command[0]), command[1]))
