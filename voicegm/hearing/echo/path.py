"""The way from the loudspeaker to the microphones, learned while it is used.

A partitioned frequency-domain Kalman filter. It knows how unsure it is of each weight, so it
learns fast at first, hardly at all from a frequency where someone is talking, and can say how much
echo it may have left.
"""

import numpy as np

from voicegm.hearing.echo.spectra import BINS, FRAME, HOP, TINY, Floats, Spectra, Tape, squared

LEAD = 96  # samples of filter before the loudest arrival: a nearer microphone hears it sooner
PARTITIONS = 32  # of HOP samples, 0.5 s: a 0.7 s reverberation has by then fallen by 44 dB
_SINC_REACH = 32  # samples each side, for delays between samples, true up to 7.4 kHz
LOOKAHEAD = LEAD + _SINC_REACH  # samples of `played` needed beyond the block, at no delay

_ROOM_DECAY = 0.72  # of power from one partition to the next, in a room of 0.7 s
_ROOM_SHARE = 0.1  # of the echo's power that is expected in the second partition
_WANDER = 2e-5  # of a weight's power in each block: people move, and the room with them
_ERROR_MEMORY = 0.5  # per block. Short, so that a caller stops the learning at once.
_LEARNED = 0.15  # share of the doubt that a block can settle: blocks overlap, and speech repeats
_RADIANS = np.linspace(0, np.pi, BINS, dtype=np.float32)  # a sample, for each bin

_TIMING_WANDER = 1e-6  # samples^2 a block
_TIMING_TRUST = 0.1  # bins are far from independent witnesses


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


class EchoPath:
    def __init__(self, delay: float, gains: Floats) -> None:
        """`gains` (channels, BINS) is roughly the echo's power over the played power."""
        self.timing = Timing(delay)
        channels = len(gains)
        self._weights = np.zeros((channels, PARTITIONS, BINS), np.complex64)
        profile = np.append(1, _ROOM_SHARE * _ROOM_DECAY ** np.arange(PARTITIONS - 1))
        self._doubt = (gains[:, None, :] * profile[:, None]).astype(np.float32)
        self._source = np.zeros((PARTITIONS, BINS), np.complex64)  # newest first
        self._source_power = np.zeros((PARTITIONS, BINS), np.float32)
        self._frame = np.zeros(FRAME, np.float32)
        self._error_power: Floats = np.zeros((channels, BINS), np.float32)
        self._quiet_blocks = PARTITIONS + 1
        self.unsure_power: Floats = np.zeros(BINS)  # of the last block, as in `frame_power`

    def subtract(self, heard: Floats, played: Tape, at: int) -> Floats:
        """Take the echo from `heard` (channels, HOP), the block at `at`, and learn from it."""
        block = _delayed(played, at, self.timing.delay - LEAD)
        self._quiet_blocks = 0 if block.any() else self._quiet_blocks + 1
        if self._quiet_blocks > PARTITIONS + 1:
            self.unsure_power = np.zeros(BINS)
            return heard
        self._take_in(block)
        echo = np.fft.irfft((self._weights * self._source).sum(axis=1))[:, HOP:]
        error: Floats = heard - echo
        self._learn(echo, error)
        return error

    def _take_in(self, block: Floats) -> None:
        self._frame = np.concatenate([self._frame[HOP:], block], dtype=np.float32)
        self._source[1:] = self._source[:-1]
        self._source[0] = np.fft.rfft(self._frame)
        self._source_power[1:] = self._source_power[:-1]
        self._source_power[0] = squared(self._source[0])

    def _learn(self, echo: Floats, error: Floats) -> None:
        padded = np.zeros((2, len(echo), FRAME), np.float32)
        padded[0, :, HOP:], padded[1, :, HOP:] = echo, error
        echo_spectrum, error_spectrum = np.fft.rfft(padded)
        self._error_power += (1 - _ERROR_MEMORY) * (squared(error_spectrum) - self._error_power)
        unsure = 0.5 * (self._doubt * self._source_power).sum(axis=1)  # half a frame is kept
        mistimed = np.minimum(self.timing.variance * _RADIANS**2, 2) * squared(echo_spectrum)
        self.unsure_power = (unsure + mistimed).mean(axis=0) / HOP
        expected = unsure + self._error_power + TINY
        self.timing.correct(echo_spectrum, error_spectrum, expected)

        gain = self._doubt / (expected + mistimed)[:, None, :].astype(np.float32)
        step = np.fft.irfft(gain * self._source.conj() * error_spectrum[:, None, :])
        step[..., HOP:] = 0  # or the convolution would wrap round
        self._weights += np.fft.rfft(step)
        self._doubt *= 1 - _LEARNED * gain * self._source_power
        self._doubt += _WANDER * squared(self._weights)


def _delayed(played: Tape, at: int, delay: float) -> Floats:
    """The block at `at`, delayed by any fraction of a sample."""
    whole = round(delay)
    samples = played.read(at - whole - _SINC_REACH, at - whole + HOP + _SINC_REACH)
    if not samples.any():
        return samples[:HOP]
    taps = np.arange(-_SINC_REACH, _SINC_REACH + 1) - (delay - whole)
    kernel = np.sinc(taps) * np.cos(np.pi * taps / (2 * _SINC_REACH + 1)) ** 2
    return np.convolve(samples, kernel, "valid")
