"""Find where voices start, and cut out the sound that follows."""

from dataclasses import dataclass, replace

import numpy as np

from voicegm.hearing.judge.network import FIRST, STEP, STEP_FRAMES, Description, describe, scan
from voicegm.hearing.judge.spectrum import (
    HOP,
    SILENT_POWER,
    Floats,
    Spectra,
    loudness,
    mel_power,
    spectra,
)
from voicegm.sound import Samples

LEAD_STEPS = 8  # heard before an onset: the network was trained with 3 to 15
LEAST_ONSET = 0.12  # a lower chance of an onset is not worth a closer look
RIVAL_STEPS = 10  # of two onsets this close, only the likelier is real
ONSET_SLACK = 6  # steps that an onset may move on a closer look
OPENING_FRAMES = 6  # no second caller has yet drowned the first
ABOVE_NOISE = 4  # times the noise's power: below this, a band says nothing of the voice


@dataclass(frozen=True)
class Recording:
    """A race or a take, with `LEAD_STEPS` of silence put before it."""

    spectra: Spectra  # (channels, frames, bins)
    power: Floats  # (channels, frames, BANDS)

    @classmethod
    def of(cls, samples: Samples) -> "Recording":
        lead = LEAD_STEPS * STEP_FRAMES * HOP
        finite = np.nan_to_num(samples.astype(np.float32), posinf=0, neginf=0)
        if len(finite):
            finite -= np.median(finite, axis=0)  # an offset would be a click at each end
        transformed = spectra(np.pad(finite, ((lead, lead), (0, 0))))
        return cls(transformed, mel_power(transformed))

    def after(self, step: int) -> "Recording":
        """The same, with silence in place of all that came before a step."""
        kept = (np.arange(self.power.shape[1]) >= step * STEP_FRAMES)[:, None]
        return Recording(self.spectra * kept, self.power * kept)

    def onsets(self) -> Floats:
        """For each step, the chance that a voice breaks a silence there."""
        power = self.power.mean(axis=0)
        chances = scan(power)
        sounding = loudness(power) > SILENT_POWER
        chances[: LEAD_STEPS - 1] = chances[-LEAD_STEPS:] = 0
        return chances if sounding else np.zeros_like(chances)


@dataclass(frozen=True)
class Burst:
    """A voice and any that join it. It starts at step `LEAD_STEPS` of the arrays."""

    step: int  # where in the recording that is
    onset: float  # seconds from the start of the samples
    strength: float  # the chance that a voice starts there
    spectra: Spectra  # (channels, frames, bins)
    power: Floats  # (frames, BANDS), from the microphones nearest to the first voice
    heard: Description

    @property
    def step_power(self) -> Floats:
        """(steps, BANDS)."""
        return self.power[::STEP_FRAMES]

    def without_spectra(self) -> "Burst":
        """Small enough to keep."""
        return replace(self, spectra=self.spectra[:, :0].copy())

    def time_of(self, step: float) -> float:
        """Seconds from the start of the samples to a step of the burst."""
        return _seconds(self.step - LEAD_STEPS + step)


def starts(onsets: Floats) -> list[tuple[int, float]]:
    """The step and the chance of each likely onset in (steps,) of chances, earliest first."""
    near = np.convolve(onsets, np.ones(3), "same")
    open_steps = np.where(near >= LEAST_ONSET, near + onsets, 0)
    found = []
    while open_steps.any():
        step = int(open_steps.argmax())
        found.append((step, min(float(near[step]), 1)))
        open_steps[max(step - RIVAL_STEPS, 0) : step + RIVAL_STEPS + 1] = 0
    return sorted(found)


def pinpoint(onsets: Floats, step: int, slack: int) -> tuple[float, float]:
    """The onset within `slack` of a step, in steps and their fractions, and its chance."""
    low = max(step - slack, 0)
    peak = low + int(onsets[low : step + slack + 1].argmax())
    around = np.arange(max(peak - 1, 0), min(peak + 2, len(onsets)))
    chances = onsets[around] + 1e-9
    return float(around @ chances / chances.sum()), min(float(chances.sum()), 1)


def cut(recording: Recording, step: int, length: int) -> Burst:
    """Listen closely to `length` steps from a likely onset, which may move it a little."""
    burst = _listen(recording, max(step, LEAD_STEPS), length, ONSET_SLACK)
    nearest = round(burst.onset / STEP) + LEAD_STEPS
    return burst if abs(nearest - burst.step) <= 1 else _listen(recording, nearest, length, 1)


def _listen(recording: Recording, step: int, length: int, slack: int) -> Burst:
    frames = slice((step - LEAD_STEPS) * STEP_FRAMES, (step + length) * STEP_FRAMES)
    channels = recording.power[:, frames]
    power = np.tensordot(_nearness(channels), channels, 1)
    missing = frames.stop - frames.start - len(power)
    power = _noise_after(np.pad(power, ((0, missing), (0, 0))))
    heard = describe(power)
    onset, strength = pinpoint(heard.onsets[FIRST], LEAD_STEPS, slack)
    seconds = max(_seconds(step - LEAD_STEPS + onset), 0)
    return Burst(step, seconds, strength, recording.spectra[:, frames], power, heard)


def _noise_after(power: Floats) -> Floats:
    """Let the noise before the onset go on where the recording ends, as it would in a room."""
    silent = np.flatnonzero(~power.any(axis=1))
    silent = silent[silent > LEAD_STEPS * STEP_FRAMES]
    power[silent] = np.median(power[: LEAD_STEPS * STEP_FRAMES - 2], axis=0)
    return power


def _seconds(step: float) -> float:
    return (step - LEAD_STEPS) * STEP


def _nearness(power: Floats) -> Floats:
    """Each channel's share in the mix, from (channels, frames, BANDS).

    Microphones side by side come out about equal. A player's own takes nearly all.
    """
    start = LEAD_STEPS * STEP_FRAMES
    noise = power[:, : start - 2].mean(axis=(0, 1))
    opening = power[:, start : start + OPENING_FRAMES]
    total = opening.mean(axis=0) + ABOVE_NOISE * noise + 1e-12
    shares = np.square(np.square(opening / total).sum(axis=(1, 2))) + 1e-12
    nearness: Floats = shares / shares.sum()
    return nearness
