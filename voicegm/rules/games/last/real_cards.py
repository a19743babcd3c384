"""Last! with real cards: the game master follows the top card, the turn and each hand's size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicegm.rules.calls import Act, Count, Event, Expectation, Move, Option, turn_options
from voicegm.rules.cards import ALL_CARDS, BASE_CARDS, Card, without
from voicegm.rules.chance import Chance
from voicegm.rules.common import (
    AllPassed,
    AlreadyLaid,
    Draw,
    GameOver,
    Holds,
    Pass,
    Passed,
    Play,
    Turn,
)
from voicegm.rules.consistency import check_per_seat, require
from voicegm.rules.engine import Steps
from voicegm.rules.games.last.calls import (
    CallLast,
    DoesNotFit,
    PlayWild,
    TopCard,
)
from voicegm.rules.games.last.round import LastRules, hand_size
from voicegm.rules.games.last.state import Round, WithRound
from voicegm.rules.house import Effect
from voicegm.rules.real_cards import EndGame, by_anyone, name_the_winners, naming_the_winner
from voicegm.rules.seats import Seat, Seats, put

_MOST_SAID = 12  # cards in a hand that the table can name: a pack has no more numbers


@dataclass(frozen=True)
class TurnIs(Move):
    puts_right = True
    player: Seat


@dataclass(frozen=True)
class TopCardIs(Move):
    puts_right = True
    top: Card


@dataclass(frozen=True)
class MyHandIs(Move):
    puts_right = True
    cards: int

    @property
    def count(self) -> Count:
        return Count(self.cards)


@dataclass(frozen=True)
class HandIs(MyHandIs):
    player: Seat


@dataclass(frozen=True)
class TurnGoesTo(Event):
    player: Seat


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
    is_ending: bool = False
    sharing: Seats | None = None  # in a tie, those who have been named so far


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
        if state.is_ending:
            return naming_the_winner(self.seats, state.sharing)
        if not state.has_begun:
            moves = (*map(Play, BASE_CARDS), EndGame())
            return Expectation(by_anyone(self.seats, moves), WhichTopCard())
        plays = self._plays(state.round, without(ALL_CARDS, state.round.top), state.hands[seat])
        giving_up: list[Move] = [] if state.has_drawn else [Draw()]
        giving_up += [] if state.round.pending else [Pass()]
        ways = (move for moves in plays.values() for move in moves)
        owed, needless = self._last_calls(state)
        return Expectation(
            options=turn_options(seat, (*ways, *giving_up, EndGame())) + owed,
            cue=PlayOrPass() if state.has_drawn else Turn(seat),
            turn=seat,
            asides=needless + self._ways_to_put_right(seat),
            misfits=(*map(Play, ALL_CARDS), Draw(), Pass()),
        )

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        seat = act.seat
        match act.move:
            case move if state.is_ending:
                sharing = yield from name_the_winners(move, state.sharing, state.hands)
                return replace(state, sharing=sharing)
            case EndGame():
                return replace(state, is_ending=True)
            case move if move.puts_right:
                return (yield from self._put_right(state, act))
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

    def check(self, state: State) -> None:
        check_per_seat(self.players, state.hands)
        state.round.check()
        require(min(state.hands) > 0, "everyone holds a card")

    def counts(self, state: State) -> tuple[int, ...]:
        return state.hands

    def table(self, state: State) -> Iterator[Event]:
        return self._top(state.round) if state.has_begun else iter([DealEach(state.hands[0])])

    def _ways_to_put_right(self, turn: Seat) -> tuple[Option, ...]:
        """A voice that is not known speaks for the player whose turn it is, so they come first."""
        sizes = range(1, _MOST_SAID + 1)
        hands = (HandIs(cards, seat) for seat in self.seats for cards in sizes)
        told = (*map(TurnIs, self.seats), *map(TopCardIs, ALL_CARDS), *hands)
        return turn_options(turn, told) + by_anyone(
            (turn, *(seat for seat in self.seats if seat != turn)), map(MyHandIs, sizes)
        )

    def _put_right(self, state: State, act: Act) -> Steps[State]:
        """The table is always believed, and nobody is fined for what the game master missed."""
        round_, move = state.round, act.move
        if isinstance(move, MyHandIs):
            seat = move.player if isinstance(move, HandIs) else act.seat
            yield Holds(seat, move.cards)
            round_ = replace(round_, owes_last=None) if round_.owes_last == seat else round_
            return replace(state, round=round_, hands=put(state.hands, seat, move.cards))
        if isinstance(move, TurnIs):
            yield TurnGoesTo(move.player)
            round_ = replace(round_, turn=move.player, has_called=False)
        elif isinstance(move, TopCardIs):
            card, is_wild = move.top, self._effect(move.top) is Effect.WILD
            pending = round_.pending if card.face == round_.face else 0
            colour, face = card.colour or round_.colour, None if is_wild else card.face
            round_ = replace(round_, top=card, colour=colour, face=face, pending=pending)
            yield from self._top(round_)
        return replace(state, round=round_, has_drawn=False, passes=0)

    def _take(self, state: State, seat: Seat, cards: int, chance: Chance) -> State:
        to_be_had = max(len(ALL_CARDS) - 1 - sum(state.hands), 0)
        return replace(
            state, hands=put(state.hands, seat, state.hands[seat] + min(cards, to_be_had))
        )
