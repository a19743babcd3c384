"""The way from the loudspeaker to the microphones, learned while it is used.

A partitioned frequency-domain Kalman filter. It knows how unsure it is of each weight, so it
learns fast at first, hardly at all from a frequency where someone is talking, and can say how much
echo it may have left.
"""

import numpy as np

from voicegm.hearing.echo.spectra import (
    BINS,
    DECAY,
    FRAME,
    HOP,
    TINY,
    Floats,
    Spectra,
    Tape,
    analyse,
    smoothed,
    squared,
)

LEAD = 96  # samples of filter before the loudest arrival: a nearer microphone hears it sooner
PARTITIONS = 32  # of HOP samples, 0.5 s: a 0.7 s reverberation has by then fallen by 44 dB
_SINC_REACH = 32  # samples each side, for delays between samples, true up to 7.4 kHz
LOOKAHEAD = LEAD + _SINC_REACH  # samples of `played` needed beyond the block, at no delay

_ROOM_DECAY = 0.72  # of power from one partition to the next, in a room of 0.7 s
_ROOM_SHARE = 0.1  # of the echo's power that is expected in the second partition
_WANDER = 1e-5  # of a weight's power in each block: people move, and the room with them
_ERROR_MEMORY = 0.5  # per block. Short, so that a caller stops the learning at once.
_LEARNED = 0.15  # share of the doubt that a block can settle: blocks overlap, and speech repeats
_RADIANS = np.linspace(0, np.pi, BINS, dtype=np.float32)  # a sample, for each bin


_LATE = slice(PARTITIONS - 12, PARTITIONS)  # partitions that show how long the room rings
_BEYOND = 0.3  # of their power, 6 partitions on: where the filter has ended

_STRAIN_DOUBT = 0.3**2  # of each share, before anything is known
_STRAIN_WANDER = 1e-5  # a block
_STRAIN_TRUST = 0.1  # bins are far from independent of each other

_TIMING_WANDER = 1e-6  # samples^2 a block
_TIMING_TRUST = 0.1  # likewise

_LOUDEST = 100.0  # power of an echo over that played: more would only be clipped
_GAIN_SMOOTHING = 31  # bins, about 1 kHz


def most_gain(heard: Floats, played: Floats) -> Floats:
    """The most that the echo's power can be over the played power, as (channels, BINS).

    `heard` (samples, channels) and `played` (samples,) are lined up.
    """
    there, sent = squared(analyse(heard.T)).mean(axis=1), squared(analyse(played)).mean(axis=0)
    overall = there.sum(axis=1, keepdims=True) / (sent.sum() + TINY)
    gains = smoothed(there, _GAIN_SMOOTHING) / (smoothed(sent, _GAIN_SMOOTHING) + TINY)
    bounded: Floats = np.minimum(np.clip(gains, overall / 3, overall * 10), _LOUDEST)
    return bounded


class Timing:
    """The delay that the filter is given, to a fraction of a sample."""

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self.variance = 0.0  # samples^2

    def advance(self, drift: float, drift_doubt: float) -> None:
        """By one block. An error in the drift is the same in each, so it adds up in full."""
        self.delay += drift
        self.variance = (self.variance**0.5 + drift_doubt) ** 2 + _TIMING_WANDER

    def correct(self, echo: Spectra, error: Spectra, error_power: Floats) -> None:
        """An echo that is slightly late leaves an error in the shape of its slope."""
        slope = -1j * _RADIANS * echo
        weight = _TIMING_TRUST / error_power
        self.variance /= 1 + self.variance * float(np.sum(weight * squared(slope)))
        self.delay += self.variance * float(np.sum(weight * (error * slope.conj()).real))


class Strain:
    """How a small loudspeaker bends loud sound: its shares of the square and of the cube."""

    def __init__(self, played: Floats) -> None:
        self.shares: Floats = np.array([1, 0, 0], np.float32)
        self._doubt: Floats = np.eye(2) * _STRAIN_DOUBT
        power = played.astype(np.float64) ** 2
        # The part of the cube that is only the sound again is the filter's business.
        self._plain = float(np.sum(power**2) / (np.sum(power) + TINY))

    def terms(self, samples: Floats) -> Floats:
        """(samples,) to (3, samples)."""
        square = samples * samples
        return np.stack([samples, square, samples * (square - self._plain)])

    def correct(self, echoes: Spectra, error: Spectra, error_power: Floats) -> None:
        """`echoes` (2, channels, BINS) are those of the square and the cube alone."""
        weighted = (echoes.conj() * (_STRAIN_TRUST / error_power)).reshape(2, -1)
        evidence = (weighted @ echoes.reshape(2, -1).T).real
        doubt = self._doubt + _STRAIN_WANDER * np.eye(2)
        self._doubt = np.linalg.inv(np.linalg.inv(doubt) + evidence)
        self.shares[1:] += self._doubt @ (weighted @ error.ravel()).real


class EchoPath:
    def __init__(self, delay: float, gains: Floats, played: Floats) -> None:
        """`gains` (channels, BINS) is roughly the echo's power over that of some `played` sound."""
        self.timing = Timing(delay)
        self.unsure_power: Floats = np.zeros(BINS)  # of the last block, as in `frame_power`
        self.tail_power: Floats = np.zeros(BINS)  # likewise, of echo later than the filter reaches
        self._strain = Strain(played)
        self._weights = np.zeros((len(gains), PARTITIONS, BINS), np.complex64)
        profile = np.append(1, _ROOM_SHARE * _ROOM_DECAY ** np.arange(PARTITIONS - 1))
        self._doubt = (gains[:, None, :] * profile[:, None]).astype(np.float32)
        self._terms = np.zeros((3, PARTITIONS, BINS), np.complex64)  # newest first
        self._frame = np.zeros((3, FRAME), np.float32)
        self._error_power: Floats = np.zeros((len(gains), BINS), np.float32)
        self._quiet_blocks = 0

    def subtract(self, heard: Floats, played: Tape, at: int) -> Floats:
        """Take the echo from `heard` (channels, HOP), the block at `at`, and learn from it."""
        self.tail_power = DECAY * self.tail_power
        if not self._take_in(played, at):
            self.unsure_power = np.zeros(BINS)
            return heard
        echoes = np.fft.irfft((self._terms[:, None] * self._weights).sum(axis=2))
        echoes[..., :HOP] = 0  # the half that wrapped round
        error: Floats = heard - np.tensordot(self._strain.shares, echoes, 1)[:, HOP:]
        padded = np.concatenate([np.zeros_like(error), error], axis=1)
        self._learn(np.fft.rfft(echoes), np.fft.rfft(padded))
        return error

    def wind_to(self, played: Tape, at: int) -> None:
        """Make the block at `at` the next one."""
        self._quiet_blocks = 0
        for block in range(at - (PARTITIONS + 1) * HOP, at, HOP):
            self._take_in(played, block)

    def _take_in(self, played: Tape, at: int) -> bool:
        """Whether any played sound is still within the filter's reach."""
        delay = self.timing.delay - LEAD
        start = at - round(delay) - _SINC_REACH
        samples = played.read(start, start + HOP + 2 * _SINC_REACH)
        self._quiet_blocks = 0 if samples.any() else self._quiet_blocks + 1
        if self._quiet_blocks > PARTITIONS + 1:
            return False
        taps = np.arange(-_SINC_REACH, _SINC_REACH + 1) - (delay - round(delay))
        kernel = np.sinc(taps) * np.cos(np.pi * taps / (2 * _SINC_REACH + 1)) ** 2
        self._frame[:, :HOP] = self._frame[:, HOP:]
        for row, term in zip(self._frame, self._strain.terms(samples), strict=True):
            row[HOP:] = np.convolve(term, kernel, "valid")
        self._terms[:, 1:] = self._terms[:, :-1]
        self._terms[:, 0] = np.fft.rfft(self._frame)
        return True

    def _learn(self, echoes: Spectra, error: Spectra) -> None:
        shares = self._strain.shares[:, None, None]
        source, echo = (shares * self._terms).sum(axis=0), (shares * echoes).sum(axis=0)
        source_power = squared(source)
        self._error_power += (1 - _ERROR_MEMORY) * (squared(error) - self._error_power)
        unsure = 0.5 * (self._doubt * source_power).sum(axis=1)  # half of a frame is kept
        mistimed = np.minimum(self.timing.variance * _RADIANS**2, 2) * squared(echo)
        self.unsure_power = (unsure + mistimed).mean(axis=0) / HOP
        late = (squared(self._weights[:, _LATE]) + self._doubt[:, _LATE]).mean(axis=(0, 1))
        self.tail_power += _BEYOND * late * source_power[-1] / FRAME
        expected = unsure + self._error_power + TINY
        self.timing.correct(echo, error, expected)
        self._strain.correct(echoes[1:], error, expected + mistimed)

        gain = self._doubt / (expected + mistimed)[:, None, :].astype(np.float32)
        step = np.fft.irfft(gain * source.conj() * error[:, None, :])
        step[..., HOP:] = 0  # or the convolution would wrap round
        self._weights += np.fft.rfft(step)
        self._doubt *= 1 - _LEARNED * gain * source_power
        self._doubt += _WANDER * squared(self._weights)
