"""The moves, questions and events that several games share."""

from dataclasses import dataclass

from voicegm.rules.calls import Audience, Event, Move, Place, Question
from voicegm.rules.cards import Card, Cards
from voicegm.rules.seats import Seat, Seats, seats_with


@dataclass(frozen=True)
class Name(Move):
    player: Seat


@dataclass(frozen=True)
class Mine(Move):
    pass


@dataclass(frozen=True)
class Touch(Move):
    """A place in a spread of cards, by finger or by its number."""

    place: int

    @property
    def number(self) -> Place:
        return Place(self.place)


@dataclass(frozen=True)
class Play(Move):
    card: Card


@dataclass(frozen=True)
class Draw(Move):
    pass


@dataclass(frozen=True)
class Pass(Move):
    pass


@dataclass(frozen=True)
class AskScore(Question):
    pass


@dataclass(frozen=True)
class AskTable(Question):
    pass


@dataclass(frozen=True)
class AskCards(Question):
    player: Seat


@dataclass(frozen=True)
class Rolled(Event):
    card: Card


@dataclass(frozen=True)
class Dealer(Event):
    player: Seat


@dataclass(frozen=True)
class SitsOut(Event):
    player: Seat
    races: int


@dataclass(frozen=True)
class LetOff(Event):
    """A young player's wrong call, which costs no cards."""

    waives_a_fine = True
    player: Seat


@dataclass(frozen=True)
class HelpEnds(Event):
    """A young player has called wrongly so often that they now play as anyone does."""

    player: Seat


@dataclass(frozen=True)
class NoCount(Event):
    """The cards are real, and nobody tells the game master who holds how many."""


@dataclass(frozen=True)
class Holds(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class Score(Event):
    counts: tuple[Holds, ...]

    @classmethod
    def of(cls, counts: tuple[int, ...]) -> "Score":
        return cls(tuple(Holds(Seat(seat), cards) for seat, cards in enumerate(counts)))


@dataclass(frozen=True)
class Turn(Event):
    player: Seat


@dataclass(frozen=True)
class Hand(Event):
    audience = Audience.PLAYER
    player: Seat
    cards: Cards


@dataclass(frozen=True)
class Playable(Event):
    audience = Audience.TURN
    card: Card


@dataclass(frozen=True)
class NotInHand(Event):
    audience = Audience.PLAYER
    player: Seat
    card: Card


@dataclass(frozen=True)
class AlreadyLaid(Event):
    card: Card


@dataclass(frozen=True)
class MustPlay(Event):
    audience = Audience.TURN


@dataclass(frozen=True)
class Drew(Event):
    """For want of a card to play."""

    audience = Audience.PLAYER
    player: Seat
    card: Card
    hand: int


@dataclass(frozen=True)
class Passed(Event):
    player: Seat


@dataclass(frozen=True)
class AllPassed(Event):
    pass


@dataclass(frozen=True)
class TieBroken(Event):
    tied: Seats
    card: Card
    player: Seat


@dataclass(frozen=True)
class GameOver(Event):
    winners: Seats
    cards: tuple[int, ...] | None  # by seat; None where there is no count

    @classmethod
    def by_fewest(cls, counts: tuple[int, ...]) -> "GameOver":
        return cls(seats_with(min(counts), counts), counts)
