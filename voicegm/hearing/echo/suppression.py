"""Turns down what subtraction left, where nothing louder covers it."""

import numpy as np

from voicegm.hearing.echo.spectra import BAND_OF_BIN, TINY, Floats, Spectra, in_bands, squared

_NEIGHBOURS = 12  # bins: past a tone's own skirt, and on to a voice's next harmonic
_MOST_PER_BAND = 10.0  # dB that one band can count for: a hum or a whistle is not speech


def excess(power: Floats, limit: Floats) -> Floats:
    """Decibels above the limit, summed over the bands (the last axis)."""
    over = np.minimum(10 * np.log10(np.maximum(power / (limit + TINY), 1)), _MOST_PER_BAND)
    total: Floats = over.sum(axis=-1)
    return total


def band_gains(spectra: Spectra, residue: Floats, floor: Floats) -> Floats:
    """Gains (frames, BINS) that take `residue` (frames, BANDS) out of (channels, frames, BINS).

    All channels share them, so the delays and levels between channels survive. Nothing goes below
    the room's `floor` (BANDS,), as a hole would make the noise after it look like an onset.
    """
    power = in_bands(squared(spectra).mean(axis=0)) + TINY
    kept = np.maximum(power - residue, np.minimum(power, floor))
    gains: Floats = np.sqrt(kept / power)[:, BAND_OF_BIN]
    return gains


def tone_gains(spectra: Spectra, ringing: Floats, allowed: Floats) -> Floats:
    """Gains (frames, BINS) that cap the `ringing` bins at `allowed` times their neighbours."""
    power = squared(spectra).mean(axis=0) + TINY
    others = np.pad(power * (1 - ringing), [(0, 0), (_NEIGHBOURS, _NEIGHBOURS)])
    windows = np.lib.stride_tricks.sliding_window_view(others, 2 * _NEIGHBOURS + 1, axis=1)
    gains: Floats = np.sqrt(np.minimum(allowed * windows.max(axis=2) / power, 1))
    return gains
