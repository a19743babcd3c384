"""Calling at every chance must lose to calling only when right, and 200 ms slower."""

from random import Random
from statistics import mean

import pytest

from tests.support.games import PANDA, TIGER, Table
from tests.support.marks import quick_only
from voicegm.rules.calls import Silence

GAMES_PLAYED = 100
CARELESS = TIGER
HANDICAP = 0.2  # seconds
SPREAD = 0.05  # seconds: the standard deviation of a reaction


def next_action(game, rng):
    options = game.expects().options
    guesses = [option for option in options if option.act.seat == CARELESS]
    # The careless player is no fool: they do not waste a guess on their own name.
    guesses = [o for o in guesses if getattr(o.act.move, "player", None) != CARELESS or not o.fined]
    right = [
        option
        for option in options
        if option.act.seat != CARELESS
        and not option.fined
        and game.apply(option.act)[0].state != game.state
    ]
    calls = [(rng.gauss(HANDICAP, SPREAD), option.act) for option in right]
    if guesses:
        calls.append((rng.gauss(0, SPREAD), rng.choice(guesses).act))
    return min(calls, key=lambda call: call[0])[1] if calls else Silence()


@pytest.mark.parametrize("name", ["find-it", "thats-mine", "call-out"])
@pytest.mark.parametrize("players", quick_only((2, 4), 2))
def test_attention_pays(name, players):
    wins = [0] * players
    for seed in range(GAMES_PLAYED):
        game, rng = (
            Table(name, players, seed, first=PANDA if seed % 2 else TIGER).game,
            Random(seed),
        )
        while not game.outcome:
            game, _ = game.apply(next_action(game, rng))
        for winner in game.outcome.winners:
            wins[winner] += 1
    assert wins[CARELESS] < mean(wins[CARELESS + 1 :]), wins
