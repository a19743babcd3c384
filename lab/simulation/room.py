"""A simulated room with players round a table. The defaults are the standard room.

room = Room(seats=4)
take = room.record([Voice(clip, seat=0, onset=0.3)], rng, roll_call=True)
race = room.record([Voice(one, seat=2, onset=0.4), Voice(other, seat=1, onset=0.55)], rng)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyroomacoustics
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import fft, signal

from lab.simulation.corpus import LEAD_IN, SPEECH_RMS
from lab.simulation.noises import room_noise
from voicegm.sound import RATE, Samples, to_samples

Layout = Literal["mono", "stereo", "close"]

SIZE = (5.0, 4.2, 2.6)  # metres
SEAT_RADIUS = 0.8  # metres from the table's centre
MOUTH_HEIGHT = 1.15  # metres
MICROPHONE_HEIGHT = 0.8  # metres
STEREO_SPACING = 0.1  # metres
CLOSE_DISTANCE = 0.25  # metres from a mouth to its own microphone
HEAD_MOVEMENT = 0.1  # metres, at most
POSES = 4  # head positions a seat has in races; the roll call has as many others
LEVEL_DB = 3  # levels vary this much either way
EQUALISER_DB = 3  # and so does each band of every clip
EQUALISER_HERTZ = (125, 250, 500, 1000, 2000, 4000, 8000)
MOST_REFLECTIONS = 40  # later ones are over 35 dB down in the standard room, and slow to compute
TAIL = 0.25  # seconds recorded after the last voice ends


@dataclass(frozen=True)
class Voice:
    """A clip from `corpus.prepare`, whose first sound reaches a microphone at `onset` seconds."""

    clip: Samples
    seat: int
    onset: float
    gain_db: float | None = None  # None: drawn within LEVEL_DB


class Room:
    def __init__(
        self,
        seats: int = 4,
        layout: Layout = "mono",
        reverberation: float = 0.4,
        seed: int = 0,
        size: Sequence[float] = SIZE,
        most_reflections: int = MOST_REFLECTIONS,
    ) -> None:
        rng = np.random.default_rng(seed)
        self._seed = seed
        self._size = np.array(size) * rng.uniform(0.95, 1.05, 3)
        self._absorption, self._order = 1.0, 0  # with no reverberation, only the direct sound
        if reverberation:
            self._absorption, order = pyroomacoustics.inverse_sabine(reverberation, self._size)
            self._order = min(order, most_reflections)
        centre = np.array([*(self._size[:2] / 2 + rng.uniform(-0.3, 0.3, 2)), 0])
        angles = rng.uniform(0, 2 * np.pi) + 2 * np.pi * np.arange(seats) / seats
        outwards = np.stack([np.cos(angles), np.sin(angles), np.zeros(seats)], axis=1)
        self._mouths = centre + SEAT_RADIUS * outwards + [0, 0, MOUTH_HEIGHT]
        middle = centre + np.array([0, 0, MICROPHONE_HEIGHT])
        self._microphones = {
            "mono": middle[None],
            "stereo": middle + np.outer([-0.5, 0.5], [STEREO_SPACING, 0, 0]),
            "close": self._mouths - CLOSE_DISTANCE * (0.8 * outwards + [0, 0, 0.6]),
        }[layout]
        self._responses: dict[tuple[int, int], Samples] = {}
        self.channels = len(self._microphones)

    def response(self, seat: int, pose: int = 0) -> Samples:
        """The (taps, channels) impulse response from a seat, with its first arrival at 0."""
        if (seat, pose) not in self._responses:
            rng = np.random.default_rng([self._seed, seat, pose])
            direction = rng.standard_normal(3) * [1, 1, 0.4]
            shift = direction / np.linalg.norm(direction) * HEAD_MOVEMENT * np.sqrt(rng.random())
            self._responses[seat, pose] = self._simulate(self._mouths[seat] + shift)
        return self._responses[seat, pose]

    def record(
        self,
        voices: Sequence[Voice],
        rng: Generator,
        *,
        noise_db: float = 25,
        noise: Samples | None = None,
        roll_call: bool = False,
        seconds: float | None = None,
    ) -> Samples:
        """What the microphones hear, as (samples, channels).

        The noise is `noise_db` below the speech: synthetic, or cut from the recording `noise`.
        Heads are never in the same place at the `roll_call` as in a race.
        """
        if seconds is None:
            seconds = max(voice.onset + len(voice.clip) / RATE for voice in voices) + TAIL
        heard = _noise(to_samples(seconds), self.channels, noise, rng)
        heard *= SPEECH_RMS * 10 ** (-noise_db / 20)
        for voice in voices:
            pose = int(rng.integers(POSES)) + POSES * roll_call
            gain_db = rng.uniform(-LEVEL_DB, LEVEL_DB) if voice.gain_db is None else voice.gain_db
            dry = equalise(voice.clip, rng) * 10 ** (gain_db / 20)
            wet = signal.fftconvolve(dry[:, None], self.response(voice.seat, pose), axes=0)
            start = to_samples(voice.onset - LEAD_IN)
            wet = wet[max(-start, 0) : len(heard) - start]
            heard[max(start, 0) :][: len(wet)] += wet
        return heard

    def _simulate(self, mouth: NDArray[np.float64]) -> Samples:
        walls = pyroomacoustics.Material(self._absorption)
        room = pyroomacoustics.ShoeBox(self._size, RATE, materials=walls, max_order=self._order)
        room.add_source(mouth)
        room.add_microphone_array(self._microphones.T)
        room.compute_rir()
        taps = min(len(channel[0]) for channel in room.rir)
        response = np.stack([channel[0][:taps] for channel in room.rir], axis=1)
        flight = np.linalg.norm(self._microphones - mouth, axis=1).min() / room.c
        filter_delay = pyroomacoustics.constants.get("frac_delay_length") // 2
        # Eight taps (half a millisecond) keep the rise of the first arrival.
        response = response[to_samples(flight) + filter_delay - 8 :]
        return (response / np.linalg.norm(response, axis=0).max()).astype(np.float32)


class MeasuredRoom(Room):
    """Seats at the measured places of a real room, each a (taps, 2) response.

    A head moves to a neighbouring place where the places are close together. Elsewhere the roll
    call is heard by one of a place's two microphones, and the races by the other.
    """

    NEIGHBOURS = 3  # places that a seat needs for that

    def __init__(self, places: Sequence[Samples], seats: int, layout: Layout) -> None:
        self._places, self._seats = places, seats
        self.channels = 2 if layout == "stereo" else 1

    @classmethod
    def holds(cls, places: Sequence[Samples], seats: int, layout: Layout) -> bool:
        return layout != "close" and len(places) >= seats * (
            cls.NEIGHBOURS if layout == "stereo" else 1
        )

    def response(self, seat: int, pose: int = 0) -> Samples:
        place = (2 * seat + 1) * len(self._places) // (2 * self._seats)
        is_roll_call = pose >= POSES
        if len(self._places) < self.NEIGHBOURS * self._seats:
            return self._places[place][:, [int(is_roll_call)]]
        return self._places[place + (0 if is_roll_call else (-1) ** pose)][:, : self.channels]


def equalise(clip: Samples, rng: Generator) -> Samples:
    """A (samples,) clip through a random equaliser, so that no speaker's microphone shows."""
    size = fft.next_fast_len(len(clip) + 256, real=True)
    octaves = np.log2(np.maximum(fft.rfftfreq(size, 1 / RATE), 1))
    bands = rng.uniform(-EQUALISER_DB, EQUALISER_DB, len(EQUALISER_HERTZ))
    gains = 10 ** (np.interp(octaves, np.log2(EQUALISER_HERTZ), bands) / 20)
    return fft.irfft(fft.rfft(clip, size) * gains.astype(np.float32), size)[: len(clip)]


def _noise(length: int, channels: int, recording: Samples | None, rng: Generator) -> Samples:
    if recording is None:
        return room_noise(length, channels, rng)
    starts = rng.integers(len(recording), size=channels)
    noise = np.take(recording, np.arange(length)[:, None] + starts, mode="wrap")
    return noise / np.sqrt(np.mean(np.square(noise)) + 1e-12)
