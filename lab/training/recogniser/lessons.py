"""What the network learns from: known words, in other voices' sizes, in rooms and in noise."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import soxr
from numpy.random import Generator
from scipy import signal

from lab.simulation import noises, readings
from lab.simulation.corpus import SPEECH_RMS, Split
from lab.simulation.readings import HELD_OUT_WORDS, OLDEST_CHILD, Said
from lab.simulation.room import Room, equalise
from lab.simulation.surroundings import load_noises, load_rooms
from lab.training.recogniser.dictionary import pronunciations
from voicegm.hearing.recognisers.builtin.phones import Way, numbered
from voicegm.hearing.recognisers.builtin.spectrogram import BANDS, HOP, spectrogram
from voicegm.sound import RATE, Samples, to_samples

LONGEST = 15  # seconds
_ROOMS = 40
_NOISES = 40  # of each made-up kind
_NOISE_SECONDS = 8
_OLDEST_SMALL_VOICE = 12


@dataclass(frozen=True)
class Lesson:
    levels: Samples
    phones: Way


class Source:
    """Clips of one kind. A text that many clips share is drawn less often for each."""

    def __init__(self, clips: list[Said]) -> None:
        self.clips = [said for said in clips if phones_of(said.text)]
        counts = Counter(said.text for said in self.clips)
        weights = np.array([counts[said.text] ** -0.6 for said in self.clips])
        self._chances = weights / weights.sum()

    def __call__(self, rng: Generator) -> Said:
        return self.clips[rng.choice(len(self.clips), p=self._chances)]


class Classroom:
    def __init__(self, folder: Path, split: Split, rng: Generator) -> None:
        sentences = readings.load_sentences(folder, split)
        self.children = Source([said for said in sentences if said.age <= OLDEST_CHILD])
        self.elders = Source([said for said in sentences if said.age > OLDEST_CHILD])
        self.words = Source(readings.load_single_words(folder, split))
        self.acted = Source(readings.load_acted(folder, split))
        longer = readings.load_longer_words(folder, split), readings.load_wake_words(folder, split)
        self.longer_words = Source([*longer[0], *longer[1]])
        measured = [place for room in load_rooms(folder, split).values() for place in room]
        self._responses = [place[: RATE // 2, 0] for place in measured[:: 1 + len(measured) // 12]]
        self._responses += [_simulated_room(rng) for _ in range(_ROOMS)]
        length = to_samples(_NOISE_SECONDS)
        makers = (noises.clatter, noises.ticking, noises.motor, _steady, self._babble, self._babble)
        recorded = [clip for own in load_noises(folder, split).values() for clip in own]
        made = [[make(length, rng) for _ in range(_NOISES)] for make in makers]
        self._noises = [*made, recorded, recorded]

    def lessons(
        self, made_up: Callable[[Generator], Said], seconds: float, rng: Generator
    ) -> list[Lesson]:
        shares = {
            self.children: 0.17,
            self.elders: 0.17,
            made_up: 0.29,
            self.words: 0.24,
            self.acted: 0.06,
            self.longer_words: 0.05,
            _silence: 0.02,
        }
        lessons: list[Lesson] = []
        while sum(len(lesson.levels) for lesson in lessons) * HOP / RATE < seconds:
            source = list(shares)[rng.choice(len(shares), p=list(shares.values()))]
            count = rng.integers(2, 6) if rng.random() < 0.06 else 1
            lesson = self.lesson([source(rng) for _ in range(count)], rng)
            lessons.append(Lesson(_masked(lesson.levels, rng), lesson.phones))
        return lessons

    def lesson(self, clips: list[Said], rng: Generator) -> Lesson:
        """The clips one after another, with pauses."""
        size = _size(clips[0], rng)
        pause = partial(_pause, rng)
        pieces, phones = [pause(0.02, 0.3)], ()
        for said in clips:
            if phones and sum(map(len, (*pieces, said.clip))) > to_samples(LONGEST):
                break
            pieces += (soxr.resample(said.clip, RATE * size, RATE, "LQ"), pause(0.05, 0.3))
            phones += phones_of(said.text)
        sound = equalise(equalise(np.concatenate(pieces), rng), rng)
        if rng.random() < 0.75:
            sound = self._in_a_room(sound, rng)
        for lowest_db in (3, 15) if rng.random() < 0.85 else (40,):
            noise = self._noise(len(sound), rng)
            sound += noise * np.float32(
                SPEECH_RMS * 10 ** (-rng.uniform(0, 27) / 20 - lowest_db / 20)
            )
        if rng.random() < 0.05:
            sound = np.clip(sound, *np.abs(sound).max() * rng.uniform(0.2, 0.7) * np.array([-1, 1]))
        # A smaller voice is no quicker, so the hop takes back most of the speeding up.
        hop = round(HOP / size**0.8 * rng.uniform(0.88, 1.15))
        return Lesson(spectrogram(sound, hop) + np.float32(rng.uniform(-0.12, 0.08)), phones)

    def _in_a_room(self, sound: Samples, rng: Generator) -> Samples:
        response = self._responses[rng.integers(len(self._responses))]
        return signal.fftconvolve(sound, response / np.linalg.norm(response))[: len(sound)]

    def _noise(self, length: int, rng: Generator) -> Samples:
        kind = self._noises[rng.integers(len(self._noises))]
        clip = kind[rng.integers(len(kind))]
        noise = np.resize(np.roll(clip, rng.integers(len(clip))), length)
        return noise / (max(np.std(noise), np.std(clip)) + 1e-9)

    def _babble(self, length: int, rng: Generator) -> Samples:
        talkers = (self.children, self.elders, self.acted)
        babble = np.zeros(length, np.float32)
        for _ in range(rng.integers(3, 9)):
            talk = np.concatenate([talkers[rng.integers(3)](rng).clip for _ in range(4)])
            babble += np.roll(np.resize(talk, length), rng.integers(length))
        return self._in_a_room(babble, rng)


@cache
def phones_of(text: str) -> Way:
    """Nothing, for a text that may not be learned or that the dictionary lacks."""
    words = text.replace("-", " ").replace("snowboy", "snow boy").lower().split()
    words = [word.strip(".,?!") for word in words]
    if any(word in HELD_OUT_WORDS or word not in pronunciations() for word in words):
        return ()
    return numbered(phone for word in words for phone in pronunciations()[word][0])


def _size(said: Said, rng: Generator) -> float:
    is_small = said.age is not None and said.age <= _OLDEST_SMALL_VOICE
    if is_small or rng.random() < 0.7:
        return rng.uniform(0.88, 1.12)
    return rng.uniform(1.1, 1.35)


def _pause(rng: Generator, least: float, most: float) -> Samples:
    return np.zeros(to_samples(rng.uniform(least, 2 if rng.random() < 0.05 else most)), np.float32)


def _silence(rng: Generator) -> Said:
    return Said(np.zeros(to_samples(rng.uniform(0.3, 2)), np.float32), "", "")


def _steady(length: int, rng: Generator) -> Samples:
    return noises.room_noise(length, 1, rng)[:, 0]


def _simulated_room(rng: Generator) -> Samples:
    size = rng.uniform((3, 3, 2.3), (8, 6, 3.2))
    room = Room(1, "mono", rng.uniform(0.2, 0.8), int(rng.integers(2**31)), size)
    return room.response(0)[: RATE * 2 // 3, 0]


def _masked(levels: Samples, rng: Generator) -> Samples:
    """Hides some bands and some moments, so that no single one is leaned on."""
    usual = levels.mean()
    for _ in range(rng.integers(3)):
        levels[:, rng.integers(BANDS) :][:, : rng.integers(3, 11)] = usual
    for _ in range(rng.poisson(len(levels) / 150)):
        levels[rng.integers(len(levels)) :][: rng.integers(2, 8)] = usual
    return levels
