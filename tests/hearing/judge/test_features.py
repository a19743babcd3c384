import numpy as np
import pytest

from lab.simulation.room import Voice
from lab.simulation.voices import flite
from voicegm.hearing.judge.rebuilding import FITS, Rebuilder
from voicegm.hearing.judge.voice_model import FIRST, LATER


@pytest.fixture(scope="module")
def roster(party):
    return party.judge.comparer.roster


@pytest.fixture(scope="module")
def race(party):
    return party.race(("bob", "tiger", 0.4), ("ann", "panda", 0.6))


@pytest.fixture(scope="module")
def burst(party, race):
    return party.burst(race)


def test_the_streams_match_the_first_call_and_the_later_word_at_its_time(party, roster, burst):
    matches = roster.matcher.match(burst.heard)
    fits, player_of = matches.word + matches.manner, roster.by_player.of
    first = fits[FIRST].argmax()
    later = np.where(player_of != player_of[first], fits[LATER], -1).argmax()
    assert roster.pairs[roster.by_pair.of[first]] == ("bob", "tiger")
    assert roster.phrases[roster.by_phrase.of[later]] == "panda"
    onsets = party.judge.comparer.compare(burst).later_onsets
    assert onsets[roster.by_pair.of[later]] - burst.onset == pytest.approx(0.2, abs=0.05)


def test_the_recognisers_layer_puts_every_voices_take_of_a_word_before_other_words(party, roster):
    def fits(call):
        return roster.matcher.match_sounds(party.burst(party.race(call)).sounds)[:, 0]

    is_tiger = roster.by_phrase.of == roster.phrases.index("tiger")
    tiger, biscuit = fits(("cal", "tiger", 0.4)), fits(Voice(flite("biscuit", "awb"), 2, 0.4))
    assert tiger[is_tiger].min() > max(tiger[~is_tiger].max(), biscuit.max())


def test_a_pair_is_as_near_as_its_nearest_take(roster):
    likeness = np.zeros((len(roster.by_pair.of), 1), np.float32)
    likeness[0] = 0.8
    assert roster.nearest(likeness)[roster.by_pair.of[0]] == likeness[0]
    assert roster.for_pairs(likeness)[roster.by_pair.of[0]] == likeness[0] / 2


def test_a_race_is_rebuilt_best_from_its_two_callers_in_their_order(roster, burst):
    misfits = Rebuilder(roster).misfits(burst, roster.matcher.match(burst.heard))
    alone, before, level, after = misfits[:, ::FITS].T
    assert roster.pairs[before.argmin()] == ("bob", "tiger")
    assert roster.pairs[after.argmin()] == ("ann", "panda")
    assert before.min() < min(alone.min(), level.min())


def test_the_evidence_names_both_callers(party, roster, race):
    start = party.judge.examine(race).starts[0]
    assert roster.pairs[start.first.argmax()] == ("bob", "tiger")
    ann = roster.players.index("ann")
    assert roster.phrases[start.later[ann].argmax()] == "panda"
    assert start.later[ann].max() > max(start.level[ann].max(), 0)
