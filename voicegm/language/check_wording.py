"""What can be wrong with one entry's templates, beside the English entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from importlib import import_module
from string import Formatter
from typing import Any

from voicegm.language.pack import Pack
from voicegm.rules.calls import Message
from voicegm.rules.cards import Card

Fault = tuple[str, dict[str, object]]  # a problem's key, and its details

WRONG_TYPE: Fault = ("pack_wrong_type", {})
_PHRASE_FIELDS = ("words", "also", "brief")
_PLAIN_CASES = {"none", "yes", "no", "zero", "one", "two", "other"}
_SLOT = re.compile(r"\{([\w.]+)\}")
_GROUP = re.compile(r"\([^][()]*\)|\[[^][()]*\]")
_OUT_OF_PLACE = re.compile(r"[][(){}<>]")
_SHOWN = 60  # letters of a template


@dataclass(frozen=True)
class _Given:
    """What the English entry shows to be at hand."""

    slots: set[str]
    cases: dict[str, set[str]]  # for each `by`
    fields: set[str]  # of the event or the call, which English need not use


class WordingCheck:
    def __init__(self, english: Pack, pack: Pack) -> None:
        import_module("voicegm.rules.catalogue")  # so that every game's messages are known
        self._messages = Message.kinds()
        self._attributes = {n for kind in (Card, *self._messages.values()) for n in _names(kind)}
        self._terms = set(english.shared.get("terms", ()))
        self._styles = {
            style for part in ("lists", "counts") for style in pack.shared.get(part, ())
        }

    def faults(self, section: str, key: str, model: Any, entry: Any) -> Iterator[Fault]:
        kind: type | None = (
            self._messages.get(key) if section in ("events", "brief", "tips", "calls") else None
        )
        kind = Card if section == "cards" else kind
        given = _Given(set(), {}, _names(kind) if kind else set())
        _note(model, given)
        if isinstance(model, dict) and "words" in model:
            yield from self._phrases(model, entry, given)
        else:
            yield from self._sentence(entry, given, may_be_empty=_has_empty(model))

    def _sentence(self, entry: Any, given: _Given, may_be_empty: bool) -> Iterator[Fault]:
        match entry:
            case str() if entry.strip() or may_be_empty:
                yield from self._template(entry, given)
            case [_, *_]:
                for variant in entry:
                    yield from self._sentence(variant, given, may_be_empty)
            case {"by": str() as by, **cases}:
                yield from self._slot(by, given)
                yield from self._cases(by, set(map(str, cases)), given)
                for wording in cases.values():
                    yield from self._sentence(wording, given, may_be_empty)
            case _:
                yield WRONG_TYPE

    def _template(self, template: str, given: _Given) -> Iterator[Fault]:
        try:
            pieces = list(Formatter().parse(template))
        except ValueError:
            yield bad_template(template)
            return
        for _, slot, style, conversion in pieces:
            if slot == "" or conversion:
                yield bad_template(template)
            elif slot:
                yield from self._slot(slot, given)
                if style and style not in self._styles:
                    yield "pack_unknown_slot", {"slot": f"{{{slot}:{style}}}"}

    def _slot(self, slot: str, given: _Given) -> Iterator[Fault]:
        name, *attributes = slot.split(".")
        is_given = name in given.fields or name in {known.split(".")[0] for known in given.slots}
        if slot not in given.slots and not (is_given and self._attributes.issuperset(attributes)):
            yield "pack_unknown_slot", {"slot": f"{{{slot}}}"}

    def _cases(self, by: str, cases: set[str], given: _Given) -> Iterator[Fault]:
        english = given.cases.get(by, set())
        for case in sorted(cases - english - _PLAIN_CASES - self._terms):
            if not case.isdigit():
                yield "pack_unknown_slot", {"slot": f"{by} = {case}"}
        if "other" not in cases:
            needed = english or ({"yes", "no"} if cases & {"yes", "no"} else {"other"})
            for case in sorted(({"other"} if "other" in needed else needed) - cases):
                yield "pack_missing_case", {"case": case}

    def _phrases(self, model: Any, entry: Any, given: _Given) -> Iterator[Fault]:
        if not isinstance(entry, dict) or set(entry) - {*_PHRASE_FIELDS, *model}:
            yield WRONG_TYPE
            return
        for field in sorted(model.keys() - {"words", "also"}):
            if field not in entry:
                yield "pack_missing_case", {"case": field}
            elif field not in _PHRASE_FIELDS:
                yield from self._extra(model[field], entry[field], given)
        words, others = entry.get("words"), [entry.get(field, []) for field in _PHRASE_FIELDS[1:]]
        if not all(isinstance(templates, list) for templates in others):
            yield WRONG_TYPE
            return
        for template in (words, *(template for templates in others for template in templates)):
            if not isinstance(template, str) or not template.strip():
                yield WRONG_TYPE
            elif not _is_well_formed(template, is_spoken=template is words):
                yield bad_template(template)
            else:
                for slot in _SLOT.findall(template):
                    yield from self._slot(slot, given)

    def _extra(self, model: Any, entry: Any, given: _Given) -> Iterator[Fault]:
        """What an entry holds beside its phrases, such as a house rule's question and values."""
        if type(model) is not type(entry):
            yield WRONG_TYPE
        elif isinstance(model, dict):
            for case in {**model, **entry}:
                if case not in entry:
                    yield "pack_missing_case", {"case": case}
                elif case not in model:
                    yield "pack_unknown_slot", {"slot": case}
                else:
                    yield from self._extra(model[case], entry[case], given)
        elif isinstance(model, str):
            yield from self._sentence(entry, given, may_be_empty=not model)


def _is_well_formed(template: str, is_spoken: bool) -> bool:
    """The plainest words are also said aloud, so they can hold no choices."""
    rest, groups = _SLOT.sub("x", template), int(not is_spoken)
    while groups:
        rest, groups = _GROUP.subn("x", rest)
    return not _OUT_OF_PLACE.search(rest) and not (is_spoken and "|" in rest)


def bad_template(template: str) -> Fault:
    return "pack_bad_template", {"template": repr(template[:_SHOWN])}


def _note(model: Any, given: _Given) -> None:
    if isinstance(model, str):
        given.slots.update(re.findall(r"\{([\w.]+)[:}]", model))
    elif isinstance(model, list | dict):
        if isinstance(model, dict) and isinstance(by := model.get("by"), str):
            given.slots.add(by)
            given.cases.setdefault(by, set()).update(model.keys() - {"by"})
        for part in model.values() if isinstance(model, dict) else model:
            _note(part, given)


def _has_empty(model: Any) -> bool:
    if isinstance(model, list | dict):
        return any(map(_has_empty, model.values() if isinstance(model, dict) else model))
    return bool(model == "")


def _names(kind: Any) -> set[str]:
    """Its fields and its properties."""
    properties = {name for name in dir(kind) if isinstance(getattr(kind, name), property)}
    return properties | {field.name for field in fields(kind)}
