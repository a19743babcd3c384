"""What passes between a game and its host: the calls that it expects, and what then happened."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import ClassVar, Self

from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class Message:
    @classmethod
    @cache
    def key(cls) -> str:
        """Its name in grammars, saves and JSON, so renaming a subclass breaks what is stored."""
        return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    @classmethod
    def kinds(cls) -> dict[str, type[Self]]:
        """Every subclass, by its key."""
        found: dict[str, type[Self]] = {}
        for kind in cls.__subclasses__():
            found |= {kind.key(): kind} | kind.kinds()
        return found


class Audience(Enum):
    """Who may know of an event where hands are secret. With open hands, everything is said."""

    TABLE = auto()
    PLAYER = auto()  # only the event's own `player`
    TURN = auto()  # only the player whose turn it is


@dataclass(frozen=True)
class Event(Message):
    """Something that has happened, or that is so."""

    audience: ClassVar[Audience] = Audience.TABLE
    is_prompt: ClassVar[bool] = False  # it only urges on the player whose turn it is
    waives_a_fine: ClassVar[bool] = False

    def secret_of(self, turn: Seat | None) -> Seat | None:
        """The one seat that may know of it, or None if the whole table may."""
        if self.audience is Audience.PLAYER:
            return Seat(vars(self)["player"])
        return turn if self.audience is Audience.TURN else None


@dataclass(frozen=True)
class Move(Message):
    """What a call means, whatever its words."""

    puts_right: ClassVar[bool] = False  # it tells how the real cards lie, and is no play


@dataclass(frozen=True)
class Question(Message):
    """Something that a player may ask, which changes nothing."""


class Count(int):
    """A number of cards in a call. A class, so that it is said and heard in words."""

    __slots__ = ()


class Place(int):
    """The number of a place in a spread, from 1. A class, so that it is heard in words."""

    __slots__ = ()


@dataclass(frozen=True)
class Act:
    seat: Seat
    move: Move


@dataclass(frozen=True)
class Silence:
    """Nobody called in time."""


@dataclass(frozen=True)
class Reshuffle:
    """After an undo: the cards that have not been dealt get a new order."""


Action = Act | Silence | Reshuffle


# The odds that a player makes a call, against those of a right one. Most calls are right ones.
RIGHT = 1.0
NEAR_MISS = 1 / 15  # the cards could easily be taken to allow it
BLUNDER = 1 / 50


@dataclass(frozen=True)
class Option:
    act: Act
    is_shout: bool = False  # only that player's own voice makes this call
    fined: bool = False  # it would cost the caller, so it must not rest on a guess
    is_free_mistake: bool = False  # it would change nothing, and the race would go on
    odds: float = RIGHT


@dataclass(frozen=True)
class Offer:
    """A playable card as it is read out, and the moves that a "yes" to it could mean."""

    reading: Event
    moves: tuple[Move, ...]


Picture = tuple[tuple[tuple[Card, Card] | None, ...], ...]
"""Rows of places. Each holds the card that belongs there and the card that lies there."""


@dataclass(frozen=True)
class Expectation:
    """All that can be understood now. A turn and calls by voice can be open together."""

    options: tuple[Option, ...]
    cue: Event | None = None  # opens the race, or prompts the turn
    is_race: bool = False  # it stays open for as long as calls leave the state as it is
    lapses: bool = False  # `Silence` moves the game on
    length: float = 1.0  # the time until it lapses, in usual call or answer windows
    turn: Seat | None = None
    asides: tuple[Option, ...] = ()  # accepted, but never offered
    misfits: tuple[Move, ...] = ()  # understood, but not legal
    offers: tuple[Offer, ...] = ()
    offers_at_once: bool = False  # read them without waiting for a silence
    picture: Picture = ()

    @property
    def accepted(self) -> tuple[Option, ...]:
        return self.options + self.asides

    def accepts(self, action: Action) -> bool:
        if not isinstance(action, Act):
            return self.lapses or isinstance(action, Reshuffle)
        return any(option.act == action for option in self.accepted)


def shout(seat: Seat, move: Move, is_right: bool, if_wrong: float = NEAR_MISS) -> Option:
    """A call that wins or is fined. `if_wrong` is its odds where it would be fined."""
    odds = RIGHT if is_right else if_wrong
    return Option(Act(seat, move), is_shout=True, fined=not is_right, odds=odds)


def turn_options(seat: Seat, moves: Iterable[Move]) -> tuple[Option, ...]:
    return tuple(Option(Act(seat, move)) for move in moves)
