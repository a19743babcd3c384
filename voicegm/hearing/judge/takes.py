"""Enrolment: finding the phrase in a take, and the template that the judge keeps of it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, Burst, Recording, cut, rivals, starts
from voicegm.hearing.judge.seats import Cues, Tally
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.voice_model import FIRST, SOUND_STEPS, VoiceModel
from voicegm.sound import Samples

USUAL_STEPS = 52  # with the lead, as long as the bursts that the describer was trained on
LONGEST_STEPS = 80  # 1.6 s: the rest of a longer phrase is not compared
ENDING_STEPS = 3  # kept after the voice stops, so that "no" does not match the start of "nose"
FAINTEST_TAKE = 1e-6  # the chance of an onset: whatever was given as a take is listened to
MOST_STARTS = 3  # of a take are listened to, the likeliest first
TAKE_ONSET_SHARE = 0.6  # a take starts at the first onset this likely, against the likeliest
MOST_REMEMBERED = 200  # enrolments, of about 200 kB each


@dataclass(frozen=True)
class Template:
    """One take from its onset to its end. The first four fields are those of `Description`."""

    words: Floats  # (steps, size)
    manners: Floats  # (steps, size)
    weight: Floats  # (steps,)
    voice: Floats  # (size,)
    sounds: Floats  # (sound steps, size), as `Burst` has them
    power: Floats  # (steps, BANDS)
    lag: float  # seconds from its first step to its onset

    @classmethod
    def of(cls, burst: Burst) -> "Template":
        heard = burst.heard
        span = slice(LEAD_STEPS, LEAD_STEPS + burst.spoken_steps + ENDING_STEPS)
        return cls(
            heard.words[FIRST, span],
            heard.manners[FIRST, span],
            heard.weight[span],
            heard.voices[FIRST],
            burst.sounds[LEAD_STEPS // SOUND_STEPS :][: -(-burst.spoken_steps // SOUND_STEPS)],
            burst.step_power[span],
            burst.onset - burst.time_of(LEAD_STEPS),
        )


@dataclass(frozen=True)
class Enrolment:
    burst: Burst  # without its spectra
    tally: Tally | None  # of its seat, where there are several microphones

    @classmethod
    def of(cls, burst: Burst) -> "Enrolment":
        tally = Tally.of(Cues.of(burst.spectra)) if len(burst.spectra) > 1 else None
        return cls(burst.without_spectra(), tally)

    @cached_property
    def template(self) -> Template:
        """Half of the work, which the check of a take at start-up does not need."""
        return Template.of(self.burst)


def enrol(samples: Samples, model: VoiceModel) -> Enrolment | None:
    """What the judge needs of a (samples, channels) take, or None if it is silent."""
    return _enrol(samples.astype(np.float32).tobytes(), samples.shape[1], model)


# A judge is made anew whenever a take is added, and most of its takes are then known already.
@lru_cache(MOST_REMEMBERED)
def _enrol(sound: bytes, channels: int, model: VoiceModel) -> Enrolment | None:
    burst = find_take(Recording.of(np.frombuffer(sound, np.float32).reshape(-1, channels), model))
    return Enrolment.of(burst) if burst else None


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
    if burst.spoken_steps > USUAL_STEPS - ENDING_STEPS:
        return cut(recording, burst.step, LONGEST_STEPS)
    return burst
