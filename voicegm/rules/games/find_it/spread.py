"""Find It by eye: where each card lies, and what can be called while they are searched."""

from functools import lru_cache

from voicegm.rules.calls import Act, Expectation, Option, shout
from voicegm.rules.cards import BASE_CARDS, Cards
from voicegm.rules.chance import Chance
from voicegm.rules.common import Mine, Touch
from voicegm.rules.games.find_it.calls import Know, Sought, WhereIsIt
from voicegm.rules.games.find_it.state import State
from voicegm.rules.seats import Seat, Seats
from voicegm.rules.view import Lying

_SEARCH = 10.0  # call windows: 20 seconds
_POINTING = 2 / 3  # of the answer window: 4 seconds


@lru_cache(8)
def places(seed: int) -> Cards:
    """Place 1 first. Their luck is apart from the game's, so they change no roll."""
    return Chance(seed, "spread").shuffle(BASE_CARDS)


def lying(state: State, seed: int) -> tuple[Lying, ...]:
    return tuple(
        Lying(place, None if state.is_pointing else card)
        for place, card in enumerate(places(seed), start=1)
        if card in state.table
    )


def searching(state: State, seed: int, players: Seats) -> Expectation:
    """One race for the whole roll. A touch on a phone is timed as a shout is."""
    is_there = state.dice in state.table
    calls = [shout(seat, Mine(), is_there) for seat in players if state.table]
    calls += [shout(seat, Know(), not is_there) for seat in players]
    touches = (
        shout(seat, touch, is_right)
        for seat in players
        for touch, is_right in _touches(state, seed)
    )
    cue = Sought(state.roller, state.dice)
    return Expectation(
        tuple(calls), cue, is_race=True, lapses=True, length=_SEARCH, asides=tuple(touches)
    )


def pointing(state: State, seed: int, seat: Seat) -> Expectation:
    touches = (
        Option(Act(seat, touch), fined=not is_right) for touch, is_right in _touches(state, seed)
    )
    return Expectation(tuple(touches), WhereIsIt(seat), lapses=True, length=_POINTING, turn=seat)


def _touches(state: State, seed: int) -> list[tuple[Touch, bool]]:
    numbered = enumerate(places(seed), start=1)
    return [(Touch(place), card == state.dice) for place, card in numbered if card in state.table]
