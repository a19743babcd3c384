import numpy as np
import pytest

from voicegm.hearing.judge.bursts import LEAD_STEPS
from voicegm.hearing.judge.network import FIRST, LATER, STEP
from voicegm.hearing.judge.rebuilding import Rebuilder
from voicegm.hearing.judge.spectral import Spectral
from voicegm.hearing.judge.takes import find_take
from voicegm.hearing.judge.weighing import Chances, pool, weigh


@pytest.fixture(scope="module")
def roll(party):
    return party.judge.roll_call


@pytest.fixture(scope="module")
def burst(party):
    return find_take(party.race(("bob", "tiger", 0.4), ("ann", "panda", 0.6)))


def test_the_streams_match_the_first_call_and_the_later_word_at_its_time(roll, burst):
    matches = roll.matcher.match(burst.heard)
    fits = matches.word + matches.manner
    first = fits[FIRST].argmax()
    player_of = roll.player_of[roll.pair_of]
    later = np.where(player_of != player_of[first], fits[LATER], -1).argmax()
    assert roll.pairs[roll.pair_of[first]] == ("bob", "tiger")
    assert roll.pairs[roll.pair_of[later]][1] == "panda"
    assert (matches.paths[0, LATER, later] - LEAD_STEPS) * STEP == pytest.approx(0.2, abs=0.05)


def test_the_cepstra_of_a_lone_call_are_most_like_its_own_takes(party, roll):
    alone = find_take(party.race(("cal", "last", 0.4)))
    cosines = Spectral(roll.matcher).compare(alone, roll.matcher.match(alone.heard).paths)
    assert roll.pairs[roll.pair_of[cosines[:, :4].sum(axis=1).argmax()]] == ("cal", "last")


def test_a_race_is_rebuilt_best_from_its_two_callers_in_their_order(roll, burst):
    matches = roll.matcher.match(burst.heard)

    rebuilder = Rebuilder(roll.matcher, roll.shares, roll.player_of)
    fits = rebuilder.fits(burst, matches.paths, roll.score(matches)[0][:, :-1])
    alone, before, level, after = fits[..., 0].T
    assert roll.pairs[before.argmax()] == ("bob", "tiger")
    assert roll.pairs[after.argmax()] == ("ann", "panda")
    assert before.max() > max(alone.max(), level.max())


def test_the_chances_name_both_callers_and_add_up(roll, burst):
    evidence = roll.examine(burst)
    chances = weigh(evidence, roll.player_of, roll.phrase_of, np.zeros(16, np.float32))
    assert evidence.scores[FIRST].argmax() == chances.first.argmax()
    assert roll.pairs[chances.later.argmax()] == ("ann", "panda")
    assert chances.first.sum() + chances.nobody == pytest.approx(1, abs=1e-4)
    assert np.bincount(roll.player_of, chances.later).max() <= 1 + 1e-4


def test_of_rival_onsets_the_one_that_is_on_time_decides():
    nobody = np.zeros(2, np.float32)
    tick = Chances(np.float32([0, 0.1]), 0.9, nobody, dead_heat=0, on_time=0)
    call = Chances(np.float32([1, 0]), 0, nobody, dead_heat=0, on_time=0.98)
    assert pool([tick, call]).first[0] == pytest.approx(0.99)
