"""When two names are one player's, and how stored things follow a change of name."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

Renaming = Callable[[str], str | None]  # a name as it is now, or None for a forgotten player


@dataclass(frozen=True)
class NameChange:
    """What came of renaming or forgetting a player."""

    is_stored: bool
    unchanged_files: tuple[str, ...] = ()  # which may still hold the name


def name_key(name: str) -> str:
    """A name is the same in any letter case. Zoe and Zoë are two."""
    return unicodedata.normalize("NFC", name.casefold())


def is_same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def renaming(old: str, new: str | None) -> Renaming:
    return lambda name: new if is_same_name(name, old) else name
