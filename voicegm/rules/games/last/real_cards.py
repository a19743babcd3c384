"""Last! with real cards: the game master follows the top card, the turn and each hand's size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicegm.rules.calls import Act, Event, Expectation, Move, turn_options
from voicegm.rules.cards import ALL_CARDS, BASE_CARDS, without
from voicegm.rules.chance import Chance
from voicegm.rules.common import AllPassed, AlreadyLaid, Draw, GameOver, Pass, Passed, Play, Turn
from voicegm.rules.engine import Steps
from voicegm.rules.games.last.calls import (
    CallLast,
    DoesNotFit,
    PlayWild,
    TopCard,
)
from voicegm.rules.games.last.round import LastRules, hand_size
from voicegm.rules.games.last.state import Round, WithRound
from voicegm.rules.real_cards import EndGame, by_anyone
from voicegm.rules.seats import Seat, put


@dataclass(frozen=True)
class DealEach(Event):
    cards: int


@dataclass(frozen=True)
class WhichTopCard(Event):
    pass


@dataclass(frozen=True)
class PlayOrPass(Event):
    pass


@dataclass(frozen=True)
class State(WithRound):
    hands: tuple[int, ...]
    has_begun: bool = False
    has_drawn: bool = False
    passes: int = 0  # in a row, with no card drawn


class RealLast(LastRules[State]):
    state_type = State
    asks_about_jokers = True

    def begin(self, chance: Chance) -> Steps[State]:
        yield DealEach(hand_size(self.players))
        first = chance.pick(self.seats)
        hands = (hand_size(self.players),) * self.players
        return State(Round.starting_on(BASE_CARDS[0], first), hands)

    def expects(self, state: State) -> Expectation:
        seat = state.round.turn
        if not state.has_begun:
            moves = (*map(Play, BASE_CARDS), EndGame())
            return Expectation(by_anyone(self.seats, moves), WhichTopCard())
        plays = self._plays(state.round, without(ALL_CARDS, state.round.top), state.hands[seat])
        giving_up: list[Move] = [] if state.has_drawn else [Draw()]
        giving_up += [] if state.round.pending else [Pass()]
        ways = (move for moves in plays.values() for move in moves)
        owed, needless = self._last_calls(state.round)
        return Expectation(
            options=turn_options(seat, (*ways, *giving_up, EndGame())) + owed,
            cue=PlayOrPass() if state.has_drawn else Turn(seat),
            turn=seat,
            asides=needless,
            misfits=(*map(Play, ALL_CARDS), Draw(), Pass()),
        )

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        seat = act.seat
        match act.move:
            case EndGame():
                yield GameOver.by_fewest(state.hands)
            case Play(card) if not state.has_begun:
                yield TopCard(card)
                return replace(
                    state, round=Round.starting_on(card, state.round.turn), has_begun=True
                )
            case CallLast():
                return (yield from self._on_last(state, seat, chance))
            case Play() | PlayWild():
                hands = put(state.hands, seat, state.hands[seat] - 1)
                state = replace(state, hands=hands, has_drawn=False, passes=0)
                return (yield from self._after_play(state, act.move, chance))
            case Draw() if state.round.pending:
                return (yield from self._draw_pending(state, chance))
            case Draw():
                return replace((yield from self._draw(state, seat, 1, chance)), has_drawn=True)
            case Pass():
                yield Passed(seat)
                passes = 0 if state.has_drawn else state.passes + 1
                if passes == self.players:
                    yield from (AllPassed(), GameOver.by_fewest(state.hands))
                round_ = self._next_turn(state.round)
                return replace(state, round=round_, has_drawn=False, passes=passes)
        return state

    def objection(self, state: State, misfit: Move) -> Event:
        if not isinstance(misfit, Play):
            return state.round.wanted
        if misfit.card == state.round.top:
            return AlreadyLaid(misfit.card)
        return DoesNotFit(misfit.card, state.round.wanted)

    def counts(self, state: State) -> tuple[int, ...]:
        return state.hands

    def table(self, state: State) -> Iterator[Event]:
        return self._top(state.round) if state.has_begun else iter([DealEach(state.hands[0])])

    def _take(self, state: State, seat: Seat, cards: int, chance: Chance) -> State:
        to_be_had = len(ALL_CARDS) - 1 - sum(state.hands)
        return replace(
            state, hands=put(state.hands, seat, state.hands[seat] + min(cards, to_be_had))
        )
