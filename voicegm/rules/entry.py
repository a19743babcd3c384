"""How a game's folder presents itself to the catalogue."""

from dataclasses import dataclass
from typing import Any

from voicegm.rules.engine import Rules


@dataclass(frozen=True)
class Entry:
    place: int  # in the menu and in a tournament, the lowest first
    dealt: type[Rules[Any]]  # with the game master's cards
    real_cards: type[Rules[Any]] | None = None  # with the table's own deck
