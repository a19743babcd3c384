"""The game master's short sounds must not hide a call from the judge."""

from functools import cache

import numpy as np
import pytest

from lab.benchmarks.echo import Loudspeaker, echo_of, room_of
from lab.simulation.mouths import FLITE_VOICES, SyntheticMouth, flite
from lab.simulation.voice_table import game_master, takes_of
from tests.support.marks import quick_only
from voicegm.hearing.ear import Ear
from voicegm.hearing.judge import shipped_judge
from voicegm.sound import RATE, to_samples, to_seconds
from voicegm.speaking.tones import SIGNALS
from voicegm.speaking.voice import Signal

DELAY = 0.15  # seconds, from the game master to the microphone
MOUTHS = [SyntheticMouth(voice) for voice in FLITE_VOICES[:2]]


@cache
def judge():
    return shipped_judge(takes_of(MOUTHS, ("tiger", "panda"), ("last", "mine")))


def placed(sound, second, seconds=7):
    start = to_samples(second)
    return np.pad(sound, (start, RATE * seconds - start - len(sound)))


@pytest.mark.parametrize("name", quick_only(SIGNALS, "loss", "tune-0"))
def test_a_call_that_begins_in_the_middle_of_a_sound_is_judged(name):
    speak, rng = game_master().speak, np.random.default_rng(0)
    played = placed(speak(["Let's play! Shout mine when you hear yours."]), 0.3)
    played += placed(speak([Signal(name)]), 5)
    onset = 5 + DELAY + to_seconds(len(SIGNALS[name])) / 2
    echo = echo_of(played, Loudspeaker(level_db=0), room_of(0.4, 0), to_samples(DELAY), rng)[:, 0]
    heard = (
        echo
        + placed(flite("last", FLITE_VOICES[1], 0.97), onset)
        + rng.normal(0, 5e-4, len(played))
    )
    (utterance,) = Ear(1).feed(heard.astype(np.float32)[:, None], played)
    verdict = judge().hear(utterance.samples)
    assert (verdict.player, verdict.phrase) == ("panda", "last")
    assert to_seconds(utterance.start) == pytest.approx(onset, abs=0.06)
