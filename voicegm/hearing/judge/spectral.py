"""A second witness that nothing was trained for: do the takes' spectra add up to the race's?"""

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, Burst
from voicegm.hearing.judge.matching import Matcher
from voicegm.hearing.judge.spectrum import BANDS, Floats
from voicegm.hearing.judge.voice_model import FIRST, LATER
from voicegm.hearing.judge.warp import Indices

ENVELOPE = slice(0, 14)  # the cepstra that describe the mouth; the others describe the pitch
HARMONICS = slice(14, 48)
TILT_CEPSTRA = 4  # mostly the microphone's doing, so their mean is taken out
RANGE = 1e-5  # of the loudest band's power: anything fainter is noise
OPENING_STEPS = 7  # 140 ms, where a first caller is most often alone

_COSINES = np.cos(
    np.pi * np.outer(np.arange(BANDS) + 0.5, np.arange(1, HARMONICS.stop + 1)) / BANDS
).astype(np.float32)


class Spectral:
    def __init__(self, matcher: Matcher) -> None:
        self._cepstra = matcher.stacked([_cepstra(p.power) for p in matcher.templates])
        loud = matcher.stacked([p.power.sum(axis=1) ** 0.25 for p in matcher.templates])
        opening = loud * (np.arange(len(loud)) < OPENING_STEPS)[:, None]
        spans = np.stack([loud, opening])
        self._shares = spans / (spans.sum(axis=1, keepdims=True) + 1e-9)

    def compare(self, burst: Burst, paths: Indices) -> Floats:
        """Cosines along `Matches.paths`, as (takes, 8): by stream, span, and envelope or pitch."""
        power = burst.step_power
        race = np.pad(_cepstra(power[LEAD_STEPS:]), ((LEAD_STEPS, 1), (0, 0)))
        cosines = []
        for stream in (FIRST, LATER):
            products = race[paths[:, stream]] * self._cepstra
            for part in (ENVELOPE, HARMONICS):
                cosines.extend((products[..., part].sum(axis=-1) * self._shares).sum(axis=1))
        return np.stack(cosines, axis=1)


def _cepstra(power: Floats) -> Floats:
    """(steps, BANDS) -> (steps, cepstra), with the envelope and the harmonics each of length 1."""
    cepstra: Floats = np.log(power + RANGE * power.max() + 1e-12) @ _COSINES
    loud = np.sqrt(power.sum(axis=1)) + 1e-9
    cepstra[:, :TILT_CEPSTRA] -= 0.8 * loud @ cepstra[:, :TILT_CEPSTRA] / loud.sum()
    for part in (ENVELOPE, HARMONICS):
        cepstra[:, part] /= np.linalg.norm(cepstra[:, part], axis=1, keepdims=True) + 1e-6
    return cepstra
