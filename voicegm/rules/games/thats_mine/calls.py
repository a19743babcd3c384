"""What is called in That's Mine, and what the table is told."""

from dataclasses import dataclass

from voicegm.rules.calls import Event, Question
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class AskJokers(Question):
    pass


@dataclass(frozen=True)
class Jokers(Event):
    player: Seat
    jokers: tuple[Colour | Face, ...]


@dataclass(frozen=True)
class FaceRolled(Event):
    face: Face


@dataclass(frozen=True)
class Turned(Event):
    card: Card
    face_first: bool


@dataclass(frozen=True)
class Claimed(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class Collected(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class WrongSlap(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class Centre(Event):
    cards: int


@dataclass(frozen=True)
class OpenFace(Event):
    """The face on the die, told as one more joker that everyone holds."""

    face: Face


@dataclass(frozen=True)
class ShareJokers(Event):
    each: int


@dataclass(frozen=True)
class NotYourJoker(Event):
    """Why a young player's call was wrong."""

    jokers: tuple[Colour | Face, ...]
