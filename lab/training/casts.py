"""Tables of players and phrases to train on, made as various as a few speakers allow.

New voices come from changing speed and pitch. New words come from reversing and splicing, from
cutting up sentences, and from flite.
"""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from lab.simulation import corpus
from lab.simulation.corpus import UNHEARD_WORDS, Split, prepare
from lab.simulation.voices import FLITE_VOICES, flite, revoice, speed_up
from voicegm.sound import Samples, to_samples

PLAYERS = 4
PHRASES = 4
SPARE_PHRASES = 2  # said in races, but never at the roll call
SEMITONES = (-2.5, 0, 2.5, 5)  # the pitches that each clip is kept at; a shout is the next one up
FLITE_WORDS = 160
PIECES_A_SENTENCE = 3
RETAKES = 3  # imitations of a clip that was only said once

Utterance = Callable[[int, bool], Samples]  # (which take, shouted) -> clip
Pitches = list[Samples]  # one clip at each of SEMITONES
Speaker = dict[str, list[Pitches]]


@dataclass(frozen=True)
class Cast:
    says: list[list[Utterance]]  # by player and phrase; take 0 is the roll call's
    shared: bool  # whether a phrase is the same words for every player


class Troupe:
    """Everyone who can be cast. Preparing it takes some minutes."""

    def __init__(self, folder: Path, split: Split, rng: Generator) -> None:
        self._plain = split != "train"
        unheard = () if self._plain else UNHEARD_WORDS
        self.languages = [
            [
                {
                    word: [_pitches(clip, rng) for clip in clips]
                    for word, clips in words.items()
                    if word not in unheard
                }
                for words in speakers.values()
            ]
            for speakers in corpus.load_words(folder, split).values()
        ]
        talk = corpus.load_talk(folder, split).values()
        self.sentences = [sentence for sentences in talk for sentence in sentences]
        if not self._plain:
            self.talkers = [_talker(sentences, rng) for sentences in talk]
            words = rng.permutation(_vocabulary(folder))[:FLITE_WORDS]
            self.synthetic = [
                {word: _retakes(flite(word, voice), rng) for word in words}
                for voice in FLITE_VOICES
            ]

    def cast(self, rng: Generator) -> Cast:
        kind = 0 if self._plain else rng.random()
        if kind < 0.66:
            return self._sharing(self.languages[rng.integers(len(self.languages))], rng)
        if kind < 0.74:
            return self._sharing(self.synthetic, rng)
        says = []
        for index in rng.permutation(len(self.talkers))[:PLAYERS]:
            talker, speed = self.talkers[index], 2 ** rng.uniform(-0.2, 0.15)
            words = rng.permutation(list(talker))[: PHRASES + SPARE_PHRASES]
            says.append([_utterance([talker[w]], _whole, speed, 1, rng) for w in words])
        return Cast(says, shared=False)

    def _sharing(self, speakers: list[Speaker], rng: Generator) -> Cast:
        while True:
            chosen = rng.permutation(len(speakers))[:PLAYERS]
            known = [[w for w, takes in speakers[i].items() if len(takes) > 1] for i in chosen]
            words = sorted(set.intersection(*map(set, known)))
            if len(words) >= PHRASES + SPARE_PHRASES:
                break
        words = list(rng.permutation(words))
        if self._plain:
            recipes = [([word], _whole) for word in words[: PHRASES + SPARE_PHRASES]]
            speeds, pitches = np.ones(PLAYERS), np.ones(PLAYERS, int)
        else:
            recipes = [_recipe(words, index, rng) for index in range(PHRASES + SPARE_PHRASES)]
            speeds = 2 ** (rng.uniform(-0.1, 0.25) + rng.uniform(-0.12, 0.12, PLAYERS))
            pitches = rng.choice(3, PLAYERS, p=[0.17, 0.66, 0.17])
            if rng.random() < 0.25:  # siblings: one voice in two sizes
                chosen[1], pitches[1] = chosen[0], pitches[0]
                speeds[1] = speeds[0] * 2 ** (rng.choice([-1, 1]) * rng.uniform(0.1, 0.2))
        says = [
            [
                _utterance([speakers[index][word] for word in parts], make, speed, pitch, rng)
                for parts, make in recipes
            ]
            for index, speed, pitch in zip(chosen, speeds, pitches, strict=True)
        ]
        return Cast(says, shared=True)


def _utterance(
    parts: list[list[Pitches]],
    make: Callable[..., Samples],
    speed: float,
    pitch: int,
    rng: Generator,
) -> Utterance:
    orders = [rng.permutation(len(takes)) for takes in parts]

    def say(take: int, shouted: bool) -> Samples:
        clips = [
            takes[order[take and 1 + take % (len(order) - 1)]][pitch + shouted]
            for takes, order in zip(parts, orders, strict=True)
        ]
        # Some shouts raise the formants with the pitch.
        jitter = rng.uniform(0, 0.08) if shouted else rng.normal(0, 0.01)
        return prepare(speed_up(make(*clips), speed * 2**jitter))

    return say


def _recipe(words: list[str], index: int, rng: Generator) -> tuple[list[str], Callable]:
    """The words that a phrase is made from, and how. A splice may end like any other phrase."""
    word, other = words[index], words[(index + rng.integers(1, len(words))) % len(words)]
    kind = rng.random()
    if kind < 0.4:
        return [word], _whole
    if kind < 0.55:
        return [word], _backwards
    cut, resume = rng.uniform(0.25, 0.65), rng.uniform(0.15, 0.6)
    if kind < 0.65:
        return [word], partial(_ending, resume=resume * 0.7)
    if kind < 0.92:
        return [other, word], partial(_splice, cut=cut, resume=resume, pause=-0.015)
    return [other, word], partial(_splice, cut=cut, resume=0, pause=rng.uniform(0, 0.2))


def _whole(clip: Samples) -> Samples:
    return clip


def _backwards(clip: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(clip) > np.abs(clip).max() / 8)
    return _faded(clip[loud[-1] :: -1])


def _ending(clip: Samples, resume: float) -> Samples:
    return _faded(clip[round(len(clip) * resume) :])


def _splice(first: Samples, second: Samples, cut: float, resume: float, pause: float) -> Samples:
    head, tail = _faded(first[: round(len(first) * cut)]), _ending(second, resume)
    start = len(head) + to_samples(pause)
    joined = np.pad(tail, (start, 0))
    joined[: len(head)] += head
    return joined


def _faded(clip: Samples) -> Samples:
    steps = np.arange(len(clip), dtype=np.float32)
    return clip * np.minimum(np.minimum(steps, steps[::-1]) / to_samples(0.015), 1)


def _pitches(clip: Samples, rng: Generator) -> Pitches:
    return [
        revoice(clip, shift + rng.normal(0, 0.5, 2), 2 ** rng.normal(0.04, 0.13, 2))
        if shift
        else clip
        for shift in SEMITONES
    ]


def _retakes(clip: Samples, rng: Generator) -> list[Pitches]:
    """Imitate the ways in which two takes of a word differ: in tune, timing and stress."""

    def retake(shift: float) -> Samples:
        tune = shift + rng.normal(0, 0.6) + rng.normal(0, 0.9, 4)
        new = revoice(clip, tune, 2 ** rng.normal(0, 0.2, 4), 2 ** rng.normal(0, 0.025))
        stress = np.interp(np.linspace(0, 4, len(new)), range(5), rng.normal(0, 2.5, 5))
        return prepare(new * 10 ** (stress / 20))

    takes = [[retake(0), retake(3)] for _ in range(RETAKES)]
    return [[calm, calm, raised, raised] for calm, raised in takes]


def _talker(sentences: list[Samples], rng: Generator) -> Speaker:
    """Word-long pieces of one person's sentences, each starting where the sound rises."""
    pieces = []
    for sentence in sentences:
        level = np.log10(np.convolve(corpus.frame_powers(sentence), np.ones(4), "same") + 1e-9)
        loud = level > level.max() - 1.5
        rise = (level[16:] - level[:-16]) * loud[16:]
        for _ in range(PIECES_A_SENTENCE):
            start = int(rise.argmax())
            if rise[start] < 0.8:
                break
            rise[max(start - 70, 0) : start + 70] = 0
            piece = sentence[to_samples(start * 0.005) :][: to_samples(rng.uniform(0.3, 0.75))]
            pieces.append(prepare(_faded(piece)))
    return {str(index): _retakes(piece, rng) for index, piece in enumerate(pieces)}


def _vocabulary(folder: Path) -> list[str]:
    with (folder / "talk" / "sentences.tsv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t")
        words = {word for row in rows for word in row["text"].split() if len(word) > 2}
    return sorted(words - set(UNHEARD_WORDS))
