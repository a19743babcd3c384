"""Finds what was played in what was heard, and follows its delay as two clocks drift apart."""

from dataclasses import dataclass

import numpy as np

from voicegm.hearing.echo.spectra import HOP, TINY, Floats, smoothed, squared
from voicegm.sound import RATE

_USEFUL_HZ = (200, 7000)  # what a laptop's loudspeaker and microphone both pass
_UNPLAYED = 1e-5  # of the strongest power: weaker frequencies hold only the room's noise
_EDGE = 160  # samples faded at each end, as two sharp edges would correlate
_PULSE = 9  # samples: two voices' pulses of this width line up by chance
_LEAST_CHANCE = 0.05  # of the largest: where the two hardly overlap, nothing is proven
_FINE_STEPS = np.linspace(-1, 1, 101)  # samples round a peak
_FINE_REACH = 12  # samples either side that are interpolated

_DRIFT_DOUBT = (60e-6 * HOP) ** 2  # (samples a block)^2: two clocks may be 60 ppm apart
_WANDER = np.diag([1e-6, 1e-11])  # a block, in samples^2 and (samples a block)^2
_STEP = np.array([[1.0, 1.0], [0.0, 1.0]])
_SIGHTING_DOUBT = 0.07**2  # samples^2, of one search's peak
_JUMP = 4.0  # standard deviations: further than this, the delay jumped and did not drift


@dataclass(frozen=True)
class Correlation:
    """For each delay from 0 up: a correlation, and the variance that chance would give it."""

    correlation: Floats
    chance: Floats

    def after(self, earlier: "Correlation", memory: float) -> "Correlation":
        return Correlation(
            self.correlation + memory * earlier.correlation,
            self.chance + memory**2 * earlier.chance,
        )

    def scores(self) -> Floats:
        """In standard deviations of chance, whatever the loudspeaker's polarity."""
        chance = np.maximum(self.chance, _LEAST_CHANCE * self.chance.max())
        scores: Floats = np.abs(self.correlation) / np.sqrt(chance + TINY)
        return scores

    def peak_near(self, delay: int) -> float:
        """To a fraction of a sample."""
        near = np.arange(max(delay - _FINE_REACH, 0), delay + _FINE_REACH + 1)
        near = near[near < len(self.correlation)]
        distance = delay + _FINE_STEPS[:, None] - near
        kernel = np.sinc(distance) * np.cos(np.pi * distance / (2 * _FINE_REACH + 4)) ** 2
        return delay + float(_FINE_STEPS[np.argmax(np.abs(kernel @ self.correlation[near]))])


def correlate(heard: Floats, played: Floats) -> Correlation:
    """How well `heard` matches `played` at each delay, with all frequencies weighted alike.

    `played` ends when `heard` does, and starts earlier by the longest delay.
    """
    longest = len(played) - len(heard)
    size = 1 << (len(played) - 1).bit_length()
    spectra = np.stack([np.fft.rfft(_faded(sound), size) for sound in (played, heard)])
    power = squared(spectra)
    power = np.stack([smoothed(row, size // 256 | 1) for row in power])
    useful = power[0] / (power[0] + _UNPLAYED * power[0].max() + TINY)
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    useful[(hertz < _USEFUL_HZ[0]) | (hertz > _USEFUL_HZ[1])] = 0
    white = spectra * np.sqrt(useful / (power + TINY))
    energy = np.fft.rfft(smoothed(np.fft.irfft(white) ** 2, _PULSE))
    correlation, chance = np.fft.irfft([white[0] * white[1].conj(), energy[0] * energy[1].conj()])
    # A narrow sound, such as a tone, has fewer independent samples than it has samples.
    spread = float(np.mean(useful)) + TINY
    return Correlation(correlation[longest::-1], np.maximum(chance[longest::-1], 0) / spread)


class Drift:
    """A Kalman filter over sightings of the echo's peak. Times are in blocks."""

    def __init__(self, delay: float) -> None:
        self._state = np.array([delay, 0.0])
        self._doubt: Floats = np.diag([_SIGHTING_DOUBT, _DRIFT_DOUBT])

    @property
    def delay(self) -> float:
        return float(self._state[0])

    @property
    def rate(self) -> float:
        """Samples a block by which the delay grows."""
        return float(self._state[1])

    @property
    def rate_doubt(self) -> float:
        return float(np.sqrt(self._doubt[1, 1]))

    def advance(self) -> None:
        self._state = _STEP @ self._state
        self._doubt = _STEP @ self._doubt @ _STEP.T + _WANDER

    def sight(self, delay: float, blocks_ago: float) -> None:
        view = np.array([1, -blocks_ago])
        surprise = delay - view @ self._state
        expected = view @ self._doubt @ view + _SIGHTING_DOUBT
        if surprise**2 > _JUMP**2 * expected:
            self.move_to(delay + blocks_ago * self.rate)
            return
        gain = self._doubt @ view / expected
        self._state = self._state + gain * surprise
        self._doubt = self._doubt - np.outer(gain, view @ self._doubt)

    def move_to(self, delay: float) -> None:
        """A glitch changes the delay, but not the clocks."""
        self._state[0] = delay
        self._doubt = np.diag([_SIGHTING_DOUBT, min(2 * self._doubt[1, 1], _DRIFT_DOUBT)])


def _faded(samples: Floats) -> Floats:
    rising = np.arange(len(samples))
    ramp = np.minimum(np.minimum(rising, rising[::-1]) / _EDGE, 1)
    faded: Floats = samples * (ramp * ramp * (3 - 2 * ramp))
    return faded
