"""Samples as a spectrogram. Frame `n` is centred on sample `n * HOP`."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicegm.sound import RATE, Samples

Floats = NDArray[np.float32]
Spectra = NDArray[np.complex64]

WINDOW = 512  # samples: 32 ms resolves the harmonics of a low voice
HOP = 160  # samples: 10 ms
STEP_FRAMES = 2  # the networks work in steps of so many frames
STEP = STEP_FRAMES * HOP / RATE  # seconds
BANDS = 80
LOWEST_HERTZ = 70  # below this is rumble
HIGHEST_HERTZ = 7600  # above this, resamplers differ
HELD_FRAMES = 10  # a vowel lasts this long, and a knock does not
FLOOR = 1e-6  # of the loudest power: a band below this is as good as silent
SILENT_LEVEL = -2  # what the network reads for such a band
LEVEL_DECADES = 1.25  # and each unit above that is this many factors of ten
SILENT_POWER = 1e-9  # far below the last bit of 16-bit sound

TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def _mel_filters() -> Floats:
    """Triangles, as (bins, BANDS)."""
    low, high = np.log1p(np.array([LOWEST_HERTZ, HIGHEST_HERTZ]) / 700)
    edges = 700 * np.expm1(np.linspace(low, high, BANDS + 2))
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    filters = [np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)]
    return np.stack(filters, axis=1).astype(np.float32)


MEL_FILTERS = _mel_filters()


def spectra(samples: Samples) -> Spectra:
    """(samples, channels) -> (channels, frames, bins)."""
    padded = np.pad(samples.T, ((0, 0), (WINDOW // 2, WINDOW // 2)))
    frames = sliding_window_view(padded, WINDOW, axis=1)[:, ::HOP]
    return np.fft.rfft(frames * TAPER).astype(np.complex64, copy=False)


def mel_power(spectra: Spectra) -> Floats:
    """(..., bins) -> (..., BANDS)."""
    power: Floats = spectra.real**2 + spectra.imag**2
    return power @ MEL_FILTERS


def loudness(power: Floats) -> Floats:
    """The greatest power held for `HELD_FRAMES`, from (..., frames, BANDS) to (...)."""
    total = power.sum(axis=-1)
    held = sliding_window_view(total, min(HELD_FRAMES, total.shape[-1]), axis=-1)
    loudest: Floats = np.square(np.square(np.sqrt(np.sqrt(held)).mean(axis=-1))).max(axis=-1)
    return loudest


def levels(power: Floats) -> Floats:
    """What the network reads: (..., frames, BANDS) of log power, whatever the gain, about ±2."""
    relative = power / (loudness(power)[..., None, None] + SILENT_POWER)
    return np.asarray(np.log10(relative / FLOOR + 1) / LEVEL_DECADES + SILENT_LEVEL, np.float32)
