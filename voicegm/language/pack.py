"""Loading one language's folder."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from voicegm.bundled import GRAMMARS
from voicegm.language.text import normalise, without_marks
from voicegm.table.problem import Problem, UsageProblem

DEFAULT_LANGUAGE = "en"
PACK_VERSION = 1
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652])+")
_CASES = {"0": "zero", "1": "one", "2": "two"}

Table = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Pack:
    code: str
    shared: Table  # the sections of every file at the top of the folder
    games: Mapping[str, Table]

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

    @cached_property
    def _pointed(self) -> dict[str, str]:
        sections = ("terms", "keywords", "calls", "cards", "nicknames", "house_rules", "language")
        tables = (
            part.get(name, {}) for name in sections for part in (self.shared, *self.games.values())
        )
        words = (
            word
            for table in tables
            for word in _WORD.findall(json.dumps(table, ensure_ascii=False))
        )
        return {
            without_marks(word): word
            for word in reversed(list(words))
            if word != without_marks(word)
        }

    def alphabetical(self, name: str) -> tuple[tuple[int, int], ...]:
        """A sort key. Letters that the alphabet lacks come after it, and digits before."""
        alphabet = "".join(self.shared["letters"])
        same = str.maketrans(dict(self.entry("language", "same_letters")))
        return tuple(
            (1, alphabet.index(letter))
            if letter in alphabet
            else (2 * letter.isalpha(), ord(letter))
            for letter in normalise(name).translate(same)
        )


def _in_words(digits: str, numbers: Table) -> str:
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
    return load_pack(pack_folder(code))


def load_pack(folder: Path) -> Pack:
    shared: dict[str, Any] = {}
    for file in (*_toml_files(GRAMMARS), *_toml_files(folder)):  # first, what needs no translating
        for section, entries in _read(file).items():
            shared[section] = shared.get(section, {}) | entries
    games = {file.stem: _read(file) for file in _toml_files(folder / "games")}
    pack = Pack(folder.name, shared, games)
    if pack.entry("language", "version") != PACK_VERSION:
        raise Problem("newer_file", file=str(folder / "language.toml"))
    return pack


def _toml_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.toml") if not file.name.startswith("."))


def _read(file: Path) -> Table:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as fault:
        raise Problem("broken_pack", file=str(file), cause=str(fault)) from fault
