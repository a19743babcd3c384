"""Comparing a language pack with the English one, entry by entry."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voicegm.bundled import GRAMMARS
from voicegm.language.check_everyday import SECTIONS, EverydayCheck
from voicegm.language.check_wording import WordingCheck
from voicegm.language.pack import (
    DEFAULT_LANGUAGE,
    PACK_VERSION,
    Pack,
    Sections,
    entries_of_version,
    load_pack,
)
from voicegm.table.problem import Problem

# These sections hold no templates. Any other is taken to, wherever the English entry is text.
_DATA = (
    *("language", "letters", "lists", "nicknames", "own_calls"),
    *("taught", "keys", "signals", "screen", "loose_words"),
)
_OWN_KEYS = ("letters", "parts")  # sections whose keys differ between languages
_MAY_GROW = ("counts", "lists", "signals")  # a language may need more ways to count and to join
_FIXED_LENGTH = ("lists.", "language.numbers")  # read by position


def check_pack(folder: Path) -> list[Problem]:
    """All that is wrong with it, or else the first thing that keeps it from loading."""
    try:
        english, pack = load_pack(GRAMMARS / DEFAULT_LANGUAGE), load_pack(folder)
    except Problem as problem:
        return [problem]
    except (TypeError, AttributeError, RecursionError) as fault:  # an entry outside any section
        return [Problem("broken_pack", file=str(folder), cause=str(fault))]
    found = _Comparison(english, pack).problems()
    return list({(problem.key, str(problem.details)): problem for problem in found}.values())


class _Comparison:
    def __init__(self, english: Pack, pack: Pack) -> None:
        self._english = english
        self._pack = pack
        self._wording = WordingCheck(english, pack)
        self._everyday = EverydayCheck(pack)
        version = pack.entry("language", "version")
        self._old_keys = entries_of_version(version)["shared"] if version < PACK_VERSION else {}

    def problems(self) -> Iterator[Problem]:
        english, pack = self._english, self._pack
        yield from self._sections("", english.shared, pack.shared, {})
        for game in sorted({*english.games, *pack.games}):
            file = f"games/{game}.toml"
            if game not in pack.games:
                yield self._problem("pack_lacks", file)
            elif game not in english.games:
                yield self._problem("pack_unknown_entry", file)
            else:
                model, own = english.games[game], pack.games[game]
                yield from self._sections(f"{file}: ", model, own, english.shared)

    def _sections(
        self, place: str, model: Sections, own: Sections, shared: Sections
    ) -> Iterator[Problem]:
        """A game's file may also reword any entry that is `shared`."""
        for section in {**model, **own}:
            name, entries = f"{place}{section}", own.get(section, {})
            known = {**shared.get(section, {}), **model.get(section, {})}
            if not isinstance(entries, dict):
                yield self._problem("pack_wrong_type", name)
            elif section not in model and section not in shared:
                yield self._problem("pack_unknown_entry", name)
            elif section in _OWN_KEYS or not known:
                is_sound = all(isinstance(value, str) and value for value in entries.values())
                if not is_sound or (known and not entries):
                    yield self._problem("pack_wrong_type", name)
                elif section == "parts":
                    for key, template in entries.items():
                        for fault, details in self._everyday.faults_of_part(template):
                            yield self._problem(fault, f"{name}.{key}", **details)
            else:
                for key in model.get(section, {}):
                    if key not in entries:
                        yield self._problem("pack_lacks", f"{name}.{key}")
                for key, entry in entries.items():
                    yield from self._entry(f"{name}.{key}", section, key, known, entry)

    def _entry(
        self, name: str, section: str, key: str, known: Sections, entry: Any
    ) -> Iterator[Problem]:
        if key not in known and section not in _MAY_GROW:
            if key not in self._old_keys.get(section, "").split():  # else it is just no longer used
                yield self._problem("pack_unknown_entry", name)
            return
        model = known.get(key, next(iter(known.values())))
        if section in SECTIONS:
            for fault, details in self._everyday.faults(section, key, model, entry):
                yield self._problem(fault, name, **details)
        elif section not in _DATA and _holds_text(model):
            for fault, details in self._wording.faults(section, key, model, entry):
                yield self._problem(fault, name, **details)
        elif not _same_form(model, entry) or (
            f"{section}.{key}".startswith(_FIXED_LENGTH) and len(entry) != len(model)
        ):
            yield self._problem("pack_wrong_type", name)

    def _problem(self, key: str, entry: str, **details: object) -> Problem:
        return Problem(key, language=self._pack.code, entry=entry, **details)


def _holds_text(model: Any) -> bool:
    if isinstance(model, list):
        return bool(model) and _holds_text(model[0])
    return isinstance(model, str) or (isinstance(model, dict) and bool({"by", "words"} & {*model}))


def _same_form(model: Any, entry: Any) -> bool:
    if type(model) is not type(entry):
        return False
    if isinstance(model, list) and model:
        return all(_same_form(model[0], item) for item in entry)
    if isinstance(model, dict):
        return all(_same_form(next(iter(model.values()), ""), item) for item in entry.values())
    return True
