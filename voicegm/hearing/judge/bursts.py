"""Find where voices may start, and cut out the sound that follows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from voicegm.hearing.judge.spectrum import (
    HOP,
    SILENT_POWER,
    STEP,
    STEP_FRAMES,
    Floats,
    Spectra,
    loudness,
    mel_power,
    spectra,
)
from voicegm.hearing.judge.voice_model import FIRST, LATER, Description, VoiceModel
from voicegm.sound import Samples

LEAD_STEPS = 8  # heard before an onset: the describer was trained with 4 to 12
NOISE_FRAMES = LEAD_STEPS * STEP_FRAMES - 2  # of a burst, whose windows miss the onset
LEAST_ONSET = 0.1  # a lower chance of an onset is not worth a closer look,
LEAST_ONLY_ONSET = 0.01  # unless there is none better
APART_STEPS = 3  # onsets nearer than this are one
RIVAL_STEPS = 20  # onsets nearer than this are rival guesses at one call's: a tick, or an "s"
MOST_RIVALS = 3
SECOND_THOUGHT = 0.3  # the describer adds an onset of its own if it gives it this chance
A_VOICE = 0.5  # the chance of an onset at which what follows is taken for one voice's phrase
SHORTEST_STEPS = 6  # of a phrase
LONGEST_PAUSE_STEPS = 18  # between the words of one
OPENING_FRAMES = 6  # no second caller has yet drowned the first
ABOVE_NOISE = 4  # times the noise's power: below this, a band says nothing of the voice


@dataclass(frozen=True)
class Recording:
    """A race or a take, with `LEAD_STEPS` of silence put at each end."""

    samples: Samples  # (samples, channels)
    spectra: Spectra  # (channels, frames, bins)
    power: Floats  # (channels, frames, BANDS)
    model: VoiceModel
    silent_steps: int = 0  # that `after` has silenced

    @classmethod
    def of(cls, samples: Samples, model: VoiceModel) -> "Recording":
        lead = LEAD_STEPS * STEP_FRAMES * HOP
        finite = np.nan_to_num(samples.astype(np.float32), posinf=0, neginf=0)
        if len(finite):
            finite -= np.median(finite, axis=0)  # an offset would be a click at each end
        padded = np.pad(finite, ((lead, lead), (0, 0)))
        transformed = spectra(padded)
        return cls(padded, transformed, mel_power(transformed), model)

    def after(self, step: int) -> "Recording":
        """The same, with silence in place of all that came before a step."""
        kept = (np.arange(self.power.shape[1]) >= step * STEP_FRAMES)[:, None]
        return replace(self, power=self.power * kept, silent_steps=step)

    @cached_property
    def onsets(self) -> Floats:
        """For each step, the chance that a voice breaks a silence there."""
        power = self.power.mean(axis=0)
        chances = self.model.scan(power)
        chances[: LEAD_STEPS - 1] = chances[-LEAD_STEPS:] = 0
        return chances if loudness(power) > SILENT_POWER else np.zeros_like(chances)

    @property
    def voice_chance(self) -> float:
        """That of the likeliest onset, which may be shared by neighbouring steps."""
        return float(_shared(self.onsets).max())


@dataclass(frozen=True)
class Burst:
    """A voice and any that join it. It starts at step `LEAD_STEPS` of the arrays."""

    step: int  # where in the recording that is
    onset: float  # seconds from the start of the samples
    strength: float  # the describer's chance that a voice starts there
    scanned: tuple[float, float, float]  # the scanner's, just before, there, and just after
    spectra: Spectra  # (channels, frames, bins)
    power: Floats  # (frames, BANDS), from the microphones nearest to the first voice
    heard: Description
    samples: Samples  # (samples,), from the nearest microphone
    follows_a_voice: bool  # which has been silenced
    model: VoiceModel

    @property
    def step_power(self) -> Floats:
        """(steps, BANDS)."""
        return self.power[::STEP_FRAMES]

    @property
    def likelihood(self) -> float:
        """That a voice starts here, by both networks."""
        return (self.strength + self.scanned[1]) / 2

    @cached_property
    def sounds(self) -> Floats:
        """(sound steps, size): what the recogniser's network makes of it."""
        return self.model.sounds(self.samples)

    @cached_property
    def spoken_steps(self) -> int:
        """How long the first voice's phrase lasts."""
        return spoken_steps(self.heard.going[LEAD_STEPS:])

    def without_spectra(self) -> "Burst":
        """Small enough to keep."""
        return replace(self, spectra=self.spectra[:, :0].copy())

    def time_of(self, step: float) -> float:
        """Seconds from the start of the samples to a step of the burst."""
        return _seconds(self.step - LEAD_STEPS + step)


def find_bursts(recording: Recording, length: int) -> list[Burst]:
    """One of `length` steps from each moment at which a voice may start, earliest first."""
    bursts = _one_after_another(recording, length)
    # A sneeze may pass for a voice, whose phrase then seems to last into the call that follows.
    for step, *_ in starts(recording.onsets, least_alone=LEAST_ONSET):
        if all(abs(step - burst.step) >= APART_STEPS for burst in bursts):
            bursts.append(cut(recording, step, length))
    return sorted(bursts, key=lambda burst: burst.onset)


def _one_after_another(recording: Recording, length: int) -> list[Burst]:
    bursts: list[Burst] = []
    waiting = starts(recording.onsets)
    while waiting:
        found = rivals(recording, waiting.pop(0), length)
        bursts += found
        best = max(found, key=lambda burst: burst.likelihood)
        if best.likelihood >= A_VOICE:
            # The scanner finds only a voice that breaks a silence, so make one for the next.
            joins = best.heard.onsets[LATER]
            last = max(int(joins.argmax()) - LEAD_STEPS, 0) if joins.sum() >= A_VOICE else 0
            end = max(best.step + last + best.spoken_steps, *(burst.step + 1 for burst in found))
            recording = recording.after(end)
            groups = starts(recording.onsets, least_alone=LEAST_ONSET)
            waiting = [group for group in groups if min(group) >= end - 1]
    return bursts


def spoken_steps(going: Floats) -> int:
    """How long a phrase lasts, from (steps,) of the chance that it is going on."""
    sounding = np.union1d(np.flatnonzero(going > 0.5), [SHORTEST_STEPS - 1])
    ends = sounding[np.diff(sounding, append=np.inf) > LONGEST_PAUSE_STEPS]
    return int(ends[0]) + 1


def starts(onsets: Floats, least_alone: float = LEAST_ONLY_ONSET) -> list[list[int]]:
    """The likely onsets in (steps,) of chances: groups of rivals in order, each likeliest first."""
    near = _shared(onsets)
    least = np.clip(near.max(), least_alone, LEAST_ONSET)
    open_steps = np.where(near >= least, near + onsets, 0)
    waiting = []
    while open_steps.any():
        step = int(open_steps.argmax())
        waiting.append(step)
        open_steps[max(step - APART_STEPS + 1, 0) : step + APART_STEPS] = 0
    groups = []
    while waiting:
        last = min(waiting) + RIVAL_STEPS
        groups.append([step for step in waiting if step <= last][:MOST_RIVALS])
        waiting = [step for step in waiting if step > last]
    return groups


def pinpoint(onsets: Floats, step: int, slack: int) -> tuple[float, float]:
    """The onset within `slack` of a step, in steps and their fractions, and its chance."""
    low = max(step - slack, 0)
    peak = low + int(onsets[low : step + slack + 1].argmax())
    around = np.arange(max(peak - 1, 0), min(peak + 2, len(onsets)))
    chances = onsets[around] + 1e-9
    return float(around @ chances / chances.sum()), min(float(chances.sum()), 1)


def rivals(recording: Recording, steps: list[int], length: int) -> list[Burst]:
    """A burst of `length` steps from each of a group of `starts`, and from any that it missed."""
    bursts = [cut(recording, step, length) for step in steps]
    own, chance = pinpoint(bursts[0].heard.onsets[FIRST], LEAD_STEPS, LEAD_STEPS - 2)
    missed = bursts[0].step - LEAD_STEPS + round(own)
    if chance >= SECOND_THOUGHT and all(abs(missed - step) >= APART_STEPS for step in steps):
        bursts.append(cut(recording, missed, length))
    return bursts


def cut(recording: Recording, step: int, length: int) -> Burst:
    """Listen closely to `length` steps from a likely onset."""
    step = int(np.clip(step, LEAD_STEPS, len(recording.onsets) - 1))
    frames = slice((step - LEAD_STEPS) * STEP_FRAMES, (step + length) * STEP_FRAMES)
    channels = recording.power[:, frames]
    nearness = _nearness(channels)
    power = np.tensordot(nearness, channels, 1)
    missing = frames.stop - frames.start - len(power)
    power = _noise_after(np.pad(power, ((0, missing), (0, 0))))
    heard = recording.model.describe(power)
    onset, strength = pinpoint(heard.onsets[FIRST], LEAD_STEPS, 1)
    around = np.pad(recording.onsets, RIVAL_STEPS)[step : step + 2 * RIVAL_STEPS + 1]
    parts = np.split(around, [RIVAL_STEPS - 1, RIVAL_STEPS + 2])
    before, there, after = (min(float(part.sum()), 1) for part in parts)
    seconds = max(_seconds(step - LEAD_STEPS + onset), 0)
    samples = recording.samples[frames.start * HOP : frames.stop * HOP, nearness.argmax()].copy()
    samples[: max(recording.silent_steps * STEP_FRAMES - frames.start, 0) * HOP] = 0
    return Burst(
        step,
        seconds,
        strength,
        (before, there, after),
        recording.spectra[:, frames],
        power,
        heard,
        samples,
        recording.silent_steps > 0,
        recording.model,
    )


def _noise_after(power: Floats) -> Floats:
    """Let the noise before the onset go on where the recording ends, as it would in a room."""
    silent = np.flatnonzero(~power.any(axis=1))
    power[silent[silent > LEAD_STEPS * STEP_FRAMES]] = np.median(power[:NOISE_FRAMES], axis=0)
    return power


def _shared(onsets: Floats) -> Floats:
    return np.convolve(onsets, np.ones(3, np.float32), "same").astype(np.float32)


def _seconds(step: float) -> float:
    return (step - LEAD_STEPS) * STEP


def _nearness(power: Floats) -> Floats:
    """Each channel's share in the mix, from (channels, frames, BANDS).

    Microphones side by side come out about equal. A player's own takes nearly all.
    """
    noise = power[:, :NOISE_FRAMES].mean(axis=(0, 1))
    opening = power[:, LEAD_STEPS * STEP_FRAMES :][:, :OPENING_FRAMES]
    total = opening.mean(axis=0) + ABOVE_NOISE * noise + 1e-12
    shares = np.square(np.square(opening / total).sum(axis=(1, 2))) + 1e-12
    nearness: Floats = shares / shares.sum()
    return nearness
