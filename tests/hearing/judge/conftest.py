import numpy as np
import pytest

from lab.simulation.room import Room, Voice
from lab.simulation.voices import synthetic_speech
from voicegm.hearing.judge import Take, shipped_judge
from voicegm.hearing.judge.bursts import Recording
from voicegm.hearing.judge.takes import find_take
from voicegm.hearing.judge.voice_model import shipped_model

VOICES = {"ann": "slt", "bob": "rms", "cal": "awb", "dan": "kal16"}
PHRASES = ("tiger", "panda", "i know", "last")


class Party:
    """Four of flite's voices in the standard room, after their roll call."""

    def __init__(self, layout="mono"):
        self.room = Room(layout=layout)
        rng = np.random.default_rng(1)
        self.takes = [
            Take(player, phrase, self.room.record([voice], rng, roll_call=True))
            for player in VOICES
            for phrase in PHRASES
            for voice in 2 * [self.voice(player, phrase, 0.3)]
        ]
        self.judge = shipped_judge(self.takes)

    def clip(self, player, phrase):
        return synthetic_speech().languages["flite"][VOICES[player]][phrase][0]

    def voice(self, player, phrase, onset, gain_db=0):
        return Voice(self.clip(player, phrase), list(VOICES).index(player), onset, gain_db)

    def race(self, *calls, **options):
        """Each call is a `Voice`, or the arguments of `voice`."""
        voices = [call if isinstance(call, Voice) else self.voice(*call) for call in calls]
        return self.room.record(voices, np.random.default_rng(2), **options)

    def burst(self, samples):
        return find_take(Recording.of(samples, shipped_model()))


@pytest.fixture(scope="session")
def party():
    return Party()


@pytest.fixture(scope="session", params=["stereo", "close"])
def party_with_microphones(request):
    return Party(request.param)
