"""Who sits at the table, at what pace they play, and how far they have come."""

from dataclasses import dataclass, replace
from typing import Literal

from voicegm.computer.skill import Level
from voicegm.rules.house import JokerEffects
from voicegm.rules.match import Match
from voicegm.rules.seats import Seat, Seats, put

LONGEST_HEAD_START = 2.0  # seconds
MOST_TIME = 10.0  # times as long as usual


@dataclass(frozen=True)
class Player:
    nickname: str
    key: str | None = None  # their buzzer, in place of their voice
    level: Level | None = None  # a computer player
    head_start: float = 0.0  # seconds, taken off their onsets

    @property
    def speaks(self) -> bool:
        return self.key is None and self.level is None

    def with_head_start(self, seconds: float) -> "Player":
        return replace(self, head_start=round(min(max(seconds, 0), LONGEST_HEAD_START), 2))


@dataclass(frozen=True)
class Pace:
    """The house rules about time, which the games themselves know nothing of. None is "off"."""

    start: Literal["auto", "tone", "card"] = "auto"
    call_window: float | None = 2.0  # seconds that a race stays open after the reading or the tone
    answer_window: float | None = 6.0  # seconds to answer, for a player who has the floor
    time: float | None = 1.0  # every time limit is so many times as long
    auto_pause: int | None = 12  # races in a row with no word from anyone: about a minute

    def allow(self, seconds: float | None) -> float | None:
        return None if seconds is None or self.time is None else seconds * self.time


@dataclass(frozen=True)
class Table:
    seats: tuple[Player, ...]  # clockwise
    language: str
    pace: Pace = Pace()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.nickname for player in self.seats)

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(player.nickname for player in self.seats if player.speaks)

    def with_player(self, seat: Seat, player: Player) -> "Table":
        return replace(self, seats=put(self.seats, seat, player))


@dataclass(frozen=True)
class Progress:
    """All that it takes to carry on."""

    table: Table
    match: Match
    disputes: Seats = ()  # who has disputed a verdict in the game under way, once for each time


@dataclass(frozen=True)
class Settings:
    """What is remembered from one evening to the next."""

    speed: int = 0  # steps faster than usual
    volume: int = 0  # steps louder than usual
    detail: int = 0  # -1 is brief, and 1 is full
    language: str | None = None
    natural_voice: bool = False
    house_rules: tuple[str, ...] = ()  # as `--rule` takes them
    real_cards: bool = False
    real_jokers: JokerEffects | None = None  # how the jokers of the table's own deck act
    players: tuple[Player, ...] = ()  # of the last evening
    games_taught: tuple[str, ...] = ()
    model_offered: bool = False

    def with_rule(self, name: str, value: str) -> "Settings":
        others = (rule for rule in self.house_rules if not rule.startswith(f"{name}="))
        return replace(self, house_rules=(*others, f"{name}={value}"))
