"""Roll call takes, and the patterns that the judge keeps of them."""

from dataclasses import dataclass

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, Burst, Recording, cut, pinpoint, rivals, starts
from voicegm.hearing.judge.network import FIRST
from voicegm.hearing.judge.spectrum import Floats
from voicegm.sound import Samples

Pair = tuple[str, str]  # a player and a phrase

USUAL_STEPS = 54  # as long as the bursts that the describer was trained on
LONGEST_STEPS = 80  # 1.6 s: the rest of a longer phrase is not compared
SHORTEST_STEPS = 6
ENDING_STEPS = 3  # kept after the voice stops, so that "no" does not match the start of "nose"
LONGEST_PAUSE_STEPS = 18  # between the words of one phrase
FAINTEST_TAKE = 1e-6  # the chance of an onset: whatever was given as a take is listened to
TAKE_ONSET_SHARE = 0.5  # a take starts at the first onset this likely, against the likeliest


@dataclass(frozen=True)
class Pattern:
    """One take from its onset to its end. The fields are those of `Description`."""

    sounds: Floats  # (steps, size)
    weight: Floats  # (steps,)
    voice: Floats  # (size,)
    power: Floats  # (steps, BANDS)
    lag: float  # seconds from its first step to its onset

    @classmethod
    def of(cls, burst: Burst) -> "Pattern":
        heard = burst.heard
        span = slice(LEAD_STEPS, LEAD_STEPS + spoken_steps(heard.going[LEAD_STEPS:]) + ENDING_STEPS)
        return cls(
            heard.sounds[FIRST, span],
            heard.weight[span],
            heard.voices[FIRST],
            burst.step_power[span],
            burst.onset - burst.time_of(LEAD_STEPS),
        )


def spoken_steps(going: Floats) -> int:
    """How long a phrase lasts, from (steps,) of the chance that it is going on."""
    sounding = np.union1d(np.flatnonzero(going > 0.5), [SHORTEST_STEPS - 1])
    ends = sounding[np.diff(sounding, append=np.inf) > LONGEST_PAUSE_STEPS]
    return int(ends[0]) + 1


def find_take(samples: Samples) -> Burst | None:
    """The phrase in a (samples, channels) take, or None if it is silent."""
    recording = Recording.of(samples)
    groups = starts(recording.onsets, least_alone=FAINTEST_TAKE)
    if not groups:
        return None
    chances = [pinpoint(recording.onsets, steps[0], 1)[1] for steps in groups]
    steps = groups[int(np.argmax(np.array(chances) >= TAKE_ONSET_SHARE * max(chances)))]
    burst = max(rivals(recording, steps, USUAL_STEPS), key=lambda rival: rival.likelihood)
    if spoken_steps(burst.heard.going[LEAD_STEPS:]) > USUAL_STEPS - 2 * ENDING_STEPS:
        return cut(recording, burst.step, LONGEST_STEPS)
    return burst
