"""Whole words, cut out of the actors' sentences by forced alignment."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from lab.simulation import corpus
from lab.simulation.corpus import Actor, Split, faded, prepare
from voicegm.hearing.recognisers.builtin.lexicon import Lexicon
from voicegm.hearing.recognisers.builtin.model import DICTIONARY, FOLDER, STEP, shipped_model
from voicegm.hearing.recognisers.builtin.phones import BLANK
from voicegm.sound import Samples, to_samples

WORDS = (
    *("eleven", "o'clock", "jacket", "meeting", "airplane", "tomorrow"),
    *("alarm", "doctor's", "appointment", "surface", "minutes"),
)
_CUT_SHORT = 0.5  # of the usual length: a few recordings lack part of their sentence
_MARGIN = to_samples(0.2)  # of silence round a sentence, which the network expects
_LAG = 0.04  # seconds from a word's start to the step at which the network names its first phone


@cache
def load_excited_words(folder: Path, split: Split) -> dict[str, Actor]:
    """Each actor's readings, by word."""
    texts = {Path(row["file"]).name[:3]: row["text"] for row in corpus.table(folder / "excited")}
    actors: dict[str, Actor] = {}
    for name, sentences in corpus.load_actors(folder, split).items():
        for sentence, readings in sentences.items():
            words = texts[sentence].split()
            usual = np.median([len(reading.clip) for reading in readings])
            whole = [reading for reading in readings if len(reading.clip) > _CUT_SHORT * usual]
            for reading in whole if set(words) & set(WORDS) else ():
                pieces = np.split(reading.clip, word_starts(reading.clip, words))[1:]
                for word, piece in zip(words, pieces, strict=True):
                    if word in WORDS:
                        own = actors.setdefault(name, {}).setdefault(word, [])
                        own.append(replace(reading, clip=prepare(faded(piece))))
    return actors


def word_starts(clip: Samples, words: list[str]) -> list[int]:
    """The sample of a (samples,) clip at which each of its words starts."""
    ways = [_lexicon().ways(word)[0] for word in words]
    chances = shipped_model().listen(np.pad(clip, _MARGIN)).chances
    steps = _align(chances, [phone for way in ways for phone in way])
    firsts = np.cumsum([0, *map(len, ways[:-1])])
    return [max(to_samples(steps[first] * STEP - _LAG) - _MARGIN, 0) for first in firsts]


def _align(chances: np.ndarray, phones: list[int]) -> list[int]:
    """The step at which each phone starts, on the best CTC path through (steps, PHONES)."""
    states = [BLANK, *(sound for phone in phones for sound in (phone, BLANK))]
    scores, moves = np.where(np.arange(len(states)) == 0, 0.0, -np.inf), []
    for fits in chances[:, states]:
        ways = np.stack(
            [np.pad(scores, (n, 0), constant_values=-np.inf)[: len(states)] for n in range(3)]
        )
        ways[2, ::2] = -np.inf  # only a blank may be skipped
        moves.append(ways.argmax(axis=0))
        scores = ways.max(axis=0) + fits
    state, starts = len(states) - 1, {}
    for step in reversed(range(len(moves))):
        starts[state] = step
        state -= moves[step][state]
    return [starts[2 * index + 1] for index in range(len(phones))]


@cache
def _lexicon() -> Lexicon:
    return Lexicon(FOLDER / DICTIONARY)
