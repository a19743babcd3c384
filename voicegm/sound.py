"""The forms that sound takes inside voicegm."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 16_000  # samples a second: what both recognisers' models were trained on
_REVERSED = -0.5  # correlation: microphones that merely stand apart stay above this

Samples = NDArray[np.float32]
"""Sound at `RATE`, with full scale at 1.

What a microphone heard has the shape (samples, channels). What is played has (samples,).
"""


@dataclass(frozen=True, eq=False)
class Clip:
    """(samples,) on their way to the speaker, at the rate that they were made at."""

    samples: Samples
    rate: int = RATE

    @property
    def length(self) -> int:
        """On the clock, which counts at `RATE`."""
        return round(len(self.samples) * RATE / self.rate)

    def at(self, rate: int) -> Samples:
        if rate == self.rate:
            return self.samples
        return np.asarray(soxr.resample(self.samples, self.rate, rate), np.float32)


def to_samples(seconds: float) -> int:
    return round(seconds * RATE)


def to_seconds(samples: int) -> float:
    return samples / RATE


def silence(seconds: float) -> Samples:
    return np.zeros(to_samples(seconds), np.float32)


def to_16_bits(sound: Samples) -> NDArray[np.int16]:
    return np.clip(np.rint(sound * 32768), -32768, 32767).astype(np.int16)


def from_16_bits(sound: NDArray[np.int16]) -> Samples:
    return sound.astype(np.float32) / np.float32(32768)


def with_channels(heard: Samples, channels: int) -> Samples:
    """(samples, any) as (samples, channels). Where they differ, each gets the mix of all."""
    if heard.shape[1] == channels:
        return heard
    return np.repeat(mixed_down(heard)[:, None], channels, axis=1)


def mixed_down(heard: Samples) -> Samples:
    """(samples, channels) as (samples,). A channel that is wired in reverse cancels no other."""
    products = heard.T @ heard
    levels = np.sqrt(products.diagonal())
    loudest = levels.argmax()
    is_reversed = products[loudest] < _REVERSED * levels[loudest] * levels
    return np.asarray(np.where(is_reversed, -heard, heard).mean(axis=1), np.float32)
