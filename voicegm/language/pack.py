"""Loading one language's folder."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from voicegm.bundled import GRAMMARS
from voicegm.language.phrase_counts import MOST_PHRASES, Entry, entries_of, largest_if_too_many
from voicegm.language.text import folded_letters, normalise, without_marks
from voicegm.table.problem import Problem, UsageProblem
from voicegm.text_files import read_text

DEFAULT_LANGUAGE = "en"
PACK_VERSION = 3
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652])+")
_POINTED_SECTIONS = (
    *("terms", "keywords", "calls", "cards"),
    *("nicknames", "own_calls", "house_rules", "language"),
)
_EVERYDAY_SECTIONS = (
    *("everyday", "everyday_terms", "everyday_cards", "everyday_rules"),
    *("around", "parts", "loose_words"),
)
_CASES = {"0": "zero", "1": "one", "2": "two"}

Sections = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Pack:
    code: str
    shared: Sections  # the sections of every file at the top of the folder
    games: Mapping[str, Sections]

    @property
    def borrows_its_short_forms(self) -> bool:
        """Version 1 has none of its own, so they may be in another language."""
        return bool(self.entry("language", "version") == 1)

    def entry(self, section: str, key: str, game: str | None = None) -> Any:
        """A game's own wording comes before the shared one."""
        for table in (self.games.get(game or "", {}), self.shared):
            if key in table.get(section, {}):
                return table[section][key]
        raise Problem("pack_lacks", language=self.code, entry=f"{section}.{key}")

    def has(self, section: str, key: str, game: str | None = None) -> bool:
        return any(
            key in table.get(section, {}) for table in (self.games.get(game or "", {}), self.shared)
        )

    def written(self, text: str) -> str:
        """Without the vowel points that only the speech engine needs."""
        return without_marks(text) if self.entry("language", "marks_are_for_speech") else text

    def spoken(self, text: str) -> str | None:
        """Words that come from elsewhere, with the vowel points that the pack gives them."""
        if not self.entry("language", "marks_are_for_speech"):
            return None
        numbers = self.shared["counts"].get("number", {})  # an engine may have no words for digits
        text = re.sub(r"\d+", lambda digits: _in_words(digits[0], numbers), text)
        return _WORD.sub(lambda word: self._pointed.get(word[0], word[0]), text)

    @property
    def sayable_text(self) -> str:
        """All the entries that hold words which a player may say."""
        return self._text_of((*_POINTED_SECTIONS, *_EVERYDAY_SECTIONS))

    @cached_property
    def everyday_words(self) -> frozenset[str]:
        return frozenset(normalise(self._text_of(("keywords", *_EVERYDAY_SECTIONS))).split())

    def _text_of(self, sections: Iterable[str]) -> str:
        parts = (self.shared, *self.games.values())
        tables = [part.get(name, {}) for name in sections for part in parts]
        return json.dumps(tables, ensure_ascii=False)

    @cached_property
    def _pointed(self) -> dict[str, str]:
        words = _WORD.findall(self._text_of(_POINTED_SECTIONS))
        return {
            without_marks(word): word for word in reversed(words) if word != without_marks(word)
        }

    def alphabetical(self, name: str) -> tuple[tuple[int, int], ...]:
        """A sort key. Letters that the alphabet lacks come after it, and digits before."""
        alphabet = "".join(self.shared["letters"])
        same = str.maketrans(dict(self.entry("language", "same_letters")))
        # An alphabet may have letters of its own that are otherwise folded, as Danish has "ø".
        own = f"([{re.escape(alphabet)}]+)"
        parts = re.split(own, unicodedata.normalize("NFC", name.casefold()).translate(same))
        folded = (part if index % 2 else folded_letters(part) for index, part in enumerate(parts))
        return tuple(
            (1, alphabet.index(letter))
            if letter in alphabet
            else (2 * letter.isalpha(), ord(letter))
            for letter in " ".join("".join(folded).translate(same).split()).strip("' ")
        )


def _in_words(digits: str, numbers: Sections) -> str:
    if str(int(digits[:9])) == digits and (words := numbers.get(_CASES.get(digits, digits))):
        return f" {words} "
    return " ".join(numbers.get(_CASES.get(digit, digit), digit) for digit in digits)


def languages() -> list[str]:
    return sorted(file.parent.name for file in GRAMMARS.glob("*/language.toml"))


def pack_folder(code: str) -> Path:
    if code.lower() not in languages():
        raise UsageProblem("no_such_language", language=code, known=tuple(languages()))
    return GRAMMARS / code.lower()


@cache
def load_language(code: str) -> Pack:
    """A game that the pack has no file for is played in English."""
    pack = load_pack(pack_folder(code))
    english = GRAMMARS / DEFAULT_LANGUAGE / "games"
    lacking = {
        file.stem: _read(file) for file in _toml_files(english) if file.stem not in pack.games
    }
    return replace(pack, games={**pack.games, **lacking})


def load_pack(folder: Path) -> Pack:
    """An older pack borrows the entries that came after its version."""
    pack = _as_written(folder)
    if entry := largest_if_too_many((pack.shared, *pack.games.values())):
        file, line = _place_of(entry, folder)
        name = f"{entry.section}.{entry.key}"
        raise Problem("pack_many_phrases", file=str(file), line=line, entry=name, most=MOST_PHRASES)
    version = pack.entry("language", "version")
    if version not in range(1, PACK_VERSION + 1):
        raise Problem("newer_file", file=str(folder / "language.toml"))
    if version == PACK_VERSION:
        return pack
    lender, own = _lender(pack), entries_of_version(version)
    games = {
        game: _with_later_entries(pack.games.get(game, {}), sections, own["games"].get(game, {}))
        for game, sections in lender.games.items()
        if game in pack.games or game not in own["games"]
    }
    shared = _with_later_entries(pack.shared, lender.shared, own["shared"])
    return Pack(pack.code, shared, {**pack.games, **games})


def _place_of(entry: Entry, folder: Path) -> tuple[Path, int]:
    """The line that has the template, or else its key: escapes may hide the template."""
    files = [*_toml_files(folder), *_toml_files(folder / "games"), *_toml_files(GRAMMARS)]
    file = next(file for file in files if entry in entries_of(_read(file)))
    lines = read_text(file).split("\n")
    found = (n for sign in (entry.template, entry.key) for n, x in enumerate(lines, 1) if sign in x)
    return file, next(found, 1)


def entries_of_version(version: int) -> Sections:
    """For `shared` and each of the `games`: the keys of each section, with spaces between."""
    return _read(GRAMMARS / "versions" / f"{int(version)}.toml")


def _lender(pack: Pack) -> Pack:
    """The current pack of the same language, or else the English one."""
    for code in languages():
        with suppress(Problem):  # somebody else's broken pack is no reason to stop
            other = _as_written(GRAMMARS / code)
            about = other.entry("language", "name"), other.entry("language", "version")
            if about == (pack.shared["language"].get("name"), PACK_VERSION):
                return other
    return _as_written(GRAMMARS / DEFAULT_LANGUAGE)


def _with_later_entries(own: Sections, lender: Sections, old_keys: Sections) -> Sections:
    sections = dict(own)
    for section, entries in lender.items():
        if section != "letters":
            old = old_keys.get(section, "").split()
            later = {key: entry for key, entry in entries.items() if key not in old}
            sections[section] = later | own.get(section, {})
    return sections


def _as_written(folder: Path) -> Pack:
    shared: dict[str, Any] = {}
    for file in (*_toml_files(GRAMMARS), *_toml_files(folder)):  # first, what needs no translating
        for section, entries in _read(file).items():
            shared[section] = shared.get(section, {}) | entries
    games = {file.stem: _read(file) for file in _toml_files(folder / "games")}
    return Pack(folder.name, shared, games)


def _toml_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.toml") if not file.name.startswith("."))


def _read(file: Path) -> Sections:
    try:
        return tomllib.loads(read_text(file))
    except (OSError, ValueError) as fault:
        raise Problem("broken_pack", file=str(file), cause=str(fault)) from fault
