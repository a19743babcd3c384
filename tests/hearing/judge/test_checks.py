from functools import partial

import numpy as np
import pytest

from lab.simulation.corpus import SPEECH_RMS
from lab.simulation.noises import knock
from lab.simulation.room import Voice
from lab.simulation.voices import flite
from voicegm.hearing.judge import checks, shipped_model

take_fault = partial(checks.take_fault, model=shipped_model())
takes_agree = partial(checks.takes_agree, model=shipped_model())


def knocking(party):
    return party.race(Voice(knock(np.random.default_rng(0)) * SPEECH_RMS, 0, 0.4, 6))


def test_good_takes_pass(party):
    assert {take_fault(take.samples) for take in party.takes} == {None}


def test_a_dry_take_with_no_silence_round_it_passes(party):
    assert take_fault(party.clip("ann", "tiger")[320:, None]) is None


@pytest.mark.parametrize("length", [0, 1, 16_000])
def test_digital_silence_is_silent(length):
    assert take_fault(np.zeros((length, 1), np.float32)) == "silent"


def test_room_noise_is_silent(party):
    assert take_fault(party.race(seconds=1.5)) == "silent"


@pytest.mark.parametrize(("gain", "fault"), [(0.005, "quiet"), (0.1, None), (100, "clipped")])
def test_the_level_must_be_usable(party, gain, fault):
    assert take_fault(np.clip(gain * party.takes[0].samples, -1, 1)) == fault


def test_a_knock_is_short(party):
    assert take_fault(knocking(party)) == "short"


def test_a_speech_is_long(party):
    speech = flite("I am not sure what you want me to say now, so I will just go on talking", "rms")
    assert take_fault(party.race(Voice(speech, 0, 0.3))) == "long"


def test_two_takes_of_a_phrase_agree(party):
    takes = [take.samples for take in party.takes]
    assert all(map(takes_agree, takes[::2], takes[1::2]))


def test_a_take_agrees_with_no_other_word_knock_or_silence(party):
    tiger = party.takes[0].samples
    for other in (party.race(("ann", "last", 0.3)), knocking(party), 0 * tiger):
        assert not takes_agree(tiger, other)
