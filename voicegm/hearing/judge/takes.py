"""Enrolment: finding the phrase in a take, and the template that the judge keeps of it."""

import hashlib
from dataclasses import dataclass

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, Burst, Recording, cut, rivals, starts
from voicegm.hearing.judge.seats import Cues, Tally
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.voice_model import FIRST, VoiceModel
from voicegm.sound import Samples

USUAL_STEPS = 52  # with the lead, as long as the bursts that the describer was trained on
LONGEST_STEPS = 80  # 1.6 s: the rest of a longer phrase is not compared
SHORTEST_STEPS = 6
ENDING_STEPS = 3  # kept after the voice stops, so that "no" does not match the start of "nose"
LONGEST_PAUSE_STEPS = 18  # between the words of one phrase
FAINTEST_TAKE = 1e-6  # the chance of an onset: whatever was given as a take is listened to
MOST_STARTS = 3  # of a take are listened to, the likeliest first
TAKE_ONSET_SHARE = 0.6  # a take starts at the first onset this likely, against the likeliest
MOST_REMEMBERED = 200  # enrolments, of about 350 kB each


@dataclass(frozen=True)
class Template:
    """One take from its onset to its end. The first five fields are those of `Description`."""

    words: Floats  # (steps, size)
    manners: Floats  # (steps, size)
    weight: Floats  # (steps,)
    voice: Floats  # (size,)
    layers: Floats  # (steps, layers, size)
    power: Floats  # (steps, BANDS)
    lag: float  # seconds from its first step to its onset

    @classmethod
    def of(cls, burst: Burst) -> "Template":
        heard = burst.heard
        span = slice(LEAD_STEPS, LEAD_STEPS + spoken_steps(heard.going[LEAD_STEPS:]) + ENDING_STEPS)
        return cls(
            heard.words[FIRST, span],
            heard.manners[FIRST, span],
            heard.weight[span],
            heard.voices[FIRST],
            heard.layers[span],
            burst.step_power[span],
            burst.onset - burst.time_of(LEAD_STEPS),
        )


@dataclass(frozen=True)
class Enrolment:
    burst: Burst  # without its spectra
    template: Template
    tally: Tally | None  # of its seat, where there are several microphones

    @classmethod
    def of(cls, burst: Burst) -> "Enrolment":
        tally = Tally.of(Cues.of(burst.spectra)) if len(burst.spectra) > 1 else None
        return cls(burst.without_spectra(), Template.of(burst), tally)


# A judge is made anew whenever a take is added, and most of its takes are then known already.
_remembered: dict[tuple[str, int, bytes], Enrolment | None] = {}


def enrol(samples: Samples, model: VoiceModel) -> Enrolment | None:
    """What the judge needs of a (samples, channels) take, or None if it is silent."""
    key = model.identity, samples.shape[1], hashlib.sha256(samples.tobytes()).digest()
    if key not in _remembered:
        if len(_remembered) >= MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
        burst = find_take(Recording.of(samples, model))
        _remembered[key] = Enrolment.of(burst) if burst else None
    return _remembered[key]


def spoken_steps(going: Floats) -> int:
    """How long a phrase lasts, from (steps,) of the chance that it is going on."""
    sounding = np.union1d(np.flatnonzero(going > 0.5), [SHORTEST_STEPS - 1])
    ends = sounding[np.diff(sounding, append=np.inf) > LONGEST_PAUSE_STEPS]
    return int(ends[0]) + 1


def find_take(recording: Recording) -> Burst | None:
    """The phrase in a recording that should hold just one, or None if it is silent."""
    groups = starts(recording.onsets, least_alone=FAINTEST_TAKE)
    if not groups:
        return None
    likeliest = sorted(groups, key=lambda steps: -recording.onsets[steps[0]])[:MOST_STARTS]
    found = [
        max(rivals(recording, steps, USUAL_STEPS), key=lambda rival: rival.likelihood)
        for steps in sorted(likeliest)
    ]
    least = TAKE_ONSET_SHARE * max(burst.likelihood for burst in found)
    burst = next(burst for burst in found if burst.likelihood >= least)
    if spoken_steps(burst.heard.going[LEAD_STEPS:]) > USUAL_STEPS - ENDING_STEPS:
        return cut(recording, burst.step, LONGEST_STEPS)
    return burst
