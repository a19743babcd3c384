"""Predicts how much of the played sound may be left after subtraction, band by band."""

import numpy as np

from voicegm.hearing.echo.spectra import (
    BANDS,
    HOP,
    TINY,
    Floats,
    Tape,
    frame_power,
    in_bands,
    to_frames,
)

_UNKNOWN_LEAK = 100.0  # power heard over power played, until measured: a loud speaker, close by
_DISTORTION = 0.01  # power of a small loudspeaker's harmonics, over the sound's own
_DECAY = 0.75  # of power per frame: a reverberation time of 0.77 s
_SLACK = 2  # frames either side of a known delay
_MEMORY = to_frames(2.5)  # of own sound that the leak is measured over
_ENOUGH = to_frames(0.3)  # of own sound, before the measure is believed
_REVIEW_EVERY = 4  # frames
_QUANTILE = 0.75  # of the measured leaks: above most, and below a short call nobody noticed
_SOUNDING = 1e-10  # power per bin, -100 dB: less than this was not played
_RECENT = 0.01  # of the envelope: a frame with less new sound in it is only a tail


class Residue:
    """The played sound's envelope, times the share of it that has lately been left over."""

    def __init__(self, longest_delay: int) -> None:
        self._reach = longest_delay // HOP + _SLACK
        self._envelope = Tape(2 * self._reach + 2, BANDS)
        self._sounding = Tape(2 * self._reach + 2)
        self._left = Tape(self._reach + 2 * _SLACK + 1, BANDS)
        self._leaks = Tape(_MEMORY, BANDS)
        self._loudness = Tape(_MEMORY, BANDS)
        self._delays = (0, self._reach)  # frames between which the echo arrives
        self._leak: Floats = np.full(BANDS, _UNKNOWN_LEAK)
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
        self._leak = np.full(BANDS, _UNKNOWN_LEAK)
        self._measured = self._doubtful = 0

    def predict(self, played: Floats) -> Floats:
        """Take the next frame of played sound (FRAME,), and give the residue's power (BANDS,)."""
        fresh = _with_harmonics(played) if played.any() else np.zeros(BANDS)
        envelope = np.maximum(fresh, _DECAY * self._envelope.last(1)[0])
        envelope[envelope < TINY] = 0
        self._envelope.append(envelope[None])
        self._sounding.append(np.array([fresh.sum() > max(_RECENT * envelope.sum(), _SOUNDING)]))
        predicted: Floats = self._leak * self._arriving(self._envelope).max(axis=0)
        return predicted

    def measure(self, left: Floats, floor: Floats, someone_speaks: bool) -> None:
        """Learn from the power (BANDS,) that was in fact left in the frame just predicted."""
        self._left.append(np.maximum(left - floor, 0)[None])
        soonest, latest = self._delays
        span = latest - soonest + 1
        self._doubtful = span if someone_speaks else max(self._doubtful - 1, 0)
        if self._doubtful or not self._sounding.last(latest + 1)[0]:
            return
        # By now the whole echo of this frame has come, whatever the delay is.
        envelope = self._envelope.last(latest + 1)[0]
        self._leaks.append((self._left.last(span).max(axis=0) / (envelope + TINY))[None])
        self._loudness.append(envelope[None])
        self._measured += 1
        if self._measured >= _ENOUGH and self._measured % _REVIEW_EVERY == 0:
            count = min(self._measured, _MEMORY)
            loudness = self._loudness.last(count)
            hidden = floor / (loudness.max(axis=0) + TINY)  # what the room's noise could hide
            leak = _weighted_quantile(self._leaks.last(count), np.sqrt(loudness))
            self._leak = np.minimum(np.maximum(leak, hidden), _UNKNOWN_LEAK)

    def _arriving(self, tape: Tape) -> Floats:
        soonest, latest = self._delays
        return tape.read(tape.end - 1 - latest, tape.end - soonest)


def _with_harmonics(played: Floats) -> Floats:
    """The power (BANDS,) of a frame, and of what a strained loudspeaker adds to it."""
    peak = float(np.abs(played).max())
    shape = played / peak
    clean, even, odd = in_bands(
        frame_power(np.stack([shape, shape * shape, shape * shape * shape]))
    )
    power: Floats = (clean + _DISTORTION * (even + odd)) * peak**2
    return power


def _weighted_quantile(values: Floats, weights: Floats) -> Floats:
    """Of each column."""
    order = np.argsort(values, axis=0)
    running = np.cumsum(np.take_along_axis(weights, order, axis=0), axis=0)
    rank = np.argmax(running >= _QUANTILE * running[-1], axis=0)
    columns = np.arange(values.shape[1])
    quantiles: Floats = values[order[rank, columns], columns]
    return quantiles
