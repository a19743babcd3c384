"""Domino's table: at most 6 by 6, with one column for each colour and one row for each face."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from voicegm.rules.calls import Picture
from voicegm.rules.cards import BASE_CARDS, Card, Cards, Colour, Face
from voicegm.rules.consistency import require

T = TypeVar("T")


class Side(StrEnum):
    RIGHT = "right"
    BELOW = "below"
    LEFT = "left"
    ABOVE = "above"


@dataclass(frozen=True)
class Placement:
    card: Card
    place: Card  # the base card that it counts as: itself, unless it is a joker
    side: Side | None  # the edge at which it opens a row or a column
    neighbours: Cards


@dataclass(frozen=True)
class Layout:
    columns: tuple[Colour, ...] = ()  # from the left
    rows: tuple[Face, ...] = ()  # from the top
    laid: tuple[tuple[Card, Card], ...] = ()  # each place that is taken, and the card on it

    @property
    def cards(self) -> Cards:
        return tuple(card for _, card in self.laid)

    def check(self) -> None:
        places = [place for place, _ in self.laid]
        require(len({*places}) == len(places), "each place holds one card")
        require(len({*self.cards}) == len(places), "each card lies in one place")
        for place, card in self.laid:
            is_in_place = card.matches(place) if card.is_joker else card == place
            require(is_in_place and not place.is_joker, "each card lies in its place")
        require(sorted(self.columns) == sorted({p.colour or "" for p in places}), "columns fit")
        require(sorted(self.rows) == sorted({p.face or "" for p in places}), "rows fit")

    def card_at(self, place: Card) -> Card | None:
        return self._by_place.get(place)

    def joker_at(self, place: Card) -> Card | None:
        card = self.card_at(place)
        return card if card and card.is_joker else None

    def is_full_for(self, joker: Card) -> bool:
        return all(self.card_at(place) for place in BASE_CARDS if place.matches(joker))

    def placements(self, card: Card) -> Iterator[Placement]:
        """Every way to lay the card. For each place, right or below comes first."""
        if not self.laid and not card.is_joker:
            yield Placement(card, card, None, ())
        for place in filter(card.matches, BASE_CARDS) if card.is_joker else (card,):
            if not self.card_at(place):
                for side in self._sides(place):
                    neighbours = self._with_lines_for(place, side).neighbours(place)
                    # A joker goes next to a card of its own colour or face.
                    if any(map(card.matches, neighbours)):
                        yield Placement(card, place, side, neighbours)

    def lay(self, placement: Placement) -> "Layout":
        layout = self._with_lines_for(placement.place, placement.side)
        return replace(layout, laid=(*self.laid, (placement.place, placement.card)))

    def swap(self, card: Card) -> "Layout":
        laid = tuple((place, card if place == card else lying) for place, lying in self.laid)
        return replace(self, laid=laid)

    def neighbours(self, place: Card) -> Cards:
        """The places that are taken, side by side with this one or above and below it."""
        beside = [Card(c, place.face) for c in next_to(place.colour, self.columns) if c]
        stacked = [Card(place.colour, f) for f in next_to(place.face, self.rows) if f]
        return tuple(other for other in (*stacked, *beside) if self.card_at(other))

    def picture(self) -> Picture:
        places = ((Card(colour, face) for colour in self.columns) for face in self.rows)
        return tuple(
            tuple((place, card) if (card := self.card_at(place)) else None for place in row)
            for row in places
        )

    @cached_property
    def _by_place(self) -> dict[Card, Card]:
        return dict(self.laid)

    def _sides(self, place: Card) -> tuple[Side | None, ...]:
        if place.colour in self.columns:
            return (None,) if place.face in self.rows else (Side.BELOW, Side.ABOVE)
        return (Side.RIGHT, Side.LEFT) if place.face in self.rows else ()

    def _with_lines_for(self, place: Card, side: Side | None) -> "Layout":
        assert place.colour
        assert place.face
        return replace(
            self,
            columns=_including(self.columns, place.colour, first=side is Side.LEFT),
            rows=_including(self.rows, place.face, first=side is Side.ABOVE),
        )


def next_to(line: T | None, lines: tuple[T, ...]) -> tuple[T | None, T | None]:
    """The row or column before this one, and the one after it."""
    padded = (None, *lines, None)
    at = padded.index(line, 1)
    return padded[at - 1], padded[at + 1]


def _including(lines: tuple[T, ...], line: T, first: bool) -> tuple[T, ...]:
    if line in lines:
        return lines
    return (line, *lines) if first else (*lines, line)
