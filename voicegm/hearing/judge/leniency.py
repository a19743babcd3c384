"""Some players never say a word the same way twice, so a looser fit must do for them.

The roll call shows who they are, wherever it has two takes of a phrase.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from voicegm.hearing.judge.bursts import Burst
from voicegm.hearing.judge.checks import likeness

USUAL_LIKENESS = 1.27  # of one person's two takes, in word and manner, among the tuning speakers
ALLOWANCE = 0.6  # a power: at 1, a loose speaker's takes would attract other people's calls
LEAST, MOST = 0.95, 1.25


def leniency(takes_by_phrase: Iterable[Sequence[Burst]]) -> float:
    """The factor for one player's likenesses. One usual pair is counted in, as few may be known."""
    pairs = [likeness(takes[:1], takes[1:2]) for takes in takes_by_phrase if len(takes) > 1]
    own = np.mean([USUAL_LIKENESS, *np.maximum(pairs, 0)])
    return float(np.clip((USUAL_LIKENESS / own) ** ALLOWANCE, LEAST, MOST))
