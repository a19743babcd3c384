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
