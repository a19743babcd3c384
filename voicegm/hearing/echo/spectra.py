"""The short-time spectra and bands that the ear thinks in."""

import numpy as np
from numpy.typing import NDArray

from voicegm.sound import RATE

Floats = NDArray[np.floating]
Spectra = NDArray[np.complexfloating]

HOP = 256  # samples, 16 ms: the step of everything in the ear
FRAME = 2 * HOP
BINS = HOP + 1
TINY = 1e-20  # keeps a ratio finite in digital silence, and still fits a float32
DECAY = 0.8  # of a room's power per hop: it rings for 1 s, longer than any in a home
WINDOW = np.hanning(FRAME + 1)[:-1].astype(np.float32)

# Hz. Hum and rumble lie below the first edge, and resamplers differ above the last.
_EDGES_HZ = np.geomspace(150 + 700, 7200 + 700, 25) - 700
_EDGES = np.round(_EDGES_HZ * FRAME / RATE).astype(int)
BANDS = len(_EDGES) - 1
BAND_WIDTHS = np.diff(_EDGES)  # bins
BAND_OF_BIN = np.clip(np.searchsorted(_EDGES, np.arange(BINS), side="right") - 1, 0, BANDS - 1)
_POWER_SCALE = 1 / float(np.sum(WINDOW**2))


def to_frames(seconds: float) -> int:
    return round(seconds * RATE / HOP)


def squared(spectra: Spectra) -> Floats:
    power: Floats = spectra.real**2 + spectra.imag**2
    return power


def frame_power(frames: Floats) -> Floats:
    """(..., FRAME) to (..., BINS). White noise gives its variance in every bin."""
    return squared(np.fft.rfft(frames * WINDOW)) * _POWER_SCALE


def in_bands(power: Floats) -> Floats:
    """(..., BINS) to the mean of each band, (..., BANDS)."""
    sums: Floats = np.add.reduceat(power[..., : _EDGES[-1]], _EDGES[:-1], axis=-1)
    return sums / BAND_WIDTHS


def analyse(samples: Floats) -> Spectra:
    """(..., samples) to (..., frames, BINS), with frame n centred on sample n * HOP.

    Scaled as `frame_power` is.
    """
    length = samples.shape[-1]
    padding = [(0, 0)] * (samples.ndim - 1) + [(HOP, HOP + -length % HOP)]
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, padding), FRAME, axis=-1)
    spectra: Spectra = np.fft.rfft(frames[..., ::HOP, :] * WINDOW) * _POWER_SCALE**0.5
    return spectra


def synthesise(spectra: Spectra, length: int) -> Floats:
    """The inverse of `analyse`, tapered so that changed spectra leave no clicks."""
    taper = WINDOW / (WINDOW**2 + np.roll(WINDOW, HOP) ** 2) / _POWER_SCALE**0.5
    frames = np.fft.irfft(spectra) * taper
    hops = frames[..., :-1, HOP:] + frames[..., 1:, :HOP]
    samples: Floats = hops.reshape(*hops.shape[:-2], -1)[..., :length]
    return samples


def smoothed(values: Floats, width: int) -> Floats:
    """A moving mean along the last axis, over an odd `width`."""
    padding = [(0, 0)] * (values.ndim - 1) + [(width // 2 + 1, width // 2)]
    sums = np.cumsum(np.pad(values, padding, mode="edge"), axis=-1, dtype=np.float64)
    means: Floats = np.maximum(sums[..., width:] - sums[..., :-width], 0) / width
    return means


class Tape:
    """The latest rows of an endless array, addressed by their count since the start.

    Rows before the start, and rows not yet written, read as zeros.
    """

    def __init__(self, keep: int, *shape: int) -> None:
        self._keep = keep
        self._rows = np.zeros((2 * keep, *shape), np.float32)
        self._first = -keep
        self.end = 0

    def append(self, rows: Floats) -> None:
        used = self.end - self._first
        if used + len(rows) > len(self._rows):
            self._rows[: self._keep] = self._rows[used - self._keep : used]
            self._first, used = self.end - self._keep, self._keep
        self._rows[used : used + len(rows)] = rows
        self.end += len(rows)

    def read(self, start: int, stop: int) -> Floats:
        """Not a copy: good until the next `append`."""
        if start < self.end - self._keep:
            raise IndexError("the tape no longer holds these rows")
        rows = self._rows[start - self._first : min(stop, self.end) - self._first]
        if len(rows) == stop - start:
            return rows
        missing = np.zeros((stop - start - len(rows), *rows.shape[1:]), np.float32)
        return np.concatenate([rows, missing])

    def last(self, count: int) -> Floats:
        return self.read(self.end - count, self.end)
