"""Keeps played tones out of what is heard, wherever in time their echo falls.

A tone is too narrow to give the delay away or to teach the filter much. But it is also too narrow
to hide a voice, so its few frequencies can simply be ignored for a while.
"""

import numpy as np

from voicegm.hearing.echo.spectra import BINS, FRAME, HOP, Floats, frame_power, to_frames
from voicegm.sound import RATE

_LOWEST = round(500 * FRAME / RATE)  # bin. Below 500 Hz a hummed "m" is as pure as a tone.
_CORE = 2  # bins either side: the window's main lobe
_SKIRT = 5  # bins either side that a tone's start and end spill into
_PURE = 0.98  # of a frame's power lies in the core
_HARMONICS = (1, 2, 3)  # that a strained loudspeaker makes audible
_RING = to_frames(0.8)  # for which a room rings on


class Tones:
    def __init__(self, longest_delay: int) -> None:
        self._hold = longest_delay // HOP + _RING
        self._frames_left = np.zeros(BINS, int)

    def ringing(self, played: Floats) -> Floats:
        """Take the next played frame (FRAME,). Give 1 in the bins (BINS,) where a tone may be."""
        self._frames_left -= self._frames_left > 0
        if played.any():
            power = frame_power(played)
            peak = int(np.argmax(power))
            core = np.arange(max(peak - _CORE, 0), min(peak + _CORE + 1, BINS))
            if peak >= _LOWEST and power[core].sum() > _PURE * power.sum():
                pitch = np.average(core, weights=power[core])
                for harmonic in _HARMONICS:
                    centre = round(harmonic * pitch)
                    reach = _SKIRT if harmonic == 1 else _CORE + 1
                    self._frames_left[centre - reach : centre + reach + 1] = self._hold
        return (self._frames_left > 0).astype(np.float32)
