"""The one form that sound takes inside voicegm."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000  # samples a second: what both recognisers' models were trained on

Samples = NDArray[np.float32]
"""Sound at `RATE`, with full scale at 1.

What a microphone heard has the shape (samples, channels). What is played has (samples,).
"""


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
    return np.repeat(heard.mean(axis=1, keepdims=True, dtype=np.float32), channels, axis=1)
