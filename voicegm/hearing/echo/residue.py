"""Predicts how much of the played sound may be left after subtraction, band by band."""

import numpy as np

from voicegm.hearing.echo.spectra import (
    BANDS,
    DECAY,
    HOP,
    TINY,
    Floats,
    Tape,
    frame_power,
    in_bands,
    to_frames,
)

# Power heard over power played, and over its harmonics, until measured: a loud speaker, close by.
_UNKNOWN_LEAK = np.array([[100.0], [10.0]]) * np.ones(BANDS)
_SPILL = 0.01  # of its harmonics is counted with a sound, so that no band is ever quite empty
_SLACK = 2  # frames either side of a known delay
_MEMORY = to_frames(2.5)  # of own sound that the leak is measured over
_ENOUGH = to_frames(0.3)  # of own sound, before the measure is believed
_REVIEW_EVERY = 6  # frames
_NOISE = 2.5  # times the floor is put down to the room
_PEAK = 0.8  # quantile taken for the echo's peak, where the delay is unknown: a tick is shorter
_QUANTILE = 0.75  # of the measured leaks: above most, and below a short call nobody noticed
_SOUNDING = 1e-10  # power per bin, -100 dB: less than this was not played
_RECENT = 0.01  # of the envelope: a frame with less new sound in it is only a tail


class Residue:
    """The played sound's envelope, times the share of it that has lately been left over."""

    def __init__(self, longest_delay: int) -> None:
        self._reach = longest_delay // HOP + _SLACK
        self._envelope = Tape(2 * self._reach + 2, 2, BANDS)  # the sound's, and its harmonics'
        self._sounding = Tape(2 * self._reach + 2)
        self._left = Tape(self._reach + 2 * _SLACK + 1, BANDS)
        self._leaks = Tape(_MEMORY, 2, BANDS)
        self._loudness = Tape(_MEMORY, 2, BANDS)
        self._delays = (0, self._reach)  # frames between which the echo arrives
        self._leak: Floats = _UNKNOWN_LEAK
        self._measured = 0
        self._doubtful = 0  # frames until a player's voice is out of what is measured

    @property
    def is_sounding(self) -> bool:
        """Whether played sound is arriving now, reverberation aside."""
        return bool(self._arriving(self._sounding).any())

    def set_delay(self, delay: float | None) -> None:
        frames = 0 if delay is None else round(delay / HOP)
        known = (max(frames - _SLACK, 0), min(frames + _SLACK, self._reach))
        self._delays = (0, self._reach) if delay is None else known

    def forget(self) -> None:
        self._leak = _UNKNOWN_LEAK
        self._measured = self._doubtful = 0

    def take_back(self, frames: int) -> None:
        """The last frames turned out to be the start of a tone, which is dealt with apart."""
        envelopes = self._envelope.last(frames + 1)
        for frame in range(frames):
            envelopes[frame + 1] = DECAY * envelopes[frame]
        self._sounding.last(frames)[:] = 0

    def predict(self, played: Floats) -> Floats:
        """Take the next frame of played sound (FRAME,), and give the residue's power (BANDS,)."""
        fresh = _with_harmonics(played) if played.any() else np.zeros((2, BANDS))
        envelope = np.maximum(fresh, DECAY * self._envelope.last(1)[0])
        envelope[envelope < TINY] = 0
        self._envelope.append(envelope[None])
        self._sounding.append(
            np.array([fresh[0].sum() > max(_RECENT * envelope[0].sum(), _SOUNDING)])
        )
        predicted: Floats = (self._leak * self._arriving(self._envelope)).max(axis=(0, 1))
        return predicted

    def measure(self, left: Floats, floor: Floats, someone_speaks: bool) -> None:
        """Learn from the power (BANDS,) that was in fact left in the frame just predicted."""
        self._left.append(np.maximum(left - _NOISE * floor, 0)[None])
        soonest, latest = self._delays
        span = latest - soonest + 1
        self._doubtful = span if someone_speaks else max(self._doubtful - 1, 0)
        if self._doubtful or not self._sounding.last(latest + 1)[0]:
            return
        # By now the whole echo of this frame has come, whatever the delay is.
        envelope = self._envelope.last(latest + 1)[0]
        peak = np.sort(self._left.last(span), axis=0)[int(_PEAK * span)]
        self._leaks.append((peak / (envelope + TINY))[None])
        self._loudness.append(envelope[None])
        self._measured += 1
        if self._measured >= _ENOUGH and self._measured % _REVIEW_EVERY == 0:
            count = min(self._measured, _MEMORY)
            loudness = self._loudness.last(count)
            recency = np.linspace(0, 1, count)[:, None, None] ** 2  # the filter keeps improving
            hidden = floor / (loudness.max(axis=0) + TINY)  # what the room's noise could hide
            leak = _weighted_quantile(self._leaks.last(count), np.sqrt(loudness) * recency)
            self._leak = np.minimum(np.maximum(leak, hidden), _UNKNOWN_LEAK)

    def _arriving(self, tape: Tape) -> Floats:
        soonest, latest = self._delays
        return tape.read(tape.end - 1 - latest, tape.end - soonest)


def _with_harmonics(played: Floats) -> Floats:
    """The power of a frame, and of what a strained loudspeaker adds to it, as (2, BANDS)."""
    peak = float(np.abs(played).max())
    shape = played / peak
    clean, even, odd = in_bands(
        frame_power(np.stack([shape, shape * shape, shape * shape * shape]))
    )
    power: Floats = np.stack([clean + _SPILL * (even + odd), (even + odd) * peak**2]) * peak**2
    return power


def _weighted_quantile(values: Floats, weights: Floats) -> Floats:
    """Along the first axis."""
    order = np.argsort(values, axis=0)
    running = np.cumsum(np.take_along_axis(weights, order, axis=0), axis=0)
    rank = np.argmax(running >= _QUANTILE * running[-1], axis=0)
    quantiles: Floats = np.take_along_axis(np.sort(values, axis=0), rank[None], axis=0)[0]
    return quantiles
