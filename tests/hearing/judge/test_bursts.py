from copy import copy

import numpy as np
import pytest

from lab.benchmarks.games import Scene
from lab.simulation.corpus import LEAD_IN, Speech
from tests.support.commands import SPEECH
from tests.support.marks import needs_real_speech
from voicegm.hearing.judge.bursts import Recording, cut, find_bursts, pinpoint, spoken_steps, starts
from voicegm.hearing.judge.takes import enrol
from voicegm.hearing.judge.voice_model import shipped_model
from voicegm.sound import RATE


def chances(**at):
    onsets = np.zeros(100, np.float32)
    for step, chance in at.items():
        onsets[int(step[1:])] = chance
    return onsets


def test_close_starts_are_rivals_with_the_likeliest_first():
    assert starts(chances(s20=0.3, s25=0.8, s26=0.1, s70=0.2, s90=0.05)) == [[25, 20], [70]]


def test_a_faint_start_is_kept_when_there_is_no_other():
    assert starts(chances(s40=0.05)) == [[40]]
    assert starts(chances()) == []


def test_an_onset_lies_between_the_steps_that_share_it():
    assert pinpoint(chances(s20=0.6, s21=0.2), 18, 3) == pytest.approx((20.25, 0.8))


@pytest.mark.parametrize("onset", [0.02, 0.513, 3.0])
def test_the_onset_is_found_wherever_it_is(party, onset):
    recording = Recording.of(party.race(("bob", "panda", onset)), shipped_model())
    step = recording.onsets.argmax()
    assert cut(recording, step, 54).onset == pytest.approx(onset, abs=0.025)


def test_a_voice_that_follows_another_with_no_silence_gets_a_burst_of_its_own(party):
    race = party.race(("bob", "panda", 0.4), ("ann", "tiger", 1.3))
    first, *_, second = find_bursts(Recording.of(race, shipped_model()), 52)
    assert (first.onset, second.onset) == pytest.approx((0.4, 1.3), abs=0.04)
    assert (first.follows_a_voice, second.follows_a_voice) == (False, True)


def test_a_phrase_lasts_through_a_short_pause_but_not_a_long_one():
    going = np.zeros(80, np.float32)
    going[:10] = going[18:30] = going[60:] = 1
    assert spoken_steps(going) == 30


def test_digital_silence_holds_no_take():
    assert enrol(np.zeros((8000, 1), np.float32), shipped_model()) is None


def test_an_enrolment_is_remembered_for_the_model_that_made_it(party):
    take, other = party.takes[0].samples, copy(shipped_model())
    assert enrol(take.copy(), shipped_model()) is enrol(take, shipped_model())
    assert enrol(take, other) is not enrol(take, shipped_model())


@pytest.mark.slow
@needs_real_speech
def test_a_call_is_found_after_a_cry_that_passes_for_a_voice():
    scene, missed = Scene.of(Speech.load(SPEECH, "tune"), "excited", 0), 0
    calls = [clip for clips in scene.lineup.calls.values() for clip in clips]
    for number, call in enumerate(calls[:40]):
        race = np.roll(scene.noise, -number * RATE)[: 3 * RATE]
        race[RATE:][: len(call)] += call
        bursts = find_bursts(Recording.of(race[:, None], shipped_model()), 52)
        missed += all(abs(burst.onset - 1 - LEAD_IN) > 0.15 for burst in bursts)
    assert (number, missed) == (39, 0)
