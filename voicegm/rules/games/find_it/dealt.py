"""Find It with the game master's cards."""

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
from voicegm.rules.cards import BASE_CARDS, Card, Cards, without
from voicegm.rules.chance import Chance
from voicegm.rules.common import AskScore, GameOver, Mine, Name, Rolled, Touch
from voicegm.rules.consistency import check_cards, check_counts, check_per_seat, require
from voicegm.rules.digests import with_short_score
from voicegm.rules.engine import Events, Rules, Steps
from voicegm.rules.games.find_it import spread
from voicegm.rules.games.find_it.calls import (
    AllOut,
    Floor,
    Found,
    Gone,
    Know,
    NoAnswer,
    NotTheCard,
    OnTable,
    OutForRoll,
    OutOfRolls,
    Owes,
    Read,
    Remembered,
    Returned,
    Sought,
    Target,
    WrongAnswer,
    WrongCard,
    YoungTarget,
)
from voicegm.rules.games.find_it.computer import MIND
from voicegm.rules.games.find_it.state import State
from voicegm.rules.house import Setup
from voicegm.rules.piles import Piles
from voicegm.rules.races import Bench, most_cards_wins
from voicegm.rules.seats import Seat, Seats, put
from voicegm.rules.view import View

TARGETS = {2: 10, 3: 9, 4: 8, 5: 7}  # cards, by the number of players
BIG_TABLE_TARGET = 5
YOUNG_LEAD = 1  # cards fewer that a young player needs: a head start is no help in remembering
SEARCH = 5  # cards read after a roll
BRISK = 0.6  # of the call window, for each of them: longer than a grown-up takes to react


def target_of(setup: Setup) -> int:
    return setup.house.target or TARGETS.get(setup.players, BIG_TABLE_TARGET)


class FindIt(Rules[State]):
    name = "find-it"
    state_type = State
    mind = MIND
    has_a_spread = True

    @property
    def target(self) -> int:
        return target_of(self.setup)

    def shouts(self) -> tuple[Move, ...]:
        return (Mine(), Know())

    def begin(self, chance: Chance) -> Steps[State]:
        bench = Bench.empty(self.players, self.house.sit_out, by_default=False)
        state = State(BASE_CARDS, Piles.empty(self.players), (0,) * self.players, bench, Seat(0))
        yield Target(self.target)
        return (yield from self._roll(state, chance))

    def expects(self, state: State) -> Expectation:
        holder, seed = state.piles.holder(state.dice), self.setup.seed
        if state.floor is not None and state.is_pointing:
            return spread.pointing(state, seed, state.floor)
        if state.floor is not None:
            names = (Option(Act(state.floor, Name(s)), fined=s != holder) for s in self.seats)
            cue = Floor(state.floor, state.dice)
            return Expectation(tuple(names), cue, lapses=True, turn=state.floor)
        players = tuple(seat for seat in state.bench.playing if seat not in state.out)
        if self.setup.by_eye:
            return spread.searching(state, seed, players)
        options = tuple(option for seat in players for option in _calls_of(seat, state))
        if not state.search:
            return Expectation(options, Gone(state.dice), is_race=True, lapses=True)
        # Its luck is apart from the game's, so the order of the words changes no roll.
        order = Chance(seed, f"order/{state.rolls}/{len(state.search)}")
        reading = Read(state.search[0], face_first=order.pick((True, False)))
        return Expectation(options, reading, is_race=True, lapses=True, length=BRISK)

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        seat, holder = act.seat, state.piles.holder(state.dice)
        match act.move:
            case Mine() if self.setup.by_eye:
                return replace(state, floor=seat, is_pointing=True)
            case Mine():
                return (yield from self._claim(state, seat, state.search[0], chance))
            case Touch(place):
                card = spread.places(self.setup.seed)[place - 1]
                return (yield from self._claim(state, seat, card, chance))
            case Know() if holder is not None:
                return replace(state, floor=seat)
            case Name(named) if named == holder:
                yield Remembered(seat, named, own=named == seat)
                state = replace(state, piles=state.piles.remove(named, state.dice))
                return (yield from self._win_card(state, seat, chance))
        yield WrongAnswer(seat, act.move.player if isinstance(act.move, Name) else None)
        if state.bench.forgives(seat, self.setup.young):
            return (yield from self._miss_the_roll(state, seat, chance))
        return (yield from self._fine(state, seat, chance))

    def on_silence(self, state: State, chance: Chance) -> Steps[State]:
        if state.floor is not None and state.is_pointing:
            return (yield from self._claim(state, state.floor, None, chance))
        if state.floor is not None:
            yield NoAnswer(state.floor)
            return (
                yield from self._next_race(replace(state, out=(*state.out, state.floor)), chance)
            )
        if self.setup.by_eye or not state.search or state.search[0] == state.dice:
            return (yield from self._next_race(state, chance, roll_is_over=True))
        return (yield from self._next_race(replace(state, search=state.search[1:]), chance))

    def check(self, state: State) -> None:
        check_per_seat(self.players, state.piles.held, state.debts)
        check_counts(state.rolls, *state.debts)
        state.bench.check(self.players)
        check_cards(BASE_CARDS, state.table, state.piles.cards)
        require(state.is_rolled and state.dice in BASE_CARDS, "the dice name a card")
        require({*state.search} <= {*state.table}, "only cards on the table are read")

    def helped(self, state: State) -> Seats:
        return state.bench.helped(self.setup.young)

    def sitting_out(self, state: State) -> Seats:
        return tuple(seat for seat in self.seats if seat in (*state.out, *state.bench.out))

    def reshuffle(self, state: State, chance: Chance) -> State:
        return replace(state, search=state.search[:1] + chance.shuffle(state.search[1:]))

    def undealt(self, state: State) -> int:
        return len(state.table)

    def counts(self, state: State) -> tuple[int, ...]:
        return state.piles.counts

    def table(self, state: State) -> Iterator[Event]:
        """Not which cards: that would tell whether the rolled one is gone."""
        if state.is_rolled:
            yield Rolled(state.dice)
        yield OnTable(len(state.table))

    def before_the_cue(self, state: State) -> State:
        return replace(state, is_rolled=not self.setup.by_eye)

    def view(
        self, state: State, seat: Seat | None, is_over: bool = False, is_open: bool = True
    ) -> View:
        view = super().view(state, seat, is_over, is_open)
        view = replace(view, target=self.target, debts=state.debts)
        if not (self.setup.by_eye or state.is_pointing):
            return view
        return replace(view, is_by_eye=True, spread=spread.lying(state, self.setup.seed))

    def digest(self, events: Events) -> Events:
        """The next roll shows that everyone was out. The target waits for the first card won."""
        return tuple(with_short_score(e for e in events if not isinstance(e, AllOut | Target)))

    def lessons(self, event: Event) -> Iterator[Event]:
        if isinstance(event, Found):
            yield Target(self.target)

    def answer(self, state: State, question: Question) -> Iterator[Event]:
        yield from super().answer(state, question)
        if question == AskScore():
            yield Target(self.target)

    def match_point(self, state: State) -> Seats:
        near = (s for s in self.seats if len(state.piles[s]) == self._target_of(state, s) - 1)
        return tuple(seat for seat in near if not state.debts[seat])

    def further_help(self) -> Events:
        return (YoungTarget(self.target - YOUNG_LEAD),) if self.target > YOUNG_LEAD else ()

    def _target_of(self, state: State, seat: Seat) -> int:
        return max(self.target - YOUNG_LEAD * (seat in self.helped(state)), 1)

    def _claim(self, state: State, seat: Seat, card: Card | None, chance: Chance) -> Steps[State]:
        is_by_eye, state = self.setup.by_eye or state.is_pointing, replace(state, is_pointing=False)
        if card == state.dice:
            yield Found(seat, state.dice)
            state = replace(state, table=without(state.table, state.dice))
            return (yield from self._win_card(state, seat, chance))
        if seat in self.helped(state):
            yield NotTheCard(state.dice)
            return (yield from self._miss_the_roll(state, seat, chance))
        yield WrongCard(seat, card)
        state = replace(state, out=(*state.out, seat), out_next_roll=(*state.out_next_roll, seat))
        state = state if is_by_eye else replace(state, search=state.search[1:])
        return (yield from self._next_race(state, chance))

    def _win_card(self, state: State, seat: Seat, chance: Chance) -> Steps[State]:
        state = replace(state, roller=seat)
        if debt := state.debts[seat]:
            yield Returned(seat, state.dice, as_debt=True)
            debts = put(state.debts, seat, debt - 1)
            state = replace(state, table=(*state.table, state.dice), debts=debts)
        else:
            state = replace(state, piles=state.piles.add(seat, state.dice))
        if len(state.piles[seat]) >= self._target_of(state, seat):
            yield GameOver((seat,), state.piles.counts)
            return state
        return (yield from self._next_race(state, chance, roll_is_over=True))

    def _miss_the_roll(self, state: State, seat: Seat, chance: Chance) -> Steps[State]:
        """All that a young player's slip costs. The race goes on for the others."""
        yield OutForRoll(seat)
        bench = yield from state.bench.after_slip(seat, self.setup.young)
        state = replace(state, bench=bench, out=(*state.out, seat), floor=None)
        if len(state.out) < self.players:
            return state
        return (yield from self._next_race(state, chance))

    def _fine(self, state: State, seat: Seat, chance: Chance) -> Steps[State]:
        returned = state.piles.newest(seat, 1)
        if returned:
            yield Returned(seat, returned[0], as_debt=False)
        else:
            state = replace(state, debts=put(state.debts, seat, state.debts[seat] + 1))
            yield Owes(seat, state.debts[seat])
        piles, table = state.piles.remove(seat, *returned), state.table + returned
        state = replace(state, piles=piles, table=table, out=(*state.out, seat))
        return (yield from self._next_race(state, chance, state.dice in returned, fined=seat))

    def _next_race(
        self, state: State, chance: Chance, roll_is_over: bool = False, fined: Seat | None = None
    ) -> Steps[State]:
        bench = yield from state.bench.after_race(self.setup.young, fined)
        state = replace(state, floor=None, bench=bench)
        if not roll_is_over and len(state.out) == self.players:
            yield AllOut()
        elif not roll_is_over:
            return state
        return (yield from self._roll(state, chance))

    def _roll(self, state: State, chance: Chance) -> Steps[State]:
        if len(state.out_next_roll) == self.players:  # a roll that nobody could play is not read
            state = replace(state, rolls=state.rolls + 1, out_next_roll=())
        if state.rolls >= self.house.max_rolls:
            yield OutOfRolls()
            yield from most_cards_wins(state.piles, chance)
            return state
        dice = chance.roll_dice()
        yield Sought(state.roller, dice)
        state = replace(state, rolls=state.rolls + 1, out=state.out_next_roll, out_next_roll=())
        return replace(state, dice=dice, search=_search(state.table, dice, chance))


def _calls_of(seat: Seat, state: State) -> Iterator[Option]:
    if state.search:
        card = state.search[0]
        odds = NEAR_MISS if card.matches(state.dice) else BLUNDER
        yield shout(seat, Mine(), is_right=card == state.dice, if_wrong=odds)
    yield shout(seat, Know(), is_right=state.piles.holder(state.dice) is not None)


def _search(table: Cards, dice: Card, chance: Chance) -> Cards:
    """Near misses and one stranger, as many whether or not the rolled card is among them."""
    others = chance.shuffle(without(table, dice))
    near = [card for card in others if card.matches(dice)]
    strangers = [card for card in others if not card.matches(dice)]
    rolled = [dice] if dice in table else []
    return chance.shuffle([*rolled, *strangers[:1], *near, *strangers[1:]][:SEARCH])
