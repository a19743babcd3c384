"""Finds what was played in what was heard."""

import numpy as np

from voicegm.hearing.echo.spectra import TINY, Floats, smoothed, squared
from voicegm.sound import RATE

_USEFUL_HZ = (200, 7000)  # what a laptop's loudspeaker and microphone both pass
_UNPLAYED = 1e-5  # of the strongest power: weaker frequencies hold only the room's noise
_EDGE = 160  # samples faded at each end, as two sharp edges would correlate


def correlate(heard: Floats, played: Floats) -> Floats:
    """How well `heard` matches `played` at each delay, with all frequencies weighted alike.

    `played` ends when `heard` does, and starts earlier by the longest delay. The result has one
    value for each delay from 0 to that one.
    """
    longest = len(played) - len(heard)
    size = 1 << (len(played) - 1).bit_length()
    source = np.fft.rfft(_faded(played), size)
    cross = source * np.fft.rfft(_faded(heard), size).conj()
    power = smoothed(squared(source), size // 512 | 1)
    weight = power / (power + _UNPLAYED * power.max() + TINY)
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    weight[(hertz < _USEFUL_HZ[0]) | (hertz > _USEFUL_HZ[1])] = 0
    match: Floats = np.fft.irfft(cross * weight / (np.abs(cross) + TINY), size)[longest::-1]
    return match


def strongest(match: Floats) -> tuple[int, float]:
    """The best delay, and how many times it stands above the others' root mean square."""
    delay = int(np.argmax(np.abs(match)))
    return delay, float(abs(match[delay]) / np.sqrt(np.mean(match**2) + TINY))


def _faded(samples: Floats) -> Floats:
    rising = np.arange(len(samples))
    ramp = np.minimum(np.minimum(rising, rising[::-1]) / _EDGE, 1)
    faded: Floats = samples * (ramp * ramp * (3 - 2 * ramp))
    return faded
