"""The 36 base cards and the 12 jokers."""

from dataclasses import dataclass
from enum import StrEnum


class Colour(StrEnum):
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"


class Face(StrEnum):
    HAPPY = "happy"
    ANGRY = "angry"
    WINKING = "winking"
    SAD = "sad"
    SURPRISED = "surprised"
    IN_LOVE = "in-love"


@dataclass(frozen=True)
class Card:
    """A base card has a colour and a face. A joker has only one of the two."""

    colour: Colour | None
    face: Face | None

    @property
    def is_joker(self) -> bool:
        return self.colour is None or self.face is None

    def shares_colour(self, other: "Card") -> bool:
        return self.colour is not None and self.colour == other.colour

    def shares_face(self, other: "Card") -> bool:
        return self.face is not None and self.face == other.face

    def matches(self, other: "Card") -> bool:
        return self.shares_colour(other) or self.shares_face(other)


Cards = tuple[Card, ...]

BASE_CARDS: Cards = tuple(Card(colour, face) for colour in Colour for face in Face)
JOKERS: Cards = (*(Card(None, face) for face in Face), *(Card(colour, None) for colour in Colour))
ALL_CARDS: Cards = BASE_CARDS + JOKERS


def without(cards: Cards, *gone: Card) -> Cards:
    return tuple(card for card in cards if card not in gone)
