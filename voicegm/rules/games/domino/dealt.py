"""Domino with the game master's cards."""

from collections.abc import Iterator
from dataclasses import replace

from voicegm.rules.calls import (
    Act,
    Event,
    Expectation,
    Move,
    Offer,
    Picture,
    Question,
    turn_options,
)
from voicegm.rules.cards import ALL_CARDS, without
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
    Rolled,
    Turn,
)
from voicegm.rules.consistency import check_cards, check_per_seat, require
from voicegm.rules.digests import jokers_in, with_runs_summed_up
from voicegm.rules.engine import Events, Rules, Steps
from voicegm.rules.games.domino import calls
from voicegm.rules.games.domino.calls import CanGiveUp, EarnsATurn
from voicegm.rules.games.domino.computer import MIND
from voicegm.rules.games.domino.layout import Layout, Placement
from voicegm.rules.games.domino.state import State
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seats, left_of, put, seats_with

HAND = 8  # cards, where there are enough


def hand_size(players: int) -> int:
    return min(HAND, len(ALL_CARDS) // players)


class Domino(Rules[State]):
    name = "domino"
    state_type = State
    mind = MIND

    def shouts(self) -> tuple[Move, ...]:
        return ()

    def begin(self, chance: Chance) -> Steps[State]:
        each = hand_size(self.players)
        hands, pile = Piles.deal(chance.shuffle(ALL_CARDS), self.players, each)
        holder = None
        while holder is None:
            card = chance.roll_dice()
            holder = hands.holder(card)
        yield Rolled(card)
        state = State(hands, pile, holder, Layout())
        return (yield from self._lay(state, state.lays[Play(card)]))

    def expects(self, state: State) -> Expectation:
        lays = state.lays
        offers = [Offer(reading, (move,)) for move, reading in state.free_moves.items()]
        for card in state.hand:
            ways = {m: p for m, p in lays.items() if p.card == card and not calls.names_a_side(m)}
            if ways:
                earns = any(map(calls.earns_another_turn, ways.values()))
                offers.append(Offer(EarnsATurn(card) if earns else Playable(card), tuple(ways)))
        give_up, or_else = (Draw(), Pass()) if state.pile else (Pass(), Draw())
        if not lays:
            offers.append(Offer(CanGiveUp(bool(state.pile)), (give_up,)))
        asides = filter(calls.names_a_side, lays) if lays else (or_else,)
        near_misses = calls.near_misses(state.layout, state.hand)
        return Expectation(
            options=turn_options(state.turn, (move for offer in offers for move in offer.moves)),
            cue=Turn(state.turn),
            turn=state.turn,
            asides=turn_options(state.turn, asides),
            misfits=(*map(Play, ALL_CARDS), *near_misses, Draw(), Pass()),
            offers=tuple(offers),
            offers_at_once=True,
            picture=state.layout.picture(),
        )

    def expects_unseen(self, state: State) -> Expectation:
        unseen = without(ALL_CARDS, *state.layout.cards, *state.thrown_away)
        hands = Piles(put(state.hands.held, state.turn, unseen))
        expectation = self.expects(replace(state, hands=hands))
        laid = calls.near_misses(state.layout, state.layout.cards)
        return replace(expectation, misfits=(*expectation.misfits, *laid))

    def best_first(self, state: State) -> tuple[Offer, ...]:
        """What keeps the turn comes first. A joker is kept for when nothing else fits."""
        lays = state.lays

        def rank(move: Move) -> tuple[int, bool]:
            if move in lays:
                return 1 if calls.earns_another_turn(lays[move]) else 2, lays[move].card.is_joker
            return 0 if move in state.free_moves else 3, False

        best = ((min(offer.moves, key=rank), offer.reading) for offer in self.expects(state).offers)
        return tuple(
            Offer(Playable(lays[move].card) if move in lays else reading, (move,))
            for move, reading in sorted(best, key=lambda pair: rank(pair[0]))
        )

    def check(self, state: State) -> None:
        check_per_seat(self.players, state.hands.held)
        require(0 <= state.passes < self.players, "somebody may still play")
        state.layout.check()
        places = (state.hands.cards, state.pile, state.layout.cards, state.thrown_away)
        check_cards(ALL_CARDS, *places)

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        match act.move:
            case calls.Swap(card):
                yield (swapped := calls.Swapped.of(state.layout, card))
                hands = state.hands.remove(act.seat, card).add(act.seat, swapped.joker)
                state = replace(state, hands=hands, layout=state.layout.swap(card))
            case calls.ThrowAway(card):
                yield calls.ThrownAway(card)
                hands = state.hands.remove(act.seat, card)
                state = replace(state, hands=hands, thrown_away=(*state.thrown_away, card))
            case Draw() | Pass():
                state = yield from self._draw_or_pass(state)
            case move:
                return (yield from self._lay(state, state.lays[move]))
        return (yield from self._until_someone_can_act(state))

    def objection(self, state: State, misfit: Move) -> Event:
        card = calls.card_of(misfit)
        if card is None:
            return MustPlay()
        if card not in state.hand and card not in state.layout.cards:
            return NotInHand(state.turn, card)
        return calls.why_not(state.layout, misfit, card)

    def reshuffle(self, state: State, chance: Chance) -> State:
        return replace(state, pile=chance.shuffle(state.pile))

    def undealt(self, state: State) -> int:
        return len(state.pile)

    def picture(self, state: State) -> Picture:
        return state.layout.picture()

    def counts(self, state: State) -> tuple[int, ...]:
        return state.hands.counts

    def table(self, state: State) -> Iterator[Event]:
        return (calls.read_line(state.layout, face) for face in state.layout.rows)

    def questions(self, state: State) -> tuple[Question, ...]:
        return (*super().questions(state), *calls.QUESTIONS, calls.AskDoubles())

    def answer(self, state: State, question: Question) -> Iterator[Event]:
        if isinstance(question, AskCards):
            yield Hand(question.player, state.hands[question.player])
        elif isinstance(question, calls.AskDoubles):
            doubles = (way.card for way in state.lays.values() if calls.earns_another_turn(way))
            yield calls.Doubles(state.turn, tuple(dict.fromkeys(doubles)))
        else:
            yield from super().answer(state, question)
            yield from calls.describe(state.layout, question)

    def digest(self, events: Events) -> Events:
        """The first card is the one on the dice, so it is named once."""
        return tuple(with_runs_summed_up(e for e in events if not isinstance(e, Rolled)))

    def lessons(self, event: Event) -> Iterator[Event]:
        if jokers_in(event):
            yield calls.JokerStandsIn()

    def match_point(self, state: State) -> Seats:
        return seats_with(1, state.hands.counts)

    def _lay(self, state: State, placement: Placement) -> Steps[State]:
        yield calls.Laid.of(state.turn, placement)
        hands = state.hands.remove(state.turn, placement.card)
        state = replace(state, hands=hands, layout=state.layout.lay(placement), passes=0)
        if not calls.earns_another_turn(placement):
            state = replace(state, turn=left_of(state.turn, self.players))
        elif state.hand:
            yield calls.AnotherTurn()
        return (yield from self._until_someone_can_act(state))

    def _draw_or_pass(self, state: State) -> Steps[State]:
        if state.pile:
            yield Drew(state.turn, state.pile[0], len(state.hand) + 1)
            hands = state.hands.add(state.turn, state.pile[0])
            state = replace(state, hands=hands, pile=state.pile[1:])
        else:
            yield Passed(state.turn)
            state = replace(state, passes=state.passes + 1)
        return replace(state, turn=left_of(state.turn, self.players))

    def _until_someone_can_act(self, state: State) -> Steps[State]:
        """A player with no choice is not asked."""
        while all(state.hands.counts):
            if state.passes == self.players:
                yield AllPassed()
                break
            if state.lays or state.free_moves:
                return state
            state = yield from self._draw_or_pass(state)
        yield GameOver.by_fewest(state.hands.counts)
        return state
