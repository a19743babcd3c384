"""Fits a room's response to one short recording, by least squares.

With two seconds of sound and thousands of taps, a plain fit would explain a caller away too. So
the taps are expected to fade as a room does, and each moment and frequency counts for less, the
more was left unexplained there in the round before.
"""

import numpy as np

from voicegm.hearing.echo.spectra import (
    BINS,
    HOP,
    TINY,
    WINDOW,
    Floats,
    analyse,
    smoothed,
    squared,
)
from voicegm.sound import to_samples

LEAD = 128  # taps before the loudest arrival
TAPS = to_samples(0.5)
_ROUNDS = 5
_STEPS = 12  # of conjugate gradients in each round
_FIRST_FADE = to_samples(0.07)  # over which the taps' power is at first expected to fall by e
_DIRECT = 30.0  # times the power of the other early taps, for those round the loudest arrival
_DIRECT_REACH = 16  # taps either side
_PROFILE_WIDTHS = (9, 401)  # taps: single reflections, and the fading of them all
_KEEP = 0.1  # of a tap's expected power into the next round, so that none is ruled out
_UNSEEN, _WEAK = 4.0, 8.0  # how far rarely played frequencies, and weak taps, are held back
_LEFT_BINS, _LEFT_FRAMES = 11, 3  # over which what was left is averaged
_DEEPEST = 1e-5  # of the mean: no silence earns more trust than this
_FLAW_DOUBT = (
    np.array([60e-6, 0.3, 0.3]) ** 2
)  # of the drift, and of the square's and cube's shares
_FLAW_TRUST = 0.1  # bins are far from independent of each other
_SINC = np.arange(-12, 13)  # taps that shift a sound by a part of a sample
_ADJOINT = float(np.sqrt(np.sum(WINDOW**2)) / np.mean(WINDOW**2) / 2)  # makes a trust of 1 plain


def fit_echo(heard: Floats, source: Floats) -> Floats:
    """The echo in `heard` (samples,) of `source` (TAPS + samples,), which starts TAPS earlier."""
    tap = np.arange(TAPS)
    expected = np.exp(-tap / _FIRST_FADE) * np.where(abs(tap - LEAD) < _DIRECT_REACH, _DIRECT, 1)
    expected *= np.sum(heard**2) / (np.sum(source**2) + TINY) / expected.sum()
    taps: Floats = np.zeros(TAPS, np.float32)
    loudspeaker = _Loudspeaker(source)
    room = _Room(source)
    for _ in range(_ROUNDS):
        error = heard - room.echo(taps)
        left = smoothed(smoothed(squared(analyse(error)), _LEFT_BINS).T, _LEFT_FRAMES).T
        trust = (1 / (left + _DEEPEST * left.mean() + TINY)).astype(np.float32)
        if taps.any():
            room = _Room(loudspeaker.refit(taps, error, trust))
        taps = room.solve(heard, taps, (expected + TINY).astype(np.float32), trust)
        found = np.mean([smoothed(taps**2, width) for width in _PROFILE_WIDTHS], axis=0)
        expected = found + _KEEP * expected
    return room.echo(taps)


class _Loudspeaker:
    """Its flaws, which no response can model: a clock that drifts, and bending of loud sound."""

    def __init__(self, source: Floats) -> None:
        self._source = self._sound = source
        power = source.astype(np.float64) ** 2
        self._bends = np.stack([power, source * (power - np.sum(power**2) / (power.sum() + TINY))])
        times = np.arange(len(source))
        self._times = times - np.sum(times * power) / (power.sum() + TINY)
        self._flaws = np.zeros(3)

    def refit(self, taps: Floats, error: Floats, trust: Floats) -> Floats:
        """The sound that it gave out, after one step towards explaining `error`."""
        spectrum = np.fft.rfft(self._sound)
        slope = np.fft.irfft(
            2j * np.pi * np.fft.rfftfreq(len(self._sound)) * spectrum, len(self._sound)
        )
        changes = [-self._times * slope, *self._bends]
        effects = np.stack([analyse(_Room(change).echo(taps)).ravel() for change in changes])
        weighted = effects.conj() * (_FLAW_TRUST * trust.ravel())
        evidence = (weighted @ effects.T).real + np.diag(1 / _FLAW_DOUBT)
        pull = (weighted @ analyse(error).ravel()).real - self._flaws / _FLAW_DOUBT
        self._flaws += np.linalg.solve(evidence, pull)
        self._sound = _warped(
            self._source + self._flaws[1:] @ self._bends, self._flaws[0] * self._times
        )
        return self._sound


def _warped(sound: Floats, delays: Floats) -> Floats:
    """Each stretch of HOP samples is delayed by its own few samples."""
    padded = np.pad(sound, _SINC[-1])
    parts = []
    for start in range(0, len(sound), HOP):
        distance = _SINC - delays[min(start + HOP // 2, len(sound) - 1)]
        kernel = np.sinc(distance) * np.cos(np.pi * np.clip(distance / len(_SINC), -0.5, 0.5)) ** 2
        parts.append(np.convolve(padded[start : start + HOP + len(_SINC) - 1], kernel, "valid"))
    return np.concatenate(parts)


class _Room:
    """The echoes that one `source` (TAPS + samples,) can have."""

    def __init__(self, source: Floats) -> None:
        self._source = source.astype(np.float32)
        self._size = -(-len(source) // 8192) * 8192  # a length that FFTs are quick at
        self._spectrum = np.fft.rfft(self._source, self._size)

    def echo(self, taps: Floats) -> Floats:
        return np.fft.irfft(np.fft.rfft(taps, self._size) * self._spectrum)[
            TAPS : len(self._source)
        ]

    def solve(self, heard: Floats, taps: Floats, expected: Floats, trust: Floats) -> Floats:
        """Better `taps`, given their `expected` power and the `trust` (frames, BINS) in `heard`."""
        # Speech is far from white, and taps far from equal. Evening both out saves most steps.
        by_bin = HOP * (squared(analyse(self._source[TAPS:])) * trust).sum(axis=0)
        evidence = np.interp(np.linspace(0, BINS - 1, TAPS // 2 + 1), np.arange(BINS), by_bin)
        colour = (1 / (evidence + _UNSEEN / expected.mean())).astype(np.float32)
        shape = np.sqrt(expected / (expected + _WEAK / (float(np.median(evidence)) + TINY)))

        slope = self._pull(heard - self.echo(taps), trust) - taps / expected
        direction, last = np.zeros_like(taps), np.inf
        for _ in range(_STEPS):
            scaled = shape * np.fft.irfft(np.fft.rfft(shape * slope) * colour)
            progress = float(slope @ scaled)
            if not progress > 0:
                break
            direction, last = scaled + progress / last * direction, progress
            bend = self._pull(self.echo(direction), trust) + direction / expected
            stride = progress / float(direction @ bend)
            taps, slope = taps + stride * direction, slope - stride * bend
        return taps

    def _pull(self, error: Floats, trust: Floats) -> Floats:
        """How each tap should change to explain the trusted part of `error`."""
        frames = np.fft.irfft(analyse(error) * trust) * WINDOW
        weighted = (frames[:-1, HOP:] + frames[1:, :HOP]).ravel()[: len(error)] * _ADJOINT
        spectrum = np.fft.rfft(np.pad(weighted, (TAPS, 0)), self._size)
        return np.fft.irfft(spectrum * self._spectrum.conj())[:TAPS]
