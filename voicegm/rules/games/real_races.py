"""The three race games with real cards: the game master rolls, and says who called first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from voicegm.rules.calls import Act, Event, Expectation, Move, Option
from voicegm.rules.cards import BASE_CARDS, Card
from voicegm.rules.chance import Chance
from voicegm.rules.common import Dealer, GameOver, Mine, Name, Rolled
from voicegm.rules.engine import Rules, Steps
from voicegm.rules.games.find_it import Know
from voicegm.rules.games.real_table import Deal, EndGame, Roll, by_anyone, naming_the_winner
from voicegm.rules.games.thats_mine import FaceRolled
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class CalledFirst(Event):
    player: Seat
    named: Seat | None


@dataclass(frozen=True)
class State:
    dice: Card = BASE_CARDS[0]
    races: int = 0  # so far: each call leaves a new state, and so ends its race
    is_open: bool = False
    is_ending: bool = False


class RealRaces(Rules[State]):
    state_type = State
    table_calls: ClassVar[tuple[Move, ...]] = (Roll(), Deal(), EndGame())
    stays_open: ClassVar[bool] = True  # after a call, for the next one

    def begin(self, chance: Chance) -> Steps[State]:
        return self._roll(State(), chance)

    def expects(self, state: State) -> Expectation:
        if state.is_ending:
            return naming_the_winner(self.seats)
        shouts = self.shouts() if state.is_open else ()
        calls = (Option(Act(seat, move), by_voice=True) for seat in self.seats for move in shouts)
        options = (*calls, *by_anyone(self.seats, self.table_calls))
        return Expectation(options, is_race=True)

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        state = replace(state, races=state.races + 1)
        match act.move:
            case Name(winner) if state.is_ending:
                yield GameOver((winner,), None)
                return state
            case EndGame():
                return replace(state, is_ending=True)
            case Roll():
                return (yield from self._roll(state, chance))
            case Deal():
                return replace(state, is_open=True)
        yield CalledFirst(act.seat, act.move.player if isinstance(act.move, Name) else None)
        return replace(state, is_open=self.stays_open)

    def counts(self, state: State) -> None:
        return None

    def table(self, state: State) -> Iterator[Event]:
        yield Rolled(state.dice)

    def _roll(self, state: State, chance: Chance) -> Steps[State]:
        state = replace(state, dice=chance.roll_dice(), is_open=self.stays_open)
        yield from self.table(state)
        return state


class RealFindIt(RealRaces):
    """After a wrong answer another player may call, so it listens on until the next roll."""

    name = "find-it"
    table_calls = (Roll(), EndGame())

    def shouts(self) -> tuple[Move, ...]:
        return (Know(),)


class RealThatsMine(RealRaces):
    name = "thats-mine"

    def shouts(self) -> tuple[Move, ...]:
        return (Mine(),)

    def table(self, state: State) -> Iterator[Event]:
        assert state.dice.face
        yield FaceRolled(state.dice.face)


class RealCallOut(RealRaces):
    """Nicknames come up in table talk too, so it listens only from "deal" to the first call."""

    name = "call-out"
    stays_open = False

    def shouts(self) -> tuple[Move, ...]:
        return tuple(map(Name, self.seats))

    def begin(self, chance: Chance) -> Steps[State]:
        yield Dealer(self.setup.first_in_alphabet)
        return (yield from super().begin(chance))
