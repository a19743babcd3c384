"""Whether a take that no roll call has checked holds a voice at all."""

import numpy as np

from voicegm.hearing.judge import shipped_model
from voicegm.hearing.judge.takes import enrol
from voicegm.sound import Samples, to_samples

# The judge's chance that a voice starts: hiss, hum, beeps and knocks have less.
_LEAST_LIKELIHOOD = 0.2
_SHORTEST = 0.8  # seconds: a word that was trimmed closer is found only with silence round it


def holds_a_voice(take: Samples) -> bool:
    """The take is (samples, channels)."""
    room = max(0, to_samples(_SHORTEST) - len(take)) // 2
    found = enrol(np.pad(take, ((room, room), (0, 0))), shipped_model())
    return found is not None and found.burst.likelihood >= _LEAST_LIKELIHOOD
