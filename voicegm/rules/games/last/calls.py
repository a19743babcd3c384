"""What is called in Last!, and what the table is told."""

from dataclasses import dataclass

from voicegm.rules.calls import Audience, Event, Move
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.house import Effect
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class CallLast(Move):
    pass


@dataclass(frozen=True)
class PlayWild(Move):
    card: Card
    colour: Colour


@dataclass(frozen=True)
class Played(Event):
    player: Seat
    card: Card


@dataclass(frozen=True)
class ToFollow(Event):
    """What the next card must match."""

    colour: Colour
    face: Face | None


@dataclass(frozen=True)
class TopCard(Event):
    card: Card


@dataclass(frozen=True)
class Reversed(Event):
    pass


@dataclass(frozen=True)
class Skipped(Event):
    player: Seat


@dataclass(frozen=True)
class MustDraw(Event):
    player: Seat
    cards: int
    unless: Face


@dataclass(frozen=True)
class DrewCards(Event):
    player: Seat
    cards: int
    hand: int


@dataclass(frozen=True)
class CalledLast(Event):
    player: Seat


@dataclass(frozen=True)
class EarlyLast(Event):
    """It will count for the card that they play in this turn."""

    player: Seat


@dataclass(frozen=True)
class ForgotLast(Event):
    player: Seat


@dataclass(frozen=True)
class LateLast(Event):
    player: Seat


@dataclass(frozen=True)
class NeedlessLast(Event):
    player: Seat


@dataclass(frozen=True)
class DoesNotFit(Event):
    audience = Audience.TURN
    card: Card
    wanted: ToFollow | MustDraw


@dataclass(frozen=True)
class MayPlayIt(Event):
    audience = Audience.TURN
    is_prompt = True


@dataclass(frozen=True)
class JokerActs(Event):
    card: Card
    effect: Effect
