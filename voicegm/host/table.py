"""Who sits at the table, at what pace they play, and how far they have come."""

from dataclasses import dataclass
from typing import Literal

from voicegm.rules.house import JokerEffects
from voicegm.rules.match import Match


@dataclass(frozen=True)
class Pace:
    """The house rules about time, which the games themselves know nothing of."""

    start: Literal["tone"] = "tone"
    call_window: float = 2.0  # seconds that a race stays open after the reading or the tone
    answer_window: float = 6.0  # seconds to answer, for a player who has the floor


@dataclass(frozen=True)
class Table:
    players: tuple[str, ...]  # nicknames, clockwise
    language: str
    pace: Pace = Pace()


@dataclass(frozen=True)
class Progress:
    """All that it takes to carry on."""

    table: Table
    match: Match


@dataclass(frozen=True)
class Settings:
    """What is remembered from one evening to the next."""

    real_jokers: JokerEffects | None = None  # how the jokers of the table's own deck act
