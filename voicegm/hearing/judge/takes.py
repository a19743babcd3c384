"""Roll call takes, and whether one should be asked for again."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from voicegm.hearing.judge.cepstra import describe, match
from voicegm.sound import Samples

Fault = Literal["silent", "quiet", "clipped", "short", "long"]


@dataclass(frozen=True)
class Take:
    player: str
    phrase: str
    samples: Samples  # (samples, channels)


def take_fault(samples: Samples) -> Fault | None:
    found = describe(samples)
    if found is None:
        return "silent"
    if np.abs(samples).max() < 0.003:
        return "quiet"
    if np.mean(np.abs(samples) > 0.99) > 0.02:
        return "clipped"
    return "short" if found[2] < 10 else "long" if found[2] > 250 else None


def takes_agree(first: Samples, second: Samples) -> bool:
    one, other = describe(first), describe(second)
    if one is None or other is None:
        return False
    return bool(match(one[1][: one[2]], other[1])[:8].max() > 0.3)
