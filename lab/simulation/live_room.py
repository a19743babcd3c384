"""A room for the live stage that runs as fast as the machine can."""

import time

import numpy as np
from scipy.signal import fftconvolve

from voicegm.host.stage import Stop
from voicegm.sound import RATE, from_16_bits, to_16_bits, to_samples, to_seconds


class SimulatedRoom:
    """`echo` is how loud the game master hears itself, `latency` seconds late."""

    def __init__(self, echo=0.0, latency=0.1, noise=3e-4, longest=600):
        self.channels = 1
        self.latency = to_samples(latency)
        self.has_microphone = True
        self.overflows = self.outages = 0
        self.gain = 1.0
        self.now = 0
        self.ends = to_samples(longest)
        self._response = np.array([echo], np.float32)
        self._noise = noise
        self._rng = np.random.default_rng(0)
        self._voices = []
        self._played = []
        self._echoes = []
        self._began = 0  # where the stage's own count of samples starts
        self._keys = []

    def echo_through(self, response):
        self._response = response

    def from_now(self):
        """For another stage, in the same room."""
        self._began = self.now
        return self

    def speak(self, sound, after=0.0):
        self._voices.append((self.now + to_samples(after), sound))

    def press(self, key, after=0.0, trip=0.0):
        """A tap on a phone takes a `trip` of some seconds to arrive."""
        at = self.now + to_samples(after)
        self._keys.append((key, at, at + to_samples(trip)))

    def seconds_until(self, moment):
        return (moment + self._began - self.now) / RATE

    def keys(self):
        pressed = [(key, at - self._began) for key, at, due in self._keys if due <= self.now]
        self._keys = [press for press in self._keys if press[2] > self.now]
        return pressed

    def play(self, clip, follows=False):
        start = self.now + to_samples(0.05)
        if follows:
            start = max([start, *(at + len(sound) for at, sound in self._played)])
        while self._played and len(self._played[-1][1]) > start - self._played[-1][0]:
            at, cut = self._played.pop()
            self._echoes.pop()
            if at < start:
                self._sound_out(at, cut[: start - at])
        self._sound_out(start, clip.at(RATE))
        return start - self._began

    def _sound_out(self, at, sound):
        self._played.append((at, sound))
        self._echoes.append((at + self.latency, fftconvolve(sound, self._response)))

    def read(self, samples):
        if self.now >= self.ends:
            raise Stop
        played = _mixed(self._played, self.now, samples)
        heard = _mixed(self._voices, self.now, samples)
        heard += _mixed(self._echoes, self.now, samples)
        heard += self._noise * self._rng.standard_normal(samples, np.float32)
        self.now += samples
        for sounds in (self._voices, self._played, self._echoes):
            sounds[:] = [(at, s) for at, s in sounds if at + len(s) > self.now]
        return from_16_bits(to_16_bits(heard * self.gain))[:, None], from_16_bits(
            to_16_bits(played)
        )


class WorkClock:
    """The seconds that a room would have reached in real time, in which work holds things up."""

    def __init__(self, room):
        self._reached, self._worked, read = 0.0, time.process_time(), room.read

        def timed_read(samples):
            reached, block = self(), read(samples)
            self._reached, self._worked = max(reached, to_seconds(room.now)), time.process_time()
            return block

        room.read = timed_read

    def __call__(self):
        return self._reached + time.process_time() - self._worked


def _mixed(sounds, start, samples):
    block = np.zeros(samples, np.float32)
    for at, sound in sounds:
        piece = sound[max(start - at, 0) : max(start + samples - at, 0)]
        block[max(at - start, 0) :][: len(piece)] += piece
    return block
