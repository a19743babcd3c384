"""Fits what the search's features mean, and when to act or to ask, on the tuning speakers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize

from lab.simulation.says import COMMANDS, Say, Says, Templates
from voicegm.hearing.recognisers.builtin.model import MANIFEST, Calibration, Manifest, PhoneModel
from voicegm.hearing.recognisers.builtin.reading import Reading
from voicegm.hearing.recognisers.builtin.recogniser import BuiltIn
from voicegm.hearing.sentences import whole_say
from voicegm.language.pack import load_language
from voicegm.language.templates import wording_of
from voicegm.language.wordings import fillers_of
from voicegm.table.wording import Wording

UNCALIBRATED = Calibration((), (), sure=0.8, ask=0.2)
_SMOOTHING = 0.01
# The games' own words are less familiar to the network than most of the tuning words are, and a
# short stray sound is rarer in play than here.
_WEIGHTS = {"held_out_words": 3.0, "other_words": 0.4, "scraps": 0.4}
_LOOSE = (
    "[okay|well|so|oh] [i|you|we|he|she|they|who] [like|love|need|had|has|have|play|want|see] "
    "[the|a|my|that] (red|green|blue|yellow|sad|angry|joker|table|hand|turn) [one|card|face] "
    "[is|was] [not] [good|bad|mine|here|there|now|again]"
)


class Trial(NamedTuple):
    kind: str
    reading: Reading
    is_meant: bool
    is_right: bool


def calibrate(folder: Path, model: PhoneModel) -> Calibration:
    return fit(list(trials(folder, BuiltIn(model))))


def write_manifest(folder: Path, calibration: Calibration = UNCALIBRATED) -> None:
    written = msgspec.json.encode(Manifest(1, calibration))
    (folder / MANIFEST).write_bytes(msgspec.json.format(written) + b"\n")


def tuning_says(folder: Path) -> Iterator[tuple[str, Say]]:
    says = Says(folder, "tune")
    counts = {"words": 600, "held_out_words": 100, "children": 250, "chatter": 600}
    counts |= {"other_words": 150, "scraps": 200, "joined_words": 40, "joined_sentences": 60}
    for kind, count in counts.items():
        yield from ((kind, say) for say in getattr(says, kind)(count))


def trials(folder: Path, recogniser: BuiltIn) -> Iterator[Trial]:
    rng = np.random.default_rng(0)
    for kind, say in tuning_says(folder):
        if heard := whole_say(say.sound):
            for name, case in cases(kind, say, rng):
                wording = graph_of(case.templates)
                if reading := recogniser.read(heard.samples, wording)[0]:
                    is_right = wording.read(reading.words)[0] == case.meaning
                    yield Trial(name, reading, case.meaning is not None, is_right)


def cases(kind: str, say: Say, rng: Generator) -> Iterator[tuple[str, Say]]:
    """Games also ask questions with few answers, and allow wordings that are very loose."""
    yield kind, say
    if say.words is None:
        own = tuple(template for template in say.templates if template[0] == say.meaning)
        few = tuple((c, c) for c in rng.choice(COMMANDS, rng.integers(1, 6)) if c != say.meaning)
        if rng.random() < 0.5:
            yield f"{kind}, among few", replace(say, templates=own + few)
        else:
            yield f"{kind}, loosely", replace(say, templates=_loosened(say.templates))


@lru_cache
def graph_of(templates: Templates) -> Wording:
    return wording_of(templates, fillers=fillers_of(load_language("en")))


def _loosened(templates: Templates) -> Templates:
    return (*templates, ("loose", _LOOSE))


def fit(tried: list[Trial]) -> Calibration:
    meant = [
        (t, t.reading.meant_features, t.is_meant) for t in tried if t.is_right or not t.is_meant
    ]
    right = [(t, t.reading.right_features, t.is_right) for t in tried if t.is_meant]
    return replace(UNCALIBRATED, meant=_odds(meant), right=_odds(right))


def _odds(rows: list[tuple[Trial, tuple[float, ...], bool]]) -> tuple[float, ...]:
    """Logistic regression."""
    features = np.array([np.array(own) * (1 if is_so else -1) for _, own, is_so in rows])
    weights = [_WEIGHTS.get(trial.kind.partition(",")[0], 1) for trial, _, _ in rows]

    def loss(odds: np.ndarray) -> float:
        return np.logaddexp(0, -features @ odds) @ weights + _SMOOTHING * odds @ odds

    return tuple(minimize(loss, np.zeros(features.shape[1])).x.round(3).tolist())
