"""Find a call by its loudness, and compare it with takes by dynamic time warping."""

import numpy as np

from voicegm.hearing.judge.spectrum import BANDS, Floats, mel_power, spectra
from voicegm.sound import Samples

_COSINES = np.cos(np.pi * np.outer(np.arange(BANDS) + 0.5, np.arange(1, 41)) / BANDS)


def describe(samples: Samples) -> tuple[int, Floats, int] | None:
    """The onset's frame, unit cepstra from there on, and how many of them are loud."""
    power = mel_power(spectra(samples)).mean(axis=0) + 1e-12
    level = 10 * np.log10(power[:, 3:].sum(axis=1))
    if len(level) < 12:
        return None
    held = np.lib.stride_tricks.sliding_window_view(level, 8).min(axis=1)
    floor = max(np.percentile(level, 10), held.max() - 40)
    if held.max() < floor + 7:
        return None
    onset = int(np.argmax(held > max(held.max() - 17, floor + 6)))
    while onset > 0 and level[onset - 1] > max(floor + 5, held.max() - 28):
        onset -= 1
    length = int(np.flatnonzero(level > held.max() - 13)[-1]) + 1 - onset
    cepstra = np.log(power[onset:] + power.max() * 1e-6) @ _COSINES
    cepstra[:, :4] -= 0.8 * cepstra[:length, :4].mean(axis=0)
    cepstra *= np.arange(1, 41) ** 0.1
    cepstra /= np.linalg.norm(cepstra, axis=1, keepdims=True) + 1e-9
    return onset, cepstra.astype(np.float32), length


def match(take: Floats, race: Floats) -> Floats:
    """The mean likeness along the best warp, for each frame at which the take might start."""
    total = np.zeros(len(race) + 2, np.float32)
    for row in (take @ race.T)[::-1]:
        total[:-2] = row + np.maximum(total[1:-1], np.maximum(total[:-2], total[2:]) - 0.1)
    return total[:-2] / np.float32(len(take))
