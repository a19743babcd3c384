"""Last! with the game master's cards."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voicegm.rules.calls import Act, Event, Expectation, Move, Offer, Question, turn_options
from voicegm.rules.cards import ALL_CARDS, BASE_CARDS, Card, without
from voicegm.rules.chance import Chance
from voicegm.rules.common import (
    AllPassed,
    AskCards,
    Draw,
    Drew,
    GameOver,
    Hand,
    MustPlay,
    NotInHand,
    Pass,
    Passed,
    Play,
    Playable,
    Turn,
)
from voicegm.rules.consistency import check_cards, check_per_seat, require
from voicegm.rules.engine import Steps
from voicegm.rules.games.last.calls import (
    CallLast,
    DoesNotFit,
    MayPlayIt,
    PlayWild,
    TopCard,
)
from voicegm.rules.games.last.computer import MIND, worth
from voicegm.rules.games.last.round import LastRules, hand_size
from voicegm.rules.games.last.state import Round, State
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seat, put


class Last(LastRules[State]):
    state_type = State
    mind = MIND

    def begin(self, chance: Chance) -> Steps[State]:
        top = chance.pick(BASE_CARDS)
        deck = chance.shuffle(without(ALL_CARDS, top))
        hands, pile = Piles.deal(deck, self.players, hand_size(self.players))
        yield TopCard(top)
        state = State(Round.starting_on(top, chance.pick(self.seats)), hands, pile, (top,))
        return (yield from self._until_someone_can_play(state, chance))

    def expects(self, state: State) -> Expectation:
        seat, plays = state.round.turn, self._plays_of(state)
        moves = [move for ways in plays.values() for move in ways]
        moves += [Draw()] if state.round.pending else [Pass()] if state.drawn else []
        owed, needless = self._last_calls(state)
        return Expectation(
            options=turn_options(seat, moves) + owed,
            cue=Turn(seat),
            turn=seat,
            asides=needless,
            misfits=(*map(Play, ALL_CARDS), Draw(), Pass()),
            offers=tuple(Offer(Playable(card), tuple(ways)) for card, ways in plays.items()),
        )

    def expects_unseen(self, state: State) -> Expectation:
        hands = put(state.hands.held, state.round.turn, without(ALL_CARDS, state.round.top))
        return self.expects(replace(state, hands=Piles(hands), drawn=None))

    def best_first(self, state: State) -> tuple[Offer, ...]:
        rank = partial(worth, hand=state.hand)
        best = (replace(o, moves=(max(o.moves, key=rank),)) for o in self.expects(state).offers)
        return tuple(sorted(best, key=lambda offer: rank(offer.moves[0]), reverse=True))

    def check(self, state: State) -> None:
        check_per_seat(self.players, state.hands.held)
        state.round.check()
        check_cards(ALL_CARDS, state.hands.cards, state.pile, state.discards)
        require(state.discards[-1:] == (state.round.top,), "the top card is the last discard")
        require(state.drawn in (None, *state.hands.cards), "a card that was drawn is in a hand")
        require(0 <= state.passes < self.players, "somebody may still play")

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        match act.move:
            case CallLast():
                return (yield from self._on_last(state, act.seat, chance))
            case Play(card) | PlayWild(card):
                hands, discards = state.hands.remove(act.seat, card), (*state.discards, card)
                state = replace(state, hands=hands, discards=discards, drawn=None, passes=0)
                state = yield from self._after_play(state, act.move, chance)
                if not hands[act.seat]:
                    return state
            case Draw():
                state = yield from self._draw_pending(state, chance)
            case Pass():
                yield Passed(act.seat)
                state = replace(state, drawn=None, round=self._next_turn(state.round))
        return (yield from self._until_someone_can_play(state, chance))

    def objection(self, state: State, misfit: Move) -> Event:
        if not isinstance(misfit, Play):
            return state.round.wanted if state.round.pending else MustPlay()
        if misfit.card not in state.hand:
            return NotInHand(state.round.turn, misfit.card)
        return DoesNotFit(misfit.card, state.round.wanted)

    def reshuffle(self, state: State, chance: Chance) -> State:
        return replace(state, pile=chance.shuffle(state.pile))

    def undealt(self, state: State) -> int:
        return len(state.pile)

    def counts(self, state: State) -> tuple[int, ...]:
        return state.hands.counts

    def table(self, state: State) -> Iterator[Event]:
        return self._top(state.round)

    def answer(self, state: State, question: Question) -> Iterator[Event]:
        if isinstance(question, AskCards):
            yield Hand(question.player, state.hands[question.player])
        else:
            yield from super().answer(state, question)

    def _plays_of(self, state: State) -> dict[Card, list[Move]]:
        cards = (state.drawn,) if state.drawn else state.hand
        return self._plays(state.round, cards, len(state.hand))

    def _take(self, state: State, seat: Seat, cards: int, chance: Chance) -> State:
        pile, discards = state.pile, state.discards
        if len(pile) < cards:
            pile, discards = pile + chance.shuffle(discards[:-1]), discards[-1:]
        hands = state.hands.add(seat, *pile[:cards])
        return replace(state, hands=hands, pile=pile[cards:], discards=discards)

    def _until_someone_can_play(self, state: State, chance: Chance) -> Steps[State]:
        """A player with no choice is not asked."""
        turns_lost = 0
        while not self._plays_of(state):
            if state.passes == self.players:
                yield from (AllPassed(), GameOver.by_fewest(state.hands.counts))
                return state
            turns_lost += 1
            if state.round.pending:
                state = yield from self._draw_pending(state, chance)
            else:
                state = yield from self._draw_one(state, chance)
        if turns_lost > 1 and not state.drawn:  # by ear, the top card is forgotten by now
            yield state.round.wanted
        return state

    def _draw_one(self, state: State, chance: Chance) -> Steps[State]:
        seat, before = state.round.turn, state.hand
        state = self._with_hand_grown(self._take(state, seat, 1, chance), seat)
        if state.hand == before:
            yield Passed(seat)
            return replace(state, passes=state.passes + 1, round=self._next_turn(state.round))
        yield Drew(seat, state.hand[-1], len(state.hand))
        if self._plays_of(state):
            yield MayPlayIt()
            return replace(state, drawn=state.hand[-1], passes=0)
        return replace(state, passes=0, round=self._next_turn(state.round))
