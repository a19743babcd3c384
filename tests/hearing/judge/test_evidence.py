from dataclasses import replace

import numpy as np
import pytest

from voicegm.hearing.judge.bursts import LEAD_STEPS
from voicegm.hearing.judge.rebuilding import Rebuilder
from voicegm.hearing.judge.ruling import SURELY_A_CALL
from voicegm.hearing.judge.spectral import Spectral
from voicegm.hearing.judge.spectrum import STEP
from voicegm.hearing.judge.voice_model import FIRST, LATER, shipped_model
from voicegm.hearing.judge.weighing import Chances, pool, weigh

UNBIASED = np.zeros(16, np.float32)


@pytest.fixture(scope="module")
def roster(party):
    return party.judge.examiner.roster


@pytest.fixture(scope="module")
def burst(party):
    return party.burst(party.race(("bob", "tiger", 0.4), ("ann", "panda", 0.6)))


def test_the_streams_match_the_first_call_and_the_later_word_at_its_time(roster, burst):
    matches = roster.matcher.match(burst.heard)
    fits, player_of = matches.word + matches.manner, roster.by_player.of
    first = fits[FIRST].argmax()
    later = np.where(player_of != player_of[first], fits[LATER], -1).argmax()
    assert roster.pairs[roster.by_pair.of[first]] == ("bob", "tiger")
    assert roster.phrases[roster.by_phrase.of[later]] == "panda"
    assert (matches.paths[0, LATER, later] - LEAD_STEPS) * STEP == pytest.approx(0.2, abs=0.05)


def test_the_cepstra_of_a_lone_call_are_most_like_its_own_takes(party, roster):
    alone = party.burst(party.race(("cal", "last", 0.4)))
    cosines = Spectral(roster.matcher).compare(alone, roster.matcher.match(alone.heard).paths)
    assert roster.pairs[roster.by_pair.of[cosines[:, :4].sum(axis=1).argmax()]] == ("cal", "last")


def test_a_race_is_rebuilt_best_from_its_two_callers_in_their_order(roster, burst):
    matches = roster.matcher.match(burst.heard)
    scores = 10 * roster.for_pairs((matches.word + matches.manner).T).T
    alone, before, level, after = Rebuilder(roster).fits(burst, matches.paths, scores)[..., 0].T
    assert roster.pairs[before.argmax()] == ("bob", "tiger")
    assert roster.pairs[after.argmax()] == ("ann", "panda")
    assert before.max() > max(alone.max(), level.max())


def test_the_chances_name_both_callers_and_add_up(party, roster, burst):
    chances = weigh(party.judge.examiner.examine(burst), shipped_model(), UNBIASED)
    assert roster.pairs[chances.first.argmax()] == ("bob", "tiger")
    assert roster.pairs[chances.later.argmax()] == ("ann", "panda")
    assert chances.first.sum() + chances.nobody == pytest.approx(1, abs=1e-4)
    assert np.bincount(roster.player_of, chances.later).max() <= 1 + 1e-4


def test_a_clear_word_is_a_call_however_badly_the_voice_fits(party, burst):
    evidence = party.judge.examiner.examine(burst)
    strange = replace(evidence, of_pairs=evidence.of_pairs[::-1] - 1)
    one, other = (weigh(own, shipped_model(), UNBIASED) for own in (evidence, strange))
    assert 1 - other.nobody > SURELY_A_CALL
    assert one.first.argmax() != other.first.argmax()


def test_of_rival_onsets_the_one_that_is_on_time_decides():
    nobody, voices = np.zeros(2, np.float32), np.eye(4)[1]
    tick = Chances(np.float32([0, 0.1]), 0.9, nobody, dead_heat=0, on_time=0, voices=voices)
    call = Chances(np.float32([1, 0]), 0, nobody, dead_heat=0, on_time=0.98, voices=voices)
    assert pool([tick, call]).first[0] == pytest.approx(0.99)
