"""Turn evidence into chances, with a small network that was fitted to voices new to the big one.

It treats all pairs alike, so it serves any number of players and phrases in any order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from voicegm.hearing.judge.evidence import Evidence
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.voice_model import FIRST, LATER, VoiceModel, chance, log_shares

LEAST_SHARE = 0.01  # so that rivals of which none is on time count alike


@dataclass(frozen=True)
class Chances:
    first: Floats  # (pairs,): that each began the burst
    nobody: float  # that it began with none of the phrases
    later: Floats  # (pairs,): that each joined it. One player's add up to less than 1
    dead_heat: float  # that two voices began together
    on_time: float  # that the burst starts where a voice does
    voices: Floats  # that it holds no voice, one, two, or more


def weigh(evidence: Evidence, model: VoiceModel, bias: Floats) -> Chances:
    """`bias` is (pairs,) log odds for or against each before any was heard."""
    grid = (1, -1, len(evidence.of_words))
    odds = model.weigher(
        words=evidence.of_words[None],
        pairs=evidence.of_pairs.reshape(*grid, evidence.of_pairs.shape[1]),
        seats=evidence.of_seats.reshape(*grid, evidence.of_seats.shape[1]),
        burst=evidence.of_burst[None],
    )
    return chances_of({name: own[0] for name, own in odds.items()}, bias)


def chances_of(odds: dict[str, Floats], bias: Floats) -> Chances:
    """From the weigher's outputs for one burst."""
    calls = odds["calls"] + bias.reshape(odds["calls"].shape[1:])
    nobody = float(chance(odds["nobody"]))
    first = np.exp(log_shares(calls[FIRST].ravel())) * np.float32(1 - nobody)
    later = np.exp(log_shares(np.pad(calls[LATER], ((0, 0), (0, 1)))))[:, :-1].ravel()
    dead_heat, on_time = map(float, chance(odds["timing"]))
    return Chances(first, nobody, later, dead_heat, on_time, np.exp(log_shares(odds["voices"])))


def pool(rivals: Sequence[Chances]) -> Chances:
    """The chances from rival guesses at one onset, each as far as it is likely to be on time."""
    shares = np.array([rival.on_time + LEAST_SHARE for rival in rivals])
    first, nobody, later, dead_heat, on_time, voices = (
        np.average([getattr(rival, part.name) for rival in rivals], axis=0, weights=shares)
        for part in fields(Chances)
    )
    return Chances(first, float(nobody), later, float(dead_heat), float(on_time), voices)
