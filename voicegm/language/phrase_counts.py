"""How many plain phrases a pack allows. A game lists them all, so there must not be too many."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

MOST_PHRASES = 20_000  # with each call counted for one card or player: Hebrew has a quarter of it

_SIGN = re.compile(r"\\.|\{[\w.]+\}|[][()|;]")
_SLOTS_FILLED_FROM = {"terms": ("colour", "face", "side", "missing"), "cards": ("card", "place")}


class Entry(NamedTuple):
    section: str
    key: str
    template: str


def largest_if_too_many(tables: Iterable[Mapping[str, Any]]) -> Entry | None:
    """The template with the most phrases. Each slot counts as the entry that has the most."""
    entries = [entry for table in tables for entry in entries_of(table)]
    slots: dict[str, int] = {}
    for section, names in _SLOTS_FILLED_FROM.items():
        totals = Counter[str]()
        for entry in entries:
            if entry.section == section:
                totals[entry.key] += _count(entry.template, slots)
        slots |= dict.fromkeys(names, max(totals.values(), default=1))
        if sum(totals.values()) > MOST_PHRASES:  # or the calls that use it would get the blame
            entries = [entry for entry in entries if entry.section == section]
            break
    counts = {entry: _count(entry.template, slots) for entry in entries}
    return max(counts, key=counts.__getitem__) if sum(counts.values()) > MOST_PHRASES else None


def entries_of(table: Mapping[str, Any]) -> Iterator[Entry]:
    """Whatever is of the wrong type is left to the doctor."""
    for section, entries in table.items():
        for key, entry in entries.items() if isinstance(entries, dict) else ():
            lists = [entry] if (section, key) == ("nicknames", "introductions") else []
            if isinstance(entry, dict) and "words" in entry:
                lists = [[entry["words"]], entry.get("also"), entry.get("brief")]
            for templates in lists:
                if isinstance(templates, list):
                    yield from (Entry(section, key, t) for t in templates if isinstance(t, str))


@dataclass
class _Group:
    earlier: int = 0  # phrases of its choices before the present one
    present: int = 1
    in_any_order: int = 1  # parts of the present choice


def _count(template: str, slots: Mapping[str, int]) -> int:
    """Without hassil's parser, which takes 0.1 s to load, and so would delay the first sentence."""
    groups = [_Group()]
    for sign in _SIGN.findall(template):
        group = groups[-1]
        if sign in "([":
            groups.append(_Group())
        elif sign in ")]" and len(groups) > 1:
            groups.pop()
            groups[-1].present *= group.earlier + group.present + (sign == "]")
        elif sign == "|":
            groups[-1] = _Group(group.earlier + group.present)
        elif sign == ";":
            group.in_any_order += 1
            group.present *= group.in_any_order
        else:
            group.present *= slots.get(sign.strip("{}").split(".")[-1], 1)
    return groups[0].earlier + groups[0].present
