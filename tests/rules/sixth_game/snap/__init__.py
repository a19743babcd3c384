"""Snap: be first to shout when a card has the colour of the one before. Three snaps win."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicegm.rules.calls import Act, Event, Expectation, Move, Option
from voicegm.rules.cards import BASE_CARDS, Card, Cards
from voicegm.rules.chance import Chance
from voicegm.rules.common import GameOver
from voicegm.rules.engine import Rules, Steps
from voicegm.rules.entry import Entry
from voicegm.rules.memory import Memory
from voicegm.rules.mind import Mind, with_slips
from voicegm.rules.piles import Piles
from voicegm.rules.races import most_cards_wins
from voicegm.rules.seats import Seat
from voicegm.rules.skill import Skill
from voicegm.rules.view import View

TARGET = 3


@dataclass(frozen=True)
class CallSnap(Move):
    pass


@dataclass(frozen=True)
class Flipped(Event):
    card: Card
    onto: Card


@dataclass(frozen=True)
class Snapped(Event):
    player: Seat
    is_right: bool


@dataclass(frozen=True)
class State:
    deck: Cards  # the first lies under the second, which has just been flipped
    won: Piles

    @property
    def flipped(self) -> Flipped:
        return Flipped(self.deck[1], onto=self.deck[0])

    @property
    def is_snap(self) -> bool:
        return self.deck[0].shares_colour(self.deck[1])


def _decide(view: View, memory: Memory, skill: Skill, luck: Chance) -> Move | None:
    (flipped,) = view.sees(Flipped)
    call = CallSnap() if flipped.card.shares_colour(flipped.onto) else None
    return with_slips(view, call, skill, luck)


class Snap(Rules[State]):
    name = "snap"
    state_type = State
    has_turns = False
    mind = Mind(_decide)

    def shouts(self) -> tuple[Move, ...]:
        return (CallSnap(),)

    def begin(self, chance: Chance) -> Steps[State]:
        yield from ()
        return State(chance.shuffle(BASE_CARDS), Piles.empty(self.players))

    def expects(self, state: State) -> Expectation:
        options = tuple(Option(Act(seat, CallSnap()), is_shout=True) for seat in self.seats)
        return Expectation(options, state.flipped, is_race=True, lapses=True)

    def on_call(self, state: State, act: Act, chance: Chance) -> Steps[State]:
        yield Snapped(act.seat, state.is_snap)
        if state.is_snap:
            state = replace(state, won=state.won.add(act.seat, state.deck[0]))
        if len(state.won[act.seat]) == TARGET:
            yield GameOver((act.seat,), state.won.counts)
            return state
        return (yield from self.on_silence(state, chance))

    def on_silence(self, state: State, chance: Chance) -> Steps[State]:
        if len(state.deck) > 2:
            return replace(state, deck=state.deck[1:])
        yield from most_cards_wins(state.won, chance)
        return state

    def counts(self, state: State) -> tuple[int, ...]:
        return state.won.counts

    def table(self, state: State) -> Iterator[Event]:
        yield state.flipped


GAME = Entry(place=6, dealt=Snap)
