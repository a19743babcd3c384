"""Call Out with the game master's cards."""

from collections.abc import Iterator
from dataclasses import replace

from voicegm.rules.calls import (
    BLUNDER,
    NEAR_MISS,
    Act,
    Event,
    Expectation,
    Move,
    Option,
    Question,
    shout,
)
from voicegm.rules.cards import BASE_CARDS
from voicegm.rules.chance import Chance
from voicegm.rules.common import AskCards, Dealer, Name, Rolled
from voicegm.rules.consistency import check_cards, check_per_seat, require
from voicegm.rules.digests import with_short_score
from voicegm.rules.engine import Events, Rules, Steps
from voicegm.rules.games.call_out.calls import (
    AllTurnedDown,
    Dealt,
    DiceRaceWon,
    NoMatchWith,
    Reminder,
    RightName,
    TurnedDown,
    WrongName,
    YoungPrize,
)
from voicegm.rules.games.call_out.computer import MIND
from voicegm.rules.games.call_out.state import State
from voicegm.rules.piles import Piles
from voicegm.rules.races import Bench, most_cards_wins
from voicegm.rules.seats import Seat, Seats, left_of, others_clockwise, put

PRIZE = 2  # cards, for a right call
# A head start makes up for being slow, but not for forgetting the cards, which decides this game.
YOUNG_PRIZE = 3


class CallOut(Rules[State]):
    name = "call-out"
    state_type = State
    mind = MIND
    has_turns = False

    def shouts(self) -> tuple[Move, ...]:
        return tuple(map(Name, self.seats))

    def begin(self, chance: Chance) -> Steps[State]:
        dealer = self.setup.first_in_alphabet
        state = State(
            deck=chance.shuffle(BASE_CARDS),
            dice=chance.roll_dice(),
            dealer=dealer,
            dealt_to=dealer,
            face_up=(None,) * self.players,
            face_down=Piles.empty(self.players),
            bench=Bench.empty(self.players, self.house.sit_out, by_default=False),
        )
        yield Dealer(dealer)
        yield Rolled(state.dice)
        return self._deal(state)

    def expects(self, state: State) -> Expectation:
        options = tuple(
            self._option(state, caller, named)
            for caller in state.bench.playing
            for named in self.seats
        )
        cue = Dealt(state.dealt_to, state.just_turned)
        return Expectation(options, cue, is_race=True, lapses=True)

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        assert isinstance(act.move, Name)
        caller, named = act.seat, act.move.player
        if self._is_dice_race(state):
            if named != caller:
                return state  # mistakes are free in a dice race, and it goes on
            return (yield from self._win_dice_race(state, caller, chance))
        if state.cards_match(caller, named):
            return (yield from self._reward(state, caller, named, chance))
        if state.bench.forgives(caller, self.setup.young):
            yield NoMatchWith(state.face_up[caller])
            return replace(state, bench=(yield from state.bench.let_off(caller)))
        return (yield from self._fine(state, caller, named, chance))

    def on_silence(self, state: State, chance: Chance) -> Steps[State]:
        return self._end_round(state, chance)

    def check(self, state: State) -> None:
        check_per_seat(self.players, state.face_up, state.face_down.held)
        state.bench.check(self.players)
        check_cards(BASE_CARDS, state.deck, state.piles.cards)
        require(any(shown.player == state.dealt_to for shown in state.showing), "a card is dealt")

    def further_help(self) -> Events:
        return (YoungPrize(YOUNG_PRIZE),)

    def helped(self, state: State) -> Seats:
        return state.bench.helped(self.setup.young)

    def sitting_out(self, state: State) -> Seats:
        return state.bench.out

    def reshuffle(self, state: State, chance: Chance) -> State:
        return replace(state, deck=chance.shuffle(state.deck))

    def undealt(self, state: State) -> int:
        return len(state.deck)

    def before_the_cue(self, state: State) -> State:
        face_up = put(state.face_up, state.dealt_to, None)
        return replace(state, deck=(state.just_turned, *state.deck), face_up=face_up)

    def counts(self, state: State) -> tuple[int, ...]:
        return state.piles.counts

    def table(self, state: State) -> Iterator[Event]:
        yield Reminder(state.dice, state.showing)

    def answer(self, state: State, question: Question) -> Iterator[Event]:
        yield from super().answer(state, question)
        if isinstance(question, AskCards):
            yield from (shown for shown in state.showing if shown.player == question.player)

    def digest(self, events: Events) -> Events:
        # A lap deals everyone a new card, so it has named all that show, and the dice are the same.
        unsaid: tuple[type, ...] = () if self.house.reminders == "always" else (Reminder,)
        if any(isinstance(event, DiceRaceWon) for event in events):
            unsaid += (Dealer,)
        return tuple(with_short_score(e for e in events if not isinstance(e, unsaid)))

    def _option(self, state: State, caller: Seat, named: Seat) -> Option:
        if self._is_dice_race(state):
            call = shout(caller, Name(named), is_right=named == caller)
            return replace(call, fined=False, is_free_mistake=call.fined)
        has_a_match = any(state.cards_match(caller, other) for other in self.seats)
        is_right = state.cards_match(caller, named)
        return shout(caller, Name(named), is_right, NEAR_MISS if has_a_match else BLUNDER)

    def _is_dice_race(self, state: State) -> bool:
        if self.house.dice_match == "either":
            return state.just_turned.matches(state.dice)
        return state.just_turned == state.dice

    def _reward(self, state: State, caller: Seat, named: Seat, chance: Chance) -> Steps[State]:
        state = state.turn_down(caller, named)
        prize = YOUNG_PRIZE if caller in self.helped(state) else PRIZE
        yield RightName(caller, named, len(state.face_down.newest(named, prize)))
        yield TurnedDown((caller, named))
        paid = state.face_down.pay(payer=named, payee=caller, cards=prize)
        return (yield from self._end_round(replace(state, face_down=paid), chance))

    def _fine(self, state: State, caller: Seat, named: Seat, chance: Chance) -> Steps[State]:
        payees = others_clockwise(caller, self.players)[: len(state.piles[caller])]
        yield WrongName(caller, named, payees)
        if state.face_up[caller]:
            yield TurnedDown((caller,))
        state = state.turn_down(caller)
        paid = state.face_down.pay_each_clockwise(payer=caller)
        return (yield from self._end_round(replace(state, face_down=paid), chance, fined=caller))

    def _win_dice_race(self, state: State, caller: Seat, chance: Chance) -> Steps[State]:
        state = state.turn_down(*self.seats)
        paid = state.face_down.collect_from_each(payee=caller)
        yield DiceRaceWon(caller, len(paid[caller]) - len(state.face_down[caller]))
        state = replace(state, face_down=paid, dealer=caller, dealt_to=caller)
        if state.deck:
            state = replace(state, dice=chance.roll_dice())
            yield from (AllTurnedDown(), Dealer(caller), Rolled(state.dice))
        return (yield from self._end_round(state, chance, just_rolled=True))

    def _end_round(
        self, state: State, chance: Chance, fined: Seat | None = None, just_rolled: bool = False
    ) -> Steps[State]:
        if not state.deck:
            yield from most_cards_wins(state.piles, chance)
            return state
        state = replace(state, bench=(yield from state.bench.after_race(self.setup.young, fined)))
        lap_is_done = state.dealt_to == state.dealer
        due = {"always": True, "lap": lap_is_done, "off": False}[self.house.reminders]
        if due and not just_rolled:
            yield from self.table(state)
        return self._deal(state)

    def _deal(self, state: State) -> State:
        seat = left_of(state.dealt_to, self.players)
        state = state.turn_down(seat)
        face_up = put(state.face_up, seat, state.deck[0])
        return replace(state, deck=state.deck[1:], dealt_to=seat, face_up=face_up)
