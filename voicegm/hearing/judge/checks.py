"""Checks for the roll call: is a take fit to keep, and can two voices be told apart?"""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, NOISE_FRAMES, Burst, Recording
from voicegm.hearing.judge.matching import Matcher, Matches
from voicegm.hearing.judge.network import FIRST, STEP, STEP_FRAMES
from voicegm.hearing.judge.spectrum import loudness
from voicegm.hearing.judge.takes import Pattern, find_take
from voicegm.sound import RATE, Samples

Fault = Literal["silent", "quiet", "clipped", "short", "long"]

LEAST_VOICE = 0.1  # the chance of an onset, below which nobody spoke
LEAST_PEAK = 0.002  # of full scale: -54 dB leaves six bits of a 16-bit microphone
LEAST_CONTRAST = 2.5  # times the power of the noise before it: 4 dB
STANDING_OUT = 30  # times the power of the quietest moments: whatever it is, it is no silence
FULL_SCALE = 0.98
MOST_CLIPPED = 0.08  # of the samples while the voice sounds; a shout may well clip a few
SHORTEST = 0.1  # seconds
SHORTEST_DOUBTFUL = 0.35  # seconds, if it does not start as a voice does: a knock and its echo
LONGEST = 2.5  # seconds of speech
SPEECH_RANGE = 0.03  # of the loudest power: 15 dB
AGREEING = 0.75  # word and manner added, out of 2: 99% of good pairs of takes reach it


def take_fault(samples: Samples) -> Fault | None:
    """Why a (samples, channels) take should be asked for again, if it should."""
    burst = find_take(samples)
    if burst is None:
        return "silent"
    power = Recording.of(samples).power.mean(axis=0)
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
    if seconds < SHORTEST or (voiceless and seconds < SHORTEST_DOUBTFUL):
        return "short"
    return "long" if seconds > LONGEST else None


def takes_agree(first: Samples, second: Samples) -> bool:
    """False only if two takes are clearly not the same words in the same voice."""
    one, other = find_take(first), find_take(second)
    return one is not None and other is not None and likeness([one], [other]) >= AGREEING


def likeness(ones: Sequence[Burst], others: Sequence[Burst]) -> float:
    """How well the takes on each side fit those on the other, in word and manner."""
    return float(np.mean(np.hstack([(m.word + m.manner)[FIRST] for m in _both_ways(ones, others)])))


def word_likeness(one: Burst, other: Burst) -> float:
    """The same in the word alone, whoever says it."""
    return float(np.mean([matches.word[FIRST] for matches in _both_ways([one], [other])]))


def _both_ways(ones: Sequence[Burst], others: Sequence[Burst]) -> Iterator[Matches]:
    for takes, races in ((ones, others), (others, ones)):
        matcher = Matcher([Pattern.of(take) for take in takes])
        yield from (matcher.match(race.heard) for race in races)
