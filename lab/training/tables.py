"""Tables of players and phrases to train on, made as various as the speakers allow.

New voices come from changing speed, which also makes children of adults. New words come from
splicing, and from cutting the same stretch out of every reading of a sentence.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import fft

from lab.simulation import corpus
from lab.simulation.corpus import UNHEARD_WORDS, Actor, Reading, Split, Words, faded, prepare
from lab.simulation.voices import speed_up
from voicegm.hearing.judge import spectrum, warp
from voicegm.sound import RATE, Samples, to_samples

PLAYERS = 6
PHRASES = 3
SPARE_PHRASES = 2  # said in races, but never at the roll call
ALL_PHRASES = PHRASES + SPARE_PHRASES
ALIKE_OPENINGS = ("ith", "its")  # both begin "I think I", so no table has both
KINDS = {"excited": 0.58, "words": 0.13, "keywords": 0.18, "talk": 0.11}  # shares of the tables

Utterance = Callable[[int], Samples]  # from which take, where 0 is the roll call's


@dataclass(frozen=True)
class TrainingTable:
    kind: str
    says: list[list[Utterance | None]]  # by player and phrase
    can_race: np.ndarray  # (PLAYERS, ALL_PHRASES): whether there is a clip beyond the roll call's

    @property
    def has_words(self) -> bool:
        """In talk no clip is said twice, so only the voice can be learned."""
        return self.kind != "talk"


class Speakers:
    """Everyone who can sit at a table."""

    def __init__(self, folder: Path, split: Split) -> None:
        self._languages = [
            [{w: c for w, c in own.items() if w not in UNHEARD_WORDS} for own in speakers.values()]
            for speakers in corpus.load_words(folder, split).values()
        ]
        self._keywords = list(corpus.load_keywords(folder, split).values())
        self._actors = list(corpus.load_actors(folder, split).values())
        self._timelines = _timelines(self._actors)
        self._actor_order = np.argsort([_pitch(_calm_speech(actor)) for actor in self._actors])
        talkers = sorted(corpus.load_talkers(folder, split), key=lambda talker: talker.age)
        self._pieces = [
            [p for s in talker.sentences for p in corpus.pieces_of(s)] for talker in talkers
        ]
        self.sentences = [sentence for talker in talkers for sentence in talker.sentences]

    def table(self, rng: Generator, kind: str | None = None) -> TrainingTable:
        kind = kind or str(rng.choice(list(KINDS), p=list(KINDS.values())))
        says, can_race = getattr(self, f"_of_{kind}")(rng)
        return TrainingTable(kind, says, np.broadcast_to(can_race, (PLAYERS, ALL_PHRASES)))

    def _of_excited(self, rng: Generator) -> tuple[list, bool]:
        while True:
            actors = [self._actors[self._actor_order[n]] for n in _near(len(self._actors), rng)]
            known = [{s for s, readings in a.items() if len(readings) > 1} for a in actors]
            shared = set.intersection(*known) - {rng.choice(ALIKE_OPENINGS)}
            if len(shared) >= ALL_PHRASES:
                break
        sentences = rng.permutation(sorted(shared))[:ALL_PHRASES]
        spans = [
            (rng.uniform(0.1, 0.75) * (rng.random() < 0.8), rng.uniform(0.3, 0.8))
            for _ in sentences
        ]
        calm_share, ragged = rng.choice([1, 0.5, 0], p=[0.4, 0.25, 0.35]), rng.random() < 0.3

        def utterance(readings: list[Reading], start: float, seconds: float, speed: float):
            odds = np.array([(r.mood == "calm") * calm_share + 0.02 for r in readings])
            first = rng.choice(len(readings), p=odds / odds.sum())
            odds = np.array([1 + 2 * r.is_shout + (r.effort_db > 6) for r in readings], float)
            odds[first] = 0

            def say(take: int) -> Samples:
                reading = readings[rng.choice(len(odds), p=odds / odds.sum()) if take else first]
                timeline = self._timelines[reading]
                at = timeline[int(start * len(timeline))] if start else 0
                length = rng.uniform(0.6, 0.9) if ragged and not start else seconds
                return _spoken(faded(reading.clip[at:][: to_samples(length)]), speed, rng)

            return say

        return [
            [utterance(actor[s], *span, speed) for s, span in zip(sentences, spans, strict=True)]
            for actor, speed in zip(actors, _speeds(rng), strict=True)
        ], True

    def _of_words(self, rng: Generator) -> tuple[list, bool]:
        speakers = self._languages[rng.integers(len(self._languages))]
        while True:
            chosen = np.resize(rng.permutation(len(speakers)), PLAYERS)
            known = [{w for w, clips in speakers[n].items() if len(clips) > 1} for n in chosen]
            if len(words := sorted(set.intersection(*known))) >= ALL_PHRASES:
                break
        words, speeds = list(rng.permutation(words)), _speeds(rng)
        if rng.random() < 0.25:  # siblings: one voice in two sizes
            chosen[1] = chosen[0]
            speeds[1] = speeds[0] * 2 ** (rng.choice([-1, 1]) * rng.uniform(0.1, 0.2))
        recipes = [_recipe(words, index, rng) for index in range(ALL_PHRASES)]
        return [
            [
                _utterance([speakers[n][w] for w in parts], make, speed, rng)
                for parts, make in recipes
            ]
            for n, speed in zip(chosen, speeds, strict=True)
        ], True

    def _of_keywords(self, rng: Generator) -> tuple[list, np.ndarray]:
        def counts(own: Words) -> list[int]:
            return [len(own.get(word, ())) for word in words]

        while True:
            anyone = self._keywords[rng.integers(len(self._keywords))]
            words = rng.permutation(list(anyone))[:ALL_PHRASES].tolist()
            able = [
                own
                for own in self._keywords
                if min(counts(own)[:PHRASES]) > 0 and max(counts(own)[:PHRASES]) > 1
            ]
            if len(words) == ALL_PHRASES and len(able) >= PLAYERS:
                break
        chosen = [able[n] for n in rng.permutation(len(able))[:PLAYERS]]
        says = [
            [_utterance([own[w]], _whole, speed, rng) if w in own else None for w in words]
            for own, speed in zip(chosen, _speeds(rng), strict=True)
        ]
        return says, np.array([counts(own) for own in chosen]) > (np.arange(ALL_PHRASES) < PHRASES)

    def _of_talk(self, rng: Generator) -> tuple[list, bool]:
        speed = 2 ** rng.uniform(-0.12, 0.12)
        says = []
        for index in _near(len(self._pieces), rng):
            parts = np.array_split(np.arange(len(self._pieces[index])), ALL_PHRASES)
            groups = [[self._pieces[index][n] for n in part] for part in parts]
            says.append([_utterance([group], _whole, speed, rng) for group in groups])
        return says, True


def _near(count: int, rng: Generator) -> np.ndarray:
    """`PLAYERS` indices, most often from one part of a list, since alike voices teach most."""
    span = count if rng.random() < 0.3 else max(count * 2 // 5, PLAYERS)
    return (rng.integers(count) + rng.permutation(span)[:PLAYERS]) % count


def _speeds(rng: Generator) -> np.ndarray:
    usual = rng.uniform(-0.12, 0.12) if rng.random() < 0.7 else rng.uniform(0.12, 0.42)
    return 2 ** (usual + rng.uniform(-0.06, 0.06, PLAYERS))


def _spoken(clip: Samples, speed: float, rng: Generator) -> Samples:
    return prepare(speed_up(clip, speed * 2 ** rng.normal(0, 0.012)))


def _utterance(
    parts: list[list[Samples]], make: Callable[..., Samples], speed: float, rng: Generator
) -> Utterance:
    orders = [rng.permutation(len(clips)) for clips in parts]

    def say(take: int) -> Samples:
        clips = [
            own[order[1 + take % (len(order) - 1) if take and len(order) > 1 else 0]]
            for own, order in zip(parts, orders, strict=True)
        ]
        return _spoken(make(*clips), speed, rng)

    return say


def _recipe(words: list[str], index: int, rng: Generator) -> tuple[list[str], Callable]:
    """The words that a phrase is made from, and how. A splice may start like any other phrase."""
    word, other = words[index], words[(index + rng.integers(1, len(words))) % len(words)]
    kind = rng.random()
    if kind < 0.5:
        return [word], _whole
    cut, resume = rng.uniform(0.25, 0.65), rng.uniform(0.15, 0.6)
    if kind < 0.62:
        return [word], partial(_ending, resume=resume * 0.7)
    if kind < 0.92:
        return [other, word], partial(_splice, cut=cut, resume=resume, pause=-0.015)
    return [other, word], partial(_splice, cut=cut, resume=0, pause=rng.uniform(0, 0.2))


def _whole(clip: Samples) -> Samples:
    return clip


def _ending(clip: Samples, resume: float) -> Samples:
    return faded(clip[round(len(clip) * resume) :])


def _splice(first: Samples, second: Samples, cut: float, resume: float, pause: float) -> Samples:
    head, tail = faded(first[: round(len(first) * cut)]), _ending(second, resume)
    joined = np.pad(tail, (len(head) + to_samples(pause), 0))
    joined[: len(head)] += head
    return joined


def _calm_speech(actor: Actor) -> Samples:
    return np.concatenate([r.clip for own in actor.values() for r in own if r.mood == "calm"])


def _pitch(speech: Samples) -> float:
    """The usual pitch in hertz, by the autocorrelation of the louder frames."""
    frames = speech[: len(speech) // 640 * 640].reshape(-1, 640)
    frames = frames[frames.std(axis=1) > speech.std()]
    shortest, longest = RATE // 400, RATE // 70
    echoes = fft.irfft(np.abs(fft.rfft(frames, 1280)) ** 2)[:, shortest:longest]
    return RATE / float(np.median(shortest + echoes.argmax(axis=1)))


def _timelines(actors: list[Actor]) -> dict[Reading, np.ndarray]:
    """The sample at which each reading reaches each frame of one model reading."""
    by_sentence = defaultdict(list)
    for actor in actors:
        for sentence, readings in actor.items():
            by_sentence[sentence] += readings
    timelines = {}
    for readings in by_sentence.values():
        calm = sorted((r for r in readings if r.mood == "calm"), key=lambda r: len(r.clip))
        model = _cepstra(calm[len(calm) // 2].clip)
        own = [_cepstra(reading.clip) for reading in readings]
        likeness = np.full((len(model), max(map(len, own)) + 1, len(own)), -1, np.float32)
        for index, cepstra in enumerate(own):
            likeness[:, : len(cepstra), index] = model @ cepstra.T
        paths = warp.follow(warp.totals(likeness), np.zeros(len(own), np.intp)) * 2 * spectrum.HOP
        for reading, path in zip(readings, paths.T, strict=True):
            timelines[reading] = np.minimum(path, max(len(reading.clip) - to_samples(0.35), 0))
    return timelines


def _cepstra(clip: Samples) -> Samples:
    power = spectrum.mel_power(spectrum.spectra(clip[:, None]))[0, ::2]
    cepstra = fft.dct(np.log(power + power.max() * 1e-5), norm="ortho")[:, :13]
    cepstra -= cepstra.mean(axis=0)
    cepstra /= np.sqrt(cepstra.std(axis=0))
    return cepstra / np.linalg.norm(cepstra, axis=1, keepdims=True)
