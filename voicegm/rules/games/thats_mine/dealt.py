"""That's Mine with the game master's cards."""

from collections.abc import Iterator
from dataclasses import replace

from voicegm.rules.calls import Act, Event, Expectation, Move, Question, shout
from voicegm.rules.cards import BASE_CARDS, JOKERS, Card
from voicegm.rules.chance import Chance
from voicegm.rules.common import AskCards, Dealer, Mine
from voicegm.rules.consistency import check_cards, check_per_seat, require
from voicegm.rules.digests import with_short_score
from voicegm.rules.engine import Events, Rules, Steps
from voicegm.rules.games.thats_mine.calls import (
    AskJokers,
    Centre,
    Claimed,
    Collected,
    FaceRolled,
    Jokers,
    NotYourJoker,
    OpenFace,
    Turned,
    WrongSlap,
)
from voicegm.rules.games.thats_mine.computer import MIND
from voicegm.rules.games.thats_mine.state import State
from voicegm.rules.piles import Piles
from voicegm.rules.races import Bench, most_cards_wins
from voicegm.rules.seats import Seat, Seats

FINE = 2  # cards


class ThatsMine(Rules[State]):
    name = "thats-mine"
    state_type = State
    mind = MIND
    has_turns = False

    def shouts(self) -> tuple[Move, ...]:
        return (Mine(),)

    def begin(self, chance: Chance) -> Steps[State]:
        each = len(JOKERS) // self.players
        jokers, set_aside = Piles.deal(chance.shuffle(JOKERS), self.players, each)
        dealer = None
        while dealer is None:
            die = chance.roll_face()
            dealer = jokers.holder(Card(None, die))
        bench = Bench.empty(self.players, self.house.sit_out, by_default=True)
        deck = chance.shuffle(BASE_CARDS)
        state = State(deck, jokers, set_aside, die, dealer, Piles.empty(self.players), bench)
        yield from self.answer(state, AskJokers())
        yield from (Dealer(dealer), FaceRolled(die))
        return _turn_card(state, chance)

    def expects(self, state: State) -> Expectation:
        options = tuple(
            shout(seat, Mine(), is_right=state.may_take(seat)) for seat in state.bench.playing
        )
        cue = Turned(state.centre[-1], state.face_first)
        return Expectation(options, cue, is_race=True, lapses=True)

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        seat = act.seat
        if not state.may_take(seat) and state.bench.forgives(seat, self.setup.young):
            yield NotYourJoker(state.kinds_of(seat))
            return replace(state, bench=(yield from state.bench.let_off(seat)))
        if not state.may_take(seat):
            fine = state.piles.newest(seat, FINE)
            yield WrongSlap(seat, len(fine))
            state = replace(
                state, piles=state.piles.remove(seat, *fine), centre=state.centre + fine
            )
            return (yield from self._end_round(state, chance, fined=seat))
        yield Claimed(seat, len(state.centre))
        piles = state.piles.add(seat, *state.centre)
        if state.is_open_round:
            before, piles = len(piles[seat]), piles.collect_from_each(payee=seat)
            yield Collected(seat, len(piles[seat]) - before)
            if state.deck:
                state = replace(state, dealer=seat, die=chance.roll_face())
                yield from (Dealer(seat), FaceRolled(state.die))
        return (yield from self._end_round(replace(state, piles=piles, centre=()), chance))

    def on_silence(self, state: State, chance: Chance) -> Steps[State]:
        return self._end_round(state, chance)

    def check(self, state: State) -> None:
        check_per_seat(self.players, state.jokers.held, state.piles.held)
        state.bench.check(self.players)
        check_cards(BASE_CARDS, state.deck, state.centre, state.piles.cards)
        check_cards(JOKERS, state.jokers.cards, state.set_aside)
        require(state.centre, "a card is turned")

    def helped(self, state: State) -> Seats:
        return state.bench.helped(self.setup.young)

    def sitting_out(self, state: State) -> Seats:
        return state.bench.out

    def reshuffle(self, state: State, chance: Chance) -> State:
        return replace(state, deck=chance.shuffle(state.deck))

    def undealt(self, state: State) -> int:
        return len(state.deck)

    def before_the_cue(self, state: State) -> State:
        return replace(state, deck=(state.centre[-1], *state.deck), centre=state.centre[:-1])

    def counts(self, state: State) -> tuple[int, ...]:
        return state.piles.counts

    def table(self, state: State) -> Iterator[Event]:
        yield from (FaceRolled(state.die), Centre(len(state.centre)))

    def questions(self, state: State) -> tuple[Question, ...]:
        return (*super().questions(state), AskJokers())

    def answer(self, state: State, question: Question) -> Iterator[Event]:
        yield from super().answer(state, question)
        for seat in self.seats:
            if question in (AskJokers(), AskCards(seat)):
                yield Jokers(seat, state.kinds_of(seat))

    def digest(self, events: Events) -> Events:
        """Who deals makes no difference while the game master turns the cards."""
        kept = (event for event in with_short_score(events) if not isinstance(event, Dealer))
        return tuple(OpenFace(e.face) if isinstance(e, FaceRolled) else e for e in kept)

    def _end_round(self, state: State, chance: Chance, fined: Seat | None = None) -> Steps[State]:
        if not state.deck:
            yield from most_cards_wins(state.piles, chance)
            return state
        state = replace(state, bench=(yield from state.bench.after_race(self.setup.young, fined)))
        return _turn_card(state, chance)


def _turn_card(state: State, chance: Chance) -> State:
    card = state.deck[0]
    # If the colour always came first, colour jokers would always win.
    face_first = card.face == state.die or chance.pick((True, False))
    return replace(state, deck=state.deck[1:], centre=(*state.centre, card), face_first=face_first)
