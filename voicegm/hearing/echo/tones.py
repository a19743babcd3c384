"""Keeps played tones out of what is heard, wherever in time their echo falls.

A tone is too narrow to give the delay away or to teach the filter much. But it is also too narrow
to hide a voice, so its few frequencies can simply be ignored for a while.
"""

import numpy as np

from voicegm.hearing.echo.spectra import (
    BANDS,
    BINS,
    DECAY,
    FRAME,
    HOP,
    TINY,
    Floats,
    frame_power,
    in_bands,
    to_frames,
)
from voicegm.sound import RATE

_LOWEST = round(280 * FRAME / RATE)  # bin. Lower down, a hummed "m" is as pure as a tone.
_CORE = 2  # bins either side: the window's main lobe
_SKIRT = 5  # bins either side that a tone's start and end spill into
_PURE = 0.997  # of a frame's power lies in the core
_HARMONICS = (2, 3)  # that a strained loudspeaker makes audible
_RING = to_frames(0.8)  # for which a room rings on
EDGE = 3  # frames that hold a part of a tone's start or end, and so are not pure

# The share of a bin's power that a tone's fade of 5 ms throws into each band, as (BINS, BANDS).
_DISTANCE = np.maximum(np.abs(np.arange(BINS)[:, None] - np.arange(BINS)), _SKIRT)
_SPLATTER = in_bands(0.1 / _DISTANCE**2 / (1 + (_DISTANCE / 3) ** 2) + 2e-7)


class Tones:
    def __init__(self, longest_delay: int) -> None:
        self._hold = longest_delay // HOP + _RING
        self._frame = 0
        self._last_pure = -EDGE - 1
        self._splatter: Floats = np.zeros(BANDS)
        self._until = np.zeros((2, BINS), int)

    @property
    def is_playing(self) -> bool:
        return self._frame - self._last_pure <= EDGE

    def splatter(self, heard: Floats) -> Floats:
        """The power (BANDS,) that tones spread, going by how loud they are in `heard` (BINS,)."""
        cores = self._until[1] > self._frame
        splatter: Floats = np.maximum(DECAY * self._splatter, heard[cores] @ _SPLATTER[cores])
        splatter[splatter < TINY] = 0
        self._splatter = splatter
        return splatter

    def ringing(self, played: Floats) -> Floats:
        """Take the next played frame (FRAME,). Give (2, BINS), with 1 where a tone may ring.

        The first row has all that a tone reaches, the second only its core.
        """
        self._frame += 1
        if played.any():
            power = frame_power(played)
            peak = int(np.argmax(power))
            core = np.arange(max(peak - _CORE, 0), min(peak + _CORE + 1, BINS))
            if peak >= _LOWEST and power[core].sum() > _PURE * power.sum():
                self._last_pure = self._frame
                pitch = float(np.average(core, weights=power[core]))
                self._mark(0, pitch, _SKIRT)
                self._mark(1, pitch, _CORE)
                for harmonic in _HARMONICS:
                    self._mark(0, harmonic * pitch, _CORE + 1)
        return (self._until > self._frame).astype(np.float32)

    def _mark(self, row: int, pitch: float, reach: int) -> None:
        self._until[row, round(pitch) - reach : round(pitch) + reach + 1] = self._frame + self._hold
