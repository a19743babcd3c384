"""Who plays, in which language, and at what pace."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from voicegm.rules.seats import Seat, put
from voicegm.rules.skill import Level

LONGEST_HEAD_START = 2.0  # seconds
MOST_TIME = 10.0  # times as long as usual


@dataclass(frozen=True)
class Player:
    nickname: str
    key: str | None = None  # their buzzer, in place of their voice
    level: Level | None = None  # a computer player
    head_start: float = 0.0  # seconds, taken off their onsets
    own_calls: tuple[tuple[str, str], ...] = ()  # a shared call, and the word they shout for it
    doubts: int = 0  # calls since their last take that the table had to tell were theirs
    is_young: bool = False

    @property
    def speaks(self) -> bool:
        return self.key is None and self.level is None

    def call_for(self, phrase: str) -> str:
        return dict(self.own_calls).get(phrase, phrase)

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
    catch_up: bool = False  # head starts adapt after each race

    def allow(self, seconds: float | None) -> float | None:
        return None if seconds is None or self.time is None else seconds * self.time


@dataclass(frozen=True)
class Party:
    """The players of one match. Stored files call it `table`."""

    seats: tuple[Player, ...]  # clockwise
    language: str
    pace: Pace = Pace()
    call_words: tuple[tuple[str, str], ...] = ()  # a nickname's phrase, and its word in this match
    winless: tuple[str, ...] = ()  # those who had never won a game when the match began

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.nickname for player in self.seats)

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(player.nickname for player in self.seats if player.speaks)

    def renamed(self, now: Callable[[str], str]) -> "Party":
        seats = tuple(replace(player, nickname=now(player.nickname)) for player in self.seats)
        return replace(self, seats=seats, winless=tuple(map(now, self.winless)))

    def with_player(self, seat: Seat, player: Player) -> "Party":
        return replace(self, seats=put(self.seats, seat, player))
