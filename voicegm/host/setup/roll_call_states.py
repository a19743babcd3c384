"""The states of the roll call."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voicegm.host.dialogue.machine import Final
from voicegm.host.setup.own_calls import SpareWords
from voicegm.language.line import Line
from voicegm.table.party import Player


@dataclass(frozen=True)
class Roster:
    """Who is to be heard, and in which phrases."""

    seats: tuple[Player, ...] = ()
    shouts: Mapping[str, Line] = field(default_factory=dict)  # each phrase, and how it is prompted
    spare_words: SpareWords = field(default_factory=dict)
    fresh: frozenset[str] = frozenset()  # the players who have just given takes

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.nickname for player in self.seats)

    @property
    def speakers(self) -> dict[str, Player]:
        return {player.nickname: player for player in self.seats if player.speaks}

    def with_player(self, player: Player) -> "Roster":
        seats = (player if old.nickname == player.nickname else old for old in self.seats)
        return replace(self, seats=tuple(seats))


@dataclass(frozen=True)
class Wanted:
    player: str
    phrase: str
    words: Line
    times: int = 1  # two takes of a new phrase are checked against each other


@dataclass(frozen=True)
class AwaitingTake:
    """Waiting for a take of the first of `wanted`."""

    roster: Roster
    wanted: tuple[Wanted, ...]
    cue: Line | None
    kept: int = 0  # takes of this phrase so far
    failures: int = 0  # bad takes in a row
    is_second_go: bool = False  # the first go did not match, and is not repeated again


class Greeting(AwaitingTake):
    """A returning player shouts one word, which shows whether their stored takes still fit."""


class WarmingUp(AwaitingTake):
    pass


class AskingForMore(AwaitingTake):
    """Of the players who are hard to tell from the others."""


@dataclass(frozen=True)
class TryingOwnCall(AwaitingTake):
    next_players: tuple[str, ...] = ()  # who is still to be offered one


@dataclass(frozen=True)
class OfferingOwnCall:
    roster: Roster
    players: tuple[str, ...]  # the first is being asked
    calls: tuple[tuple[str, str], ...]  # each shared call, and the word that is offered for it


@dataclass(frozen=True)
class AllHeard(Final):
    roster: Roster


RollCallState = AwaitingTake | OfferingOwnCall | AllHeard
