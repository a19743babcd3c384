"""Removes the played sound from one short recording, with nothing earlier to learn from."""

import numpy as np

from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.echo.spectra import (
    TINY,
    Floats,
    smoothed,
    squared,
)
from voicegm.sound import Samples, to_samples

_LEAD = 128  # samples of filter before the loudest arrival
_TAPS = to_samples(0.45)
_FOUND = 7.0
_ROUNDS = 5
_STEPS = 15


def remove_own_voice(heard: Samples, played: Samples) -> Samples:
    """`heard` (samples, channels) without the echo of `played` (samples,), of any length."""
    if not heard.any() or not played.any():
        return heard
    mono = heard[:, np.argmax(heard.std(axis=0))]
    early, late = len(played), len(heard)
    scores = correlate(mono, np.pad(played, (late, late))).scores()
    delay = int(np.argmax(scores))
    if scores[delay] < _FOUND:
        return heard
    delay -= early
    padded = np.pad(played, (late + _TAPS, late + _TAPS))
    start = late + _TAPS - (delay - _LEAD) - _TAPS
    source = padded[max(start, 0) : start + _TAPS + late].astype(np.float32)
    cleaned = np.stack([channel - _fit(channel, source) for channel in heard.T])
    return np.array(cleaned.T, np.float32, order="C")


def _fit(heard: Floats, source: Floats) -> Floats:
    size = 1 << (len(source) - 1).bit_length()
    spectrum = np.fft.rfft(source, size)
    count = len(heard)

    def echo(taps: Floats) -> Floats:
        return np.fft.irfft(np.fft.rfft(taps, size) * spectrum, size)[_TAPS : _TAPS + count]

    def back(error: Floats) -> Floats:
        padded = np.fft.rfft(np.pad(error, (_TAPS, 0)), size)
        return np.fft.irfft(padded * spectrum.conj(), size)[:_TAPS]

    taps = np.zeros(_TAPS)
    power = smoothed(squared(spectrum), 129)
    power += 1e-4 * power.mean()
    for _ in range(_ROUNDS * _STEPS):
        error = heard - echo(taps)
        step = np.fft.irfft(np.fft.rfft(back(error), size) / power, size)[:_TAPS]
        step *= np.exp(-np.arange(_TAPS) / 1500)
        change = echo(step)
        taps += step * (change @ error) / (change @ change + TINY)
    return echo(taps)
