"""What was listened for at one moment, as a recording stores it.

Its grammar is large and recurs, so it has a file of its own. Meanings are stored as numbers:
hearing needs to know only which phrases mean the same, and which leave a choice.
"""

import gzip
import zlib
from collections.abc import Hashable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self, get_type_hints

import msgspec

from voicegm.storage.files import plain, reading, typed
from voicegm.table.listening import Listening
from voicegm.table.stakes import Stake, Stakes
from voicegm.table.wording import Arc, Wording

_LARGEST_GRAMMAR = 64_000_000  # bytes, unpacked: a turn of Domino has under a million
_STORED_APART = ("phrases", "wording", "stakes")
_TYPES = get_type_hints(Listening)
_PLAIN_FIELDS = [f.name for f in fields(Listening) if f.compare and f.name not in _STORED_APART]

_Meaning = tuple[int, ...] | None  # None is a remark


class StakesRecord(msgspec.Struct, frozen=True):
    calls: tuple[tuple[str, str, Stake], ...]  # each with its player and its phrase
    others: dict[str, Any] = msgspec.field(name="with")  # the other fields of `Stakes`

    @classmethod
    def of(cls, stakes: Stakes) -> Self:
        others = plain(replace(stakes, calls={}))
        del others["calls"]
        return cls(tuple((*pair, stake) for pair, stake in stakes.calls.items()), others)

    def stakes(self) -> Stakes:
        calls = {(player, phrase): stake for player, phrase, stake in self.calls}
        return replace(typed(self.others, Stakes), calls=calls)


class ListeningLine(msgspec.Struct, frozen=True):
    asked: dict[str, Any]  # the plain fields of `Listening`
    stakes: StakesRecord
    grammar: str  # its file, from the recording's folder

    @classmethod
    def of(cls, listening: Listening, grammar: str) -> Self:
        asked = {name: plain(getattr(listening, name)) for name in _PLAIN_FIELDS}
        return cls(asked, StakesRecord.of(listening.stakes), grammar)

    def listening(self) -> Listening:
        """Without its grammar."""
        known = (name for name in _PLAIN_FIELDS if name in self.asked)
        asked = {name: typed(self.asked[name], _TYPES[name]) for name in known}
        return Listening(**asked, stakes=self.stakes.stakes())


@dataclass(frozen=True)
class StoredListening:
    """A `ListeningLine` that has been checked."""

    without_grammar: Listening
    grammar: Path

    def whole(self) -> Listening:
        with reading(self.grammar), gzip.open(self.grammar) as file:
            try:
                grammar = msgspec.json.decode(file.read(_LARGEST_GRAMMAR), type=_Grammar)
            except (EOFError, gzip.BadGzipFile, zlib.error) as fault:
                raise ValueError(fault) from fault
        wording = None
        if grammar.arcs is not None:
            arcs = tuple(Arc(*arc) for arc in grammar.arcs)
            wording = Wording(arcs, grammar.endings, grammar.fillers)
        return replace(self.without_grammar, phrases=grammar.phrases, wording=wording)


class _Grammar(msgspec.Struct):
    phrases: dict[str, _Meaning]
    arcs: tuple[tuple[int, int, str], ...] | None = None
    endings: dict[int, _Meaning] = {}
    fillers: tuple[str, ...] = ()


def packed_grammar(listening: Listening) -> bytes:
    numbers: dict[Hashable, int] = {}

    def numbered(meaning: Hashable) -> _Meaning:
        if meaning is None:
            return None
        choices = meaning if isinstance(meaning, tuple) else (meaning,)
        return tuple(numbers.setdefault(choice, len(numbers)) for choice in choices)

    grammar = _Grammar({words: numbered(meant) for words, meant in listening.phrases.items()})
    if wording := listening.wording:
        grammar.arcs, grammar.fillers = wording.arcs, wording.fillers
        grammar.endings = {state: numbered(meant) for state, meant in wording.endings.items()}
    return gzip.compress(msgspec.json.encode(grammar), compresslevel=1, mtime=0)
