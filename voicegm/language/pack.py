"""Loading one language's folder."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from voicegm.bundled import GRAMMARS
from voicegm.language.text import normalise
from voicegm.problem import Problem, UsageProblem

DEFAULT_LANGUAGE = "en"
PACK_VERSION = 1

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

    def alphabetical(self, name: str) -> tuple[tuple[int, int], ...]:
        """A sort key. Letters that the alphabet lacks come after it, and digits before."""
        alphabet = "".join(self.shared["letters"])
        return tuple(
            (1, alphabet.index(letter))
            if letter in alphabet
            else (2 * letter.isalpha(), ord(letter))
            for letter in normalise(name)
        )


def languages() -> list[str]:
    return sorted(file.parent.name for file in GRAMMARS.glob("*/language.toml"))


@cache
def load_language(code: str) -> Pack:
    if code.lower() not in languages():
        raise UsageProblem("no_such_language", language=code, known=tuple(languages()))
    return load_pack(GRAMMARS / code.lower())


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
