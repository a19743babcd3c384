"""The best phrase for what was heard, and the features that tell whether it was really said."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from voicegm.hearing.recognisers.builtin.model import STEP, Calibration, Sounds
from voicegm.hearing.recognisers.builtin.paths import Paths
from voicegm.hearing.recognisers.builtin.search import Search, Word

_WIDEST_MARGIN = 12.0  # nats
_ENDS_WEIGHED = 60


@dataclass(frozen=True)
class Reading:
    words: str
    starts: tuple[float, ...]
    score: float
    meant_features: tuple[float, ...]
    right_features: tuple[float, ...]

    def meant(self, calibration: Calibration) -> float:
        return _chance(self.meant_features, calibration.meant)

    def chance(self, calibration: Calibration) -> float:
        return self.meant(calibration) * _chance(self.right_features, calibration.right)


def read(paths: Paths, sounds: Sounds) -> tuple[Reading | None, Reading | None]:
    """The best whole phrase, and the start of one if that fits better still."""
    search = Search(paths, sounds.fits)
    totals: dict[Hashable, float] = {}
    best: dict[Hashable, tuple[float, int]] = {}
    begun = None
    for score, node, past in search.ends():
        if len(totals) > _ENDS_WEIGHED:
            break
        if node == 0 and not (totals or begun):
            break  # it was at most a hesitation
        meanings = paths.meanings_at(node)
        if not (meanings or totals or begun) and (words := search.words(past)):
            begun = _reading(words, score, _WIDEST_MARGIN, paths, sounds)
        for meaning in meanings:
            totals[meaning] = float(np.logaddexp(totals.get(meaning, -np.inf), score))
            best.setdefault(meaning, (score, past))
    if not totals:
        return None, begun
    meaning = max(totals, key=totals.__getitem__)
    words = search.words(best[meaning][1])
    own = paths.wording.read(" ".join(word.text for word in words))
    rivals = [total for other, total in totals.items() if other not in own]
    margin = totals[meaning] - np.logaddexp.reduce([-np.inf, *rivals])
    return _reading(words, totals[meaning], margin, paths, sounds), begun


def _reading(
    words: list[Word], score: float, margin: float, paths: Paths, sounds: Sounds
) -> Reading:
    phones, heard = sum(word.phones for word in words), len(sounds.phones)
    blur = -float(sounds.fits[:, :-1].max(axis=1).sum())  # how unsure the network itself was
    misfit = math.sqrt(max(-score, 0) / phones)
    surplus = math.log((heard + 1) / (phones + 1))
    # A loose graph has some phrase for any talk, so each choice on the way counts against it.
    nodes = (0, *(word.node for word in words[:-1]))
    choice = sum(math.log(len(paths.entries(node))) for node in nodes)
    margin = float(np.clip(margin, 0, _WIDEST_MARGIN))
    return Reading(
        " ".join(word.text for word in words),
        tuple(STEP * sounds.steps[word.step] for word in words),
        score,
        meant_features=(1, misfit, blur / max(phones, heard), surplus, choice / phones),
        right_features=(margin, misfit),  # with no constant, so that a tie is never sure
    )


def _chance(features: tuple[float, ...], weights: tuple[float, ...]) -> float:
    return (1 + math.tanh(float(np.dot(features, weights)) / 2)) / 2
