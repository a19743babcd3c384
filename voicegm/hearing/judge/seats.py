"""Which seat a sound comes from, when there are several microphones.

Microphones side by side differ in phase, and one for each player in level. Both are learned from
the takes, so the layout need not be known.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from voicegm.hearing.judge.bursts import LEAD_STEPS, NOISE_FRAMES
from voicegm.hearing.judge.spectrum import STEP_FRAMES, Floats, Spectra
from voicegm.hearing.judge.voice_model import log_shares
from voicegm.sound import Samples

COPY_CORRELATION = 0.9995  # channels more alike than this are one microphone
DEAD_POWER = 1e-5  # of the loudest channel's: nothing is plugged in
BINS = slice(6, 240)  # 190 to 7500 Hz
SMOOTHING_BINS = 9  # wide enough to average the room out, narrow enough to follow a delay's phase
ECHO_FRAMES = (2, 8)  # a bin is direct sound if it outgrew what was there this many frames ago
RISE = 3  # by this factor in power
FAINTEST = 1e-5  # of the loudest bin's power
SHARPEST_PHASE = 0.9  # heads move, so no phase is surer than this
LEAST_LEVEL_SPREAD = 0.3  # variance of a log power, for the same reason
HEARD_FRAMES = 56  # from the onset: a later caller has begun by then
DISTINCT_PHASE = 0.55  # the mean distance between two seats' phases; one seat stays under 0.45
DISTINCT_LEVEL = 4  # the same for levels, in variances
QUORUM = 12  # a span with fewer direct bins than this says little


def distinct_channels(takes: Sequence[Samples]) -> list[int]:
    """The channels of (samples, channels) takes that are neither dead nor copies of another."""
    products = sum(take.T.astype(np.float64) @ take for take in takes)
    power = np.diagonal(products)
    kept: list[int] = []
    for channel in np.flatnonzero(power > DEAD_POWER * power.max()):
        limits = COPY_CORRELATION * np.sqrt(power[channel] * power[kept])
        if (np.abs(np.asarray(products)[channel, kept]) < limits).all():
            kept.append(int(channel))
    return kept or [0]


@dataclass(frozen=True)
class Cues:
    direct: Floats  # (frames, bins): how surely each bin is sound straight from a mouth
    phases: Spectra  # (channels - 1, frames, bins): between neighbouring channels, of length 1
    levels: Floats  # (channels, frames, bins): log power, less its mean over the channels

    @classmethod
    def of(cls, spectra: Spectra) -> "Cues":
        """From a burst's (channels, frames, bins)."""
        spectra = spectra[:, : LEAD_STEPS * STEP_FRAMES + HEARD_FRAMES, BINS]
        power = np.square(np.abs(spectra)) + np.float32(1e-12)
        soonest, latest = ECHO_FRAMES
        before = np.pad(power, ((0, 0), (latest, 0), (0, 0)), mode="edge")[:, :-soonest]
        echo = sliding_window_view(before, latest - soonest + 1, axis=1).max(axis=-1)
        noise = power[:, :NOISE_FRAMES].mean(axis=(0, 1)) + FAINTEST * power.max()
        # Each bin is asked of its loudest channel, where a later caller stands out most.
        rises = np.maximum(1 - RISE * (echo + noise) / power, 0)
        direct = np.take_along_axis(rises, power.argmax(axis=0)[None], axis=0)[0]
        unit = np.asarray(spectra / np.sqrt(power), np.complex64)
        levels = np.log(power + noise)
        return cls(direct, unit[1:] * unit[:-1].conj(), levels - levels.mean(axis=0))


@dataclass(frozen=True)
class Tally:
    """The cues of one take, added up over its direct sound."""

    mass: Floats  # (bins,)
    phases: Spectra  # (channels - 1, bins)
    levels: Floats  # (channels,)
    squares: float  # of the levels

    @classmethod
    def of(cls, cues: Cues) -> "Tally":
        direct, levels = cues.direct, cues.levels
        return cls(
            direct.sum(axis=0),
            (cues.phases * direct).sum(axis=1),
            (levels * direct).sum(axis=(1, 2)),
            float((np.square(levels) * direct).sum()),
        )


class SeatMap:
    def __init__(self, players: Sequence[Sequence[Tally]]) -> None:
        """Learn from each player's takes."""
        mass, phases, levels, squares = (
            np.array([sum(getattr(take, part.name) for take in takes) for takes in players])
            for part in fields(Tally)
        )
        total = mass.sum(axis=1) + 1
        # The mean of phases that disagree is short, which is to say unsure.
        self._phases = SHARPEST_PHASE * _smoothed(phases) / (_smoothed(mass)[:, None] + 1)
        self._levels = levels / total[:, None]
        variances = squares / total - np.square(self._levels).sum(axis=1)
        self._spread = float(variances.mean()) / levels.shape[1] + LEAST_LEVEL_SPREAD

    def tell_apart(self, one: int, other: int) -> bool:
        """Whether two players' seats sound different to these microphones."""
        phase = np.abs(self._phases[one] - self._phases[other]).mean(axis=-1).max()
        level = np.square(self._levels[one] - self._levels[other]).sum() / self._spread
        return bool(phase > DISTINCT_PHASE or level > DISTINCT_LEVEL)

    def votes(self, cues: Cues) -> "Votes":
        frames, bins = np.nonzero(cues.direct)
        usual = self._phases[:, :, bins]
        # A wrapped Cauchy distribution, whose long tails forgive a bin full of echo.
        # A channel that has dropped out has no phase, and must not seem nearer than a real one.
        apart = np.maximum(np.abs(cues.phases[:, frames, bins] - usual), 1 - SHARPEST_PHASE)
        fits = (1 - np.abs(usual) ** 2) / apart**2
        distances = np.square(cues.levels[:, frames, bins] - self._levels[..., None]).sum(axis=1)
        shares = np.exp(log_shares((np.log(fits).sum(axis=1) - distances / (2 * self._spread)).T))
        ballots = (frames == np.arange(len(cues.direct))[:, None]) * cues.direct[frames, bins]
        fit = np.log(fits).sum(axis=1).T / usual.shape[1]
        totals = ballots @ np.column_stack([shares, fit, np.ones(len(frames))])
        return Votes(np.cumsum(np.pad(totals, ((1, 0), (0, 0))), axis=0))


@dataclass(frozen=True)
class Votes:
    """Each bin of direct sound votes for the seat that it fits."""

    running: Floats  # (frames + 1, 2 * players + 1): totals of each seat's share and fit, and of 1

    def within(self, first: ArrayLike, stop: ArrayLike) -> Floats:
        """(..., 2, players), between frames counted from the onset: each seat's share, and its fit.

        The shares say which seat is likeliest, and the fits whether the sound is from any at all.
        """
        edges = (np.add(edge, LEAD_STEPS * STEP_FRAMES) for edge in (first, stop))
        before, after = (self.running[np.clip(edge, 0, len(self.running) - 1)] for edge in edges)
        totals = after - before
        means: Floats = totals[..., :-1] / (totals[..., -1:] + QUORUM)
        return means.reshape(*means.shape[:-1], 2, -1)


def _smoothed(values: NDArray[Any]) -> NDArray[Any]:
    padded = np.pad(values, [(0, 0)] * (values.ndim - 1) + [(SMOOTHING_BINS // 2,) * 2])
    return np.asarray(sliding_window_view(padded, SMOOTHING_BINS, axis=-1).sum(axis=-1))
