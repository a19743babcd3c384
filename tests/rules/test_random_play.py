from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import TIGER, Table
from tests.support.random_play import CENSUS, HOUSE_RULES, play_at_random
from voicegm.rules.calls import Act
from voicegm.rules.catalogue import GAMES
from voicegm.rules.common import Name
from voicegm.rules.engine import Game, NotAcceptedError
from voicegm.rules.seats import Seat

tables = {"players": st.integers(2, 10), "seed": st.integers(0, 10**6), "house": HOUSE_RULES}


@pytest.mark.parametrize("name", GAMES)
@given(**tables)
def test_no_card_is_lost_or_made_and_every_game_ends(name, players, seed, house):
    whereabouts, deck = CENSUS[name]
    for game, _ in play_at_random(Table(name, players, seed, **house).game, Random(seed)):
        assert Counter(whereabouts(game.state)) == Counter(deck)
    assert game.outcome.winners
    assert game.outcome.cards == game.rules.counts(game.state)


@pytest.mark.parametrize("name", GAMES)
@given(**tables)
def test_the_same_seed_and_actions_give_the_same_game(name, players, seed, house):
    steps = list(play_at_random(Table(name, players, seed, **house).game, Random(seed)))
    again, _ = Game.start(Table(name, players, seed, **house).game.rules)
    for game, events in steps:
        again, told = again.apply(game.actions[-1])
        assert (again.state, told) == (game.state, events)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("players", [2, 3, 10])
def test_each_offered_call_is_accepted(name, players):
    rng = Random(players)
    for game, _ in play_at_random(Table(name, players).game, rng):
        options = game.expects().accepted
        for option in rng.sample(options, min(len(options), 8)):
            assert game.apply(option.act)[0].actions[-1] == option.act


@pytest.mark.parametrize("name", GAMES)
def test_another_seed_deals_another_game(name):
    assert Table(name, seed=1).state != Table(name, seed=2).state


@pytest.mark.parametrize("name", GAMES)
def test_a_call_that_is_not_expected_is_refused(name):
    with pytest.raises(NotAcceptedError):
        Table(name).game.apply(Act(TIGER, Name(Seat(9))))
