"""Domino with real cards: the game master follows the layout, and rejects what does not fit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicegm.rules.calls import Act, Event, Expectation, Move, Picture, Question
from voicegm.rules.cards import ALL_CARDS, BASE_CARDS, Card, Cards, without
from voicegm.rules.chance import Chance
from voicegm.rules.common import Draw, Pass, Play, Rolled
from voicegm.rules.consistency import check_cards, require
from voicegm.rules.engine import Rules, Steps
from voicegm.rules.games.domino import calls
from voicegm.rules.games.domino.dealt import hand_size
from voicegm.rules.games.domino.layout import Layout
from voicegm.rules.real_cards import (
    EndGame,
    Roll,
    by_anyone,
    name_the_winners,
    naming_the_winner,
)
from voicegm.rules.seats import Seats


@dataclass(frozen=True)
class WhoHasIt(Event):
    card: Card


@dataclass(frozen=True)
class DealHands(Event):
    cards: int


@dataclass(frozen=True)
class Noted(Event):
    pass


@dataclass(frozen=True)
class State:
    dice: Card
    layout: Layout
    thrown_away: Cards = ()
    is_ending: bool = False
    sharing: Seats | None = None  # in a tie, those who have been named so far

    @property
    def unseen(self) -> Cards:
        """Anyone may hold these. The game starts with the card that the dice show."""
        if not self.layout.laid:
            return (self.dice,)
        return without(ALL_CARDS, *self.layout.cards, *self.thrown_away)


class RealDomino(Rules[State]):
    name = "domino"
    state_type = State

    def shouts(self) -> tuple[Move, ...]:
        return ()

    def begin(self, chance: Chance) -> Steps[State]:
        yield DealHands(hand_size(self.players))
        return (yield from self._roll(chance))

    def expects(self, state: State) -> Expectation:
        if state.is_ending:
            return naming_the_winner(self.seats, state.sharing)
        layout, unseen = state.layout, state.unseen
        if not layout.laid:
            start = by_anyone(self.seats, (Play(state.dice), Roll(), EndGame()))
            return Expectation(start, WhoHasIt(state.dice), misfits=tuple(map(Play, ALL_CARDS)))
        lays = calls.ways_to_lay(layout, unseen)
        moves = [move for move in lays if not calls.names_a_side(move)]
        moves += [calls.Swap(card) for card in unseen if layout.joker_at(card)]
        moves += [calls.ThrowAway(c) for c in unseen if c.is_joker and layout.is_full_for(c)]
        return Expectation(
            options=by_anyone(self.seats, (*moves, Draw(), Pass(), EndGame())),
            asides=by_anyone(self.seats, filter(calls.names_a_side, lays)),
            misfits=(*map(Play, ALL_CARDS), *calls.near_misses(layout, unseen)),
            picture=layout.picture(),
        )

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        match act.move:
            case move if state.is_ending:
                return replace(state, sharing=(yield from name_the_winners(move, state.sharing)))
            case EndGame():
                return replace(state, is_ending=True)
            case Roll():
                return (yield from self._roll(chance))
            case Draw() | Pass():
                yield Noted()
            case calls.Swap(card):
                yield calls.Swapped.of(state.layout, card)
                return replace(state, layout=state.layout.swap(card))
            case calls.ThrowAway(card):
                yield calls.ThrownAway(card)
                return replace(state, thrown_away=(*state.thrown_away, card))
            case move:
                placement = calls.ways_to_lay(state.layout, state.unseen)[move]
                yield calls.Laid.of(None, placement)
                if calls.earns_another_turn(placement):
                    yield calls.AnotherTurn()
                return replace(state, layout=state.layout.lay(placement))
        return state

    def objection(self, state: State, misfit: Move) -> Event:
        card = calls.card_of(misfit)
        if card is None or not state.layout.laid:
            return Rolled(state.dice)
        return calls.why_not(state.layout, misfit, card)

    def check(self, state: State) -> None:
        state.layout.check()
        require(state.dice in BASE_CARDS, "the dice name a card")
        gone = (*state.layout.cards, *state.thrown_away)
        check_cards(ALL_CARDS, gone, without(ALL_CARDS, *gone))

    def picture(self, state: State) -> Picture:
        return state.layout.picture()

    def counts(self, state: State) -> None:
        return None

    def table(self, state: State) -> Iterator[Event]:
        if not state.layout.laid:
            yield Rolled(state.dice)
        yield from (calls.read_line(state.layout, face) for face in state.layout.rows)

    def questions(self, state: State) -> tuple[Question, ...]:
        return (*super().questions(state), *calls.QUESTIONS)

    def answer(self, state: State, question: Question) -> Iterator[Event]:
        yield from super().answer(state, question)
        yield from calls.describe(state.layout, question)

    def _roll(self, chance: Chance) -> Steps[State]:
        state = State(chance.roll_dice(), Layout())
        yield Rolled(state.dice)
        return state
