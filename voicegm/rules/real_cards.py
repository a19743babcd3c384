"""What the games with real cards share: the table says what it does, and who won."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from voicegm.rules.calls import Act, Event, Expectation, Move, Option, turn_options
from voicegm.rules.cards import BASE_CARDS, Card
from voicegm.rules.chance import Chance
from voicegm.rules.common import GameOver, Name, Rolled
from voicegm.rules.consistency import require
from voicegm.rules.engine import Rules, Steps
from voicegm.rules.seats import Seat, Seats


@dataclass(frozen=True)
class Roll(Move):
    pass


@dataclass(frozen=True)
class Deal(Move):
    pass


@dataclass(frozen=True)
class EndGame(Move):
    pass


@dataclass(frozen=True)
class Tie(Move):
    pass


@dataclass(frozen=True)
class TieRolled(Event):
    card: Card


@dataclass(frozen=True)
class WhoWon(Event):
    pass


@dataclass(frozen=True)
class WhoShares(Event):
    named: Seats


@dataclass(frozen=True)
class CalledFirst(Event):
    player: Seat
    named: Seat | None


def by_anyone(seats: Seats, moves: Iterable[Move]) -> tuple[Option, ...]:
    moves = tuple(moves)
    return tuple(option for seat in seats for option in turn_options(seat, moves))


def naming_the_winner(seats: Seats, named: Seats | None = None) -> Expectation:
    """`named` are those who share a tie so far."""
    if named is None:
        return Expectation(by_anyone(seats, (*map(Name, seats), Tie())), WhoWon())
    moves = (*(Name(s) for s in seats if s not in named), *([EndGame()] if named else []))
    return Expectation(by_anyone(seats, moves), WhoShares(named))


def name_the_winners(
    move: Move, sharing: Seats | None, counts: tuple[int, ...] | None = None
) -> Steps[Seats | None]:
    """For a game in which a tie is shared. `sharing` are those named since "a tie"."""
    match move:
        case Tie():
            return ()
        case Name(winner) if sharing is not None:
            return (*sharing, winner)
        case Name(winner):
            yield GameOver((winner,), counts)
        case _:
            yield GameOver(tuple(sorted(sharing or ())), counts)
    return sharing


@dataclass(frozen=True)
class State:
    dice: Card = BASE_CARDS[0]
    races: int = 0  # so far: each call leaves a new state, and so ends its race
    is_open: bool = False
    is_ending: bool = False
    is_tied: bool = False  # the dice are being rolled to settle the winner


class RealRaces(Rules[State]):
    """A race game with real cards: the game master rolls, and says who called first."""

    state_type = State
    table_calls: ClassVar[tuple[Move, ...]] = (Roll(), Deal(), EndGame())
    stays_open: ClassVar[bool] = True  # after a call, for the next one

    def begin(self, chance: Chance) -> Steps[State]:
        return self._roll(State(), chance)

    def expects(self, state: State) -> Expectation:
        if state.is_tied:
            moves = (*map(Name, self.seats), Roll())
            return Expectation(by_anyone(self.seats, moves), TieRolled(state.dice))
        if state.is_ending:
            return naming_the_winner(self.seats)
        shouts = self.shouts() if state.is_open else ()
        calls = (Option(Act(seat, move), is_shout=True) for seat in self.seats for move in shouts)
        options = (*calls, *by_anyone(self.seats, self.table_calls))
        return Expectation(options, is_race=True)

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        state = replace(state, races=state.races + 1)
        match act.move:
            case Name(winner) if state.is_ending:
                yield GameOver((winner,), None)
                return state
            case Tie() | Roll() if state.is_ending:
                return replace(state, dice=chance.roll_dice(), is_tied=True)
            case EndGame():
                return replace(state, is_ending=True)
            case Roll():
                return (yield from self._roll(state, chance))
            case Deal():
                return replace(state, is_open=True)
        yield CalledFirst(act.seat, act.move.player if isinstance(act.move, Name) else None)
        return replace(state, is_open=self.stays_open)

    def check(self, state: State) -> None:
        require(state.dice in BASE_CARDS, "the dice name a card")

    def counts(self, state: State) -> None:
        return None

    def table(self, state: State) -> Iterator[Event]:
        yield Rolled(state.dice)

    def _roll(self, state: State, chance: Chance) -> Steps[State]:
        state = replace(state, dice=chance.roll_dice(), is_open=self.stays_open)
        yield from self.table(state)
        return state
