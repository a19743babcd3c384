"""What the weigher should say of each start in a race.

The starts round one voice's onset form a chain. It is right if any one of them has the calls right
and those before it find none, so nobody has to say which of them is the onset.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lab.training.dataset import TableTrials, Trial
from voicegm.hearing.judge.features import Features

TIED = 0.03  # seconds between two callers
NEAR = 0.25  # seconds: a start so near to a voice may stand for its onset,
ON_TIME = 0.07  # and earns less credit for that the further it is beyond this
LATEST = 0.65  # seconds after a start: a call after that is for another start to find
ONE_CALL = 0.4  # seconds after a call's onset, in which a further start may be either
LONGEST_CHAIN = 4
NOISE, SPEECH = -2, -1  # in place of a pair


@dataclass(frozen=True)
class Answer:
    """One way for a start to be right."""

    first: int  # a pair, or `SPEECH`
    joins: tuple[int, ...]  # for each player: 0 if quiet, or 1 + their phrase, + phrases if level
    credit: float


@dataclass(frozen=True)
class Link:
    features: Features
    passes_as: tuple[int, ...]  # `NOISE`, `SPEECH` or both, if it finds no call
    answers: tuple[Answer, ...] = ()


@dataclass(frozen=True)
class _Voice:
    onset: float
    player: int = SPEECH
    phrase: int = SPEECH


def chains(table: TableTrials, trial: Trial) -> Iterator[list[Link]]:
    """A chain with no answer holds no call."""
    voices = [_Voice(trial.race.talk)] if trial.race.talk is not None else []
    for call in trial.race.calls:
        known = call.phrase in table.phrases
        pair = (table.players.index(call.player), table.phrases.index(call.phrase)) if known else ()
        voices.append(_Voice(call.onset, *pair))
    starts, sounding = list(trial.starts), (NOISE,)
    while voices:
        together = [voice for voice in voices if voice.onset < voices[0].onset + LATEST]
        onset, voices = voices[0].onset, voices[len(together) :]
        yield from ([Link(start, sounding)] for start in starts if start.onset < onset - NEAR)
        near = [start for start in starts if abs(start.onset - onset) <= NEAR][:LONGEST_CHAIN]
        sounding = (NOISE, SPEECH)
        if all(voice.phrase == SPEECH for voice in together):
            yield from ([Link(start, (SPEECH,))] for start in near)
        elif near:
            yield [Link(start, sounding, (*_answers(table, start, together),)) for start in near]
        next_near = voices[0].onset - NEAR if voices else np.inf
        over = min(together[-1].onset + ONE_CALL, next_near)
        starts = [start for start in starts if start.onset > max(over, onset + NEAR)]
    yield from ([Link(start, sounding)] for start in starts)


def _answers(table: TableTrials, start: Features, voices: list[_Voice]) -> Iterator[Answer]:
    """In a dead heat, either of the first two may be taken for the first."""
    onset, phrases = voices[0].onset, len(table.phrases)
    credit = 1 / (1 + ((start.onset - onset) / ON_TIME) ** 4)
    for first in (voice for voice in voices[:2] if voice.onset < onset + TIED):
        joins = [0] * len(table.players)
        for voice in (voice for voice in voices if voice is not first and voice.phrase != SPEECH):
            joins[voice.player] = 1 + voice.phrase + phrases * (voice.onset < onset + TIED)
        pair = SPEECH if first.phrase == SPEECH else first.player * phrases + first.phrase
        yield Answer(pair, tuple(joins), credit)
