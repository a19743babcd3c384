"""Turns down what subtraction left, where nothing louder covers it."""

import numpy as np

from voicegm.hearing.echo.spectra import BAND_OF_BIN, TINY, Floats, Spectra, in_bands, squared


def band_gains(spectra: Spectra, residue: Floats, floor: Floats) -> Floats:
    """Gains (frames, BINS) that take `residue` (frames, BANDS) out of (channels, frames, BINS).

    All channels share them, so the delays and levels between channels survive. Nothing goes below
    the room's `floor` (BANDS,), as a hole would make the noise after it look like an onset.
    """
    power = in_bands(squared(spectra).mean(axis=0)) + TINY
    kept = np.maximum(power - residue, np.minimum(power, floor))
    gains: Floats = np.sqrt(kept / power)[:, BAND_OF_BIN]
    return gains


def tone_gains(spectra: Spectra, ringing: Floats) -> Floats:
    """Gains (frames, BINS) that bring the `ringing` bins down to their loudest neighbour."""
    power = squared(spectra).mean(axis=0) + TINY
    reach = 12  # bins: past the tone's own skirt, and on to a voice's next harmonic
    others = np.pad(power * (1 - ringing), [(0, 0), (reach, reach)])
    around = np.lib.stride_tricks.sliding_window_view(others, 2 * reach + 1, axis=1).max(axis=2)
    gains: Floats = np.sqrt(np.minimum(around / power, 1))
    return gains
