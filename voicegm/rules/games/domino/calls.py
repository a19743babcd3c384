"""What is said about Domino's layout, whoever holds the cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from voicegm.rules.calls import Audience, Event, Move, Question
from voicegm.rules.cards import BASE_CARDS, Card, Cards, Colour, Face
from voicegm.rules.common import AlreadyLaid, Play
from voicegm.rules.games.domino.layout import Layout, Placement, Side, next_to
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class LayJoker(Move):
    card: Card
    place: Card

    @property
    def missing(self) -> Colour | Face | None:
        """The half of its place that the joker does not show."""
        return self.place.face if self.card.colour else self.place.colour


@dataclass(frozen=True)
class LayAtSide(Move):
    card: Card
    side: Side


@dataclass(frozen=True)
class LayJokerAtSide(LayJoker):
    side: Side


@dataclass(frozen=True)
class Swap(Move):
    card: Card


@dataclass(frozen=True)
class ThrowAway(Move):
    card: Card


@dataclass(frozen=True)
class AskWhere(Question):
    line: Colour | Face


@dataclass(frozen=True)
class AskRow(Question):
    face: Face


@dataclass(frozen=True)
class AskColumn(Question):
    colour: Colour


@dataclass(frozen=True)
class AskDoubles(Question):
    pass


@dataclass(frozen=True)
class Doubles(Event):
    """The cards in the hand that would earn another turn."""

    audience = Audience.PLAYER
    player: Seat
    cards: Cards


@dataclass(frozen=True)
class Laid(Event):
    player: Seat | None  # None with real cards, where nobody's turn is known
    card: Card
    as_card: Card | None  # for a joker
    neighbours: Cards

    @classmethod
    def of(cls, player: Seat | None, placement: Placement) -> "Laid":
        as_card = placement.place if placement.card.is_joker else None
        return cls(player, placement.card, as_card, placement.neighbours)


@dataclass(frozen=True)
class AnotherTurn(Event):
    pass


@dataclass(frozen=True)
class JokerStandsIn(Event):
    pass


@dataclass(frozen=True)
class Swapped(Event):
    card: Card
    joker: Card

    @classmethod
    def of(cls, layout: Layout, card: Card) -> "Swapped":
        joker = layout.joker_at(card)
        assert joker
        return cls(card, joker)


@dataclass(frozen=True)
class ThrownAway(Event):
    card: Card


@dataclass(frozen=True)
class NoPlace(Event):
    audience = Audience.TURN
    card: Card


@dataclass(frozen=True)
class NotThere(Event):
    """It fits, but not as that card or at that side."""

    audience = Audience.TURN
    card: Card


@dataclass(frozen=True)
class NoJokerThere(Event):
    audience = Audience.TURN
    card: Card


@dataclass(frozen=True)
class StillOfUse(Event):
    audience = Audience.TURN
    card: Card


@dataclass(frozen=True)
class Lies(Event):
    line: Colour | Face
    is_column: bool
    before: Colour | Face | None
    after: Colour | Face | None


@dataclass(frozen=True)
class Spot(Event):
    kind: Colour | Face
    is_joker: bool


@dataclass(frozen=True)
class LineHolds(Event):
    line: Colour | Face
    is_column: bool
    spots: tuple[Spot, ...]


@dataclass(frozen=True)
class EarnsATurn(Event):
    audience = Audience.TURN
    card: Card


@dataclass(frozen=True)
class CanSwap(Event):
    audience = Audience.TURN
    card: Card
    joker: Card


@dataclass(frozen=True)
class CanThrowAway(Event):
    audience = Audience.TURN
    card: Card


@dataclass(frozen=True)
class CanGiveUp(Event):
    audience = Audience.TURN
    by_drawing: bool


QUESTIONS = (*map(AskWhere, (*Colour, *Face)), *map(AskRow, Face), *map(AskColumn, Colour))


def ways_to_lay(layout: Layout, cards: Iterable[Card]) -> dict[Move, Placement]:
    """A move that names no side gets the game master's pick."""
    ways: dict[Move, Placement] = {}
    for card in cards:
        for placement in layout.placements(card):
            ways.setdefault(lay_move(card, placement.place, None), placement)
            ways.setdefault(lay_move(card, placement.place, placement.side), placement)
    return ways


def lay_move(card: Card, place: Card, side: Side | None) -> Move:
    if not card.is_joker:
        return LayAtSide(card, side) if side else Play(card)
    return LayJokerAtSide(card, place, side) if side else LayJoker(card, place)


def names_a_side(move: Move) -> bool:
    return isinstance(move, LayAtSide | LayJokerAtSide)


def near_misses(layout: Layout, cards: Cards) -> Iterator[Move]:
    """Ways to name these cards that may not be legal: as any place, at any side, thrown away."""
    for card in cards:
        if card.is_joker:
            yield ThrowAway(card)
            yield from (lay_move(card, place, None) for place in BASE_CARDS if place.matches(card))
        else:
            yield Swap(card)
        for placement in layout.placements(card):
            if placement.side:
                yield from (lay_move(card, placement.place, side) for side in Side)


def card_of(move: Move) -> Card | None:
    has_card = Play | LayJoker | LayAtSide | Swap | ThrowAway
    return move.card if isinstance(move, has_card) else None


def earns_another_turn(placement: Placement) -> bool:
    return len(placement.neighbours) >= 2


def why_not(layout: Layout, move: Move, card: Card) -> Event:
    if card in layout.cards:
        return AlreadyLaid(card)
    if isinstance(move, Swap):
        return NoJokerThere(card)
    if isinstance(move, ThrowAway):
        return StillOfUse(card)
    return NotThere(card) if any(layout.placements(card)) else NoPlace(card)


def describe(layout: Layout, question: Question) -> Iterator[Event]:
    match question:
        case AskWhere(line):
            lines = layout.columns if isinstance(line, Colour) else layout.rows
            if line in lines:
                yield Lies(line, isinstance(line, Colour), *next_to(line, lines))
            yield read_line(layout, line)
        case AskRow(line) | AskColumn(line):
            yield read_line(layout, line)


def read_line(layout: Layout, line: Colour | Face) -> LineHolds:
    places: dict[Colour | Face, Card]
    if isinstance(line, Colour):
        places = {face: Card(line, face) for face in layout.rows}
    else:
        places = {colour: Card(colour, line) for colour in layout.columns}
    lying = {kind: layout.card_at(place) for kind, place in places.items()}
    spots = tuple(Spot(kind, card.is_joker) for kind, card in lying.items() if card)
    return LineHolds(line, isinstance(line, Colour), spots)
