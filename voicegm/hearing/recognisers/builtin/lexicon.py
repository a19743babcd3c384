"""How words are said: from the dictionary, from their spelling, or from a recording."""

import itertools
import lzma
import re
import unicodedata
from bisect import bisect_left
from functools import cached_property
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voicegm.hearing.recognisers.builtin.phones import PHONES, Way, numbered
from voicegm.hearing.recognisers.spelling import count_out, sound_out

MOST_PHONES = 40  # in a word: no longer one can be said in a turn
_MOST_WAYS = 6
_SHORTEST_HALF = 3  # letters, of the two known words that an unknown one may be made of
_RUN = re.compile(r"[a-z]+(?:'[a-z]+)*|[0-9]+(?:(?:st|nd|rd|th)(?![a-z]))?")
_PLURAL_ENDS: dict[str, tuple[str, ...]]
_PLURAL_ENDS = dict.fromkeys(("S", "Z", "SH", "ZH", "CH", "JH"), ("IH", "Z"))
_PLURAL_ENDS |= dict.fromkeys(("P", "T", "K", "F", "TH"), ("S",))


class Lexicon:
    """The file's sorted lines are a word, its ways with commas between, and `*` if it is common."""

    def __init__(self, file: Path) -> None:
        self._lines = lzma.decompress(file.read_bytes()).decode().splitlines()
        self._taught: dict[str, Way] = {}

    def has(self, word: str) -> bool:
        return word in self._taught or bool(self._listed(word))

    def teach(self, word: str, heard: Way) -> None:
        if heard or self.ways(word):
            self._taught[word] = heard[:MOST_PHONES]

    def ways(self, word: str) -> list[Way]:
        """None for a word in another script that was never taught."""
        plain = unicodedata.normalize("NFKD", word.casefold()).encode("ascii", "ignore").decode()
        runs = _RUN.findall(plain[: 2 * MOST_PHONES])
        spelt = itertools.product(*map(self._known, runs))
        ways = [sum(parts, ())[:MOST_PHONES] for parts in itertools.islice(spelt, _MOST_WAYS)]
        return [way for way in dict.fromkeys([*ways, self._taught.get(word, ())]) if way]

    def sounding_like(self, heard: Way, count: int) -> dict[str, bool]:
        """The nearest words of the dictionary, and whether each is a common one."""
        wanted = "".join(map(chr, heard))
        nearest = process.extract(wanted, self._sounds, scorer=Levenshtein.distance, limit=count)
        lines = (self._lines[index] for _, _, index in nearest)
        return {line.partition("\t")[0]: line.endswith("*") for line in lines}

    @cached_property
    def _sounds(self) -> list[str]:
        """Each line's first way, with one character for each phone."""
        ways = (line.split("\t")[1].partition(",")[0].split() for line in self._lines)
        return ["".join(map(chr, numbered(way))) for way in ways]

    def _known(self, run: str) -> list[Way]:
        return self._listed(run) or self._guessed(run)

    def _listed(self, word: str) -> list[Way]:
        at = bisect_left(self._lines, f"{word}\t")
        entry = self._lines[at].split("\t") if at < len(self._lines) else [None]
        return [numbered(way.split()) for way in entry[1].split(",")] if entry[0] == word else []

    def _guessed(self, run: str) -> list[Way]:
        if run[0].isdigit():
            ways = [sum((self._known(word)[0] for word in words), ()) for words in count_out(run)]
            return ways if ways and not run.isdigit() else [*ways, numbered(sound_out(run))]
        if stems := self._listed(run.removesuffix("s").removesuffix("'")):
            return [way + numbered(_PLURAL_ENDS.get(PHONES[way[-1]], ("Z",))) for way in stems]
        if not re.search("[aeiouy]", run):  # initials
            return [sum((self._listed(letter)[0] for letter in run if letter != "'"), ())]
        cuts = range(_SHORTEST_HALF, len(run) - _SHORTEST_HALF + 1)
        halves = (
            (self._listed(run[:cut]), self._listed(run[cut:]))
            for cut in sorted(cuts, key=lambda cut: abs(2 * cut - len(run)))
        )
        joined = [first[0] + second[0] for first, second in halves if first and second]
        return [numbered(sound_out(run)), *joined[:2]]
