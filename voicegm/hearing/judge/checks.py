"""Checks for the roll call: is a take fit to keep, and are two takes the same words?"""

from typing import Literal

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, NOISE_FRAMES, Recording
from voicegm.hearing.judge.matching import Matcher
from voicegm.hearing.judge.spectrum import STEP, STEP_FRAMES, loudness
from voicegm.hearing.judge.takes import Enrolment, enrol
from voicegm.hearing.judge.voice_model import FIRST, VoiceModel
from voicegm.sound import RATE, Samples

Fault = Literal["silent", "quiet", "clipped", "short", "long"]

LEAST_VOICE = 0.1  # the chance of an onset, below which nobody spoke
SURE_VOICE = 0.5  # and below which a knock may have been taken for a voice
LEAST_PEAK = 0.002  # of full scale: -54 dB leaves six bits of a 16-bit microphone
LEAST_CONTRAST = 2.5  # times the power of the noise before it: 4 dB
STANDING_OUT = 30  # times the power of the quietest moments: whatever it is, it is no silence
FULL_SCALE = 0.98
MOST_CLIPPED = 0.3  # of the samples while the voice sounds: the networks have learned up to this
SHORTEST = 0.1  # seconds
SHORTEST_DOUBTFUL = 0.35  # seconds, if it does not start as a voice does: a knock and its echo
LONGEST = 2.5  # seconds of speech
SURELY_ONE_WORD = 0.66  # likeness: about 1 in 400 pairs of one speaker's different words has more
SPEECH_RANGE = 0.03  # of the loudest power: 15 dB


def take_fault(samples: Samples, model: VoiceModel) -> Fault | None:
    """Why a (samples, channels) take should be asked for again, if it should."""
    if not (found := enrol(samples, model)):
        return "silent"
    burst, power = found.burst, Recording.of(samples, model).power.mean(axis=0)
    total = power.sum(axis=1)[LEAD_STEPS * STEP_FRAMES : 1 - LEAD_STEPS * STEP_FRAMES]
    voiceless = burst.scanned[1] < LEAST_VOICE
    if voiceless and loudness(power) < STANDING_OUT * np.percentile(total, 10):
        return "silent"
    noise = np.median(burst.power[:NOISE_FRAMES].sum(axis=1))
    if np.abs(samples).max() < LEAST_PEAK or loudness(burst.power) < LEAST_CONTRAST * noise:
        return "quiet"
    floor = max(SPEECH_RANGE * loudness(power), LEAST_CONTRAST * noise)
    seconds = np.count_nonzero(total > floor) * STEP / STEP_FRAMES
    clipped = np.count_nonzero(np.abs(samples) >= FULL_SCALE, axis=0).max()
    if clipped > MOST_CLIPPED * seconds * RATE:
        return "clipped"
    if seconds < SHORTEST or (burst.likelihood < SURE_VOICE and seconds < SHORTEST_DOUBTFUL):
        return "short"
    return "long" if seconds > LONGEST else None


def takes_agree(first: Samples, second: Samples, model: VoiceModel) -> bool:
    """False only if two takes are clearly not the same words. One may be calm and one shouted."""
    one, other = enrol(first, model), enrol(second, model)
    return bool(one and other and word_likeness(one, other) >= model.calibration.one_word_least)


def are_one_word(first: Samples, second: Samples, model: VoiceModel) -> bool:
    """True only if two takes are clearly the same words."""
    one, other = enrol(first, model), enrol(second, model)
    return bool(one and other and word_likeness(one, other) >= SURELY_ONE_WORD)


def word_likeness(one: Enrolment, other: Enrolment) -> float:
    """How well each take fits the other, whoever says them."""
    fits = []
    for take, race in ((one, other), (other, one)):
        matcher, burst = Matcher([take.template]), race.burst
        fits += [matcher.match(burst.heard).word[FIRST], matcher.match_sounds(burst.sounds)[:, 0]]
    return float(np.mean(fits))
