"""Measure what a model's likenesses mean, on the tuning speakers."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from lab.simulation.corpus import Speech
from lab.simulation.races import Setting, Table
from lab.simulation.spoken import FOUND_WITHIN, sayings
from lab.simulation.voices import synthetic_speech
from voicegm.hearing.judge import Judge, spotting
from voicegm.hearing.judge.bursts import Recording
from voicegm.hearing.judge.checks import word_likeness
from voicegm.hearing.judge.roster import Roster
from voicegm.hearing.judge.takes import enrol, find_take
from voicegm.hearing.judge.voice_model import Calibration, VoiceModel
from voicegm.hearing.recognisers.builtin.model import STEP as SOUND_STEP
from voicegm.hearing.recognisers.builtin.model import shipped_model as recogniser

TABLES = 30
WORD_STEPS = 10  # of the recogniser's, which even a short word fills
TRIALS = 3  # of spotting, at each table


def layer_scale(folder: Path) -> np.ndarray:
    """The mean and the spread of the recogniser's layer while a word is said, as (2, size)."""
    steps = []
    for table in islice(_tables(folder), 1, 10):
        for race in (table.race() for _ in range(20)):
            layer = recogniser().listen(race.samples).layer
            steps.append(layer[round(race.calls[0].onset / SOUND_STEP) :][:WORD_STEPS])
    return np.stack([own(np.concatenate(steps), axis=0) for own in (np.mean, np.std)])


def calibrate(folder: Path, model: VoiceModel) -> Calibration:
    likenesses, phrases, finds = defaultdict(list), [], []
    for table in _tables(folder):
        found = [((t.player, t.phrase), enrol(t.samples, model)) for t in table.takes]
        for (one, first), (other, second) in combinations(found[: len(found) // 2], 2):
            if one == other:
                likenesses["takes"].append(word_likeness(first, second))
        voices = Judge(table.takes, model).comparer.voice_likeness
        likenesses["voices"] += voices[np.triu_indices(len(voices), 1)].tolist()
        templates = [(pair, own.template) for pair, own in found]
        phrases += _phrase_trials(table, Roster(templates[: len(templates) // 4]), model)
        finds += _spotting_trials(table, templates, model)
    return Calibration(
        one_word_least=_percentile(likenesses["takes"], 3),
        alike_voices=_percentile(likenesses["voices"], 95),
        phrase_odds=_fit(phrases),
        spotting_odds=_fit(finds),
    )


def _tables(folder: Path) -> Iterator[Table]:
    real = Speech.load(folder, "tune")
    synthetic = replace(real, languages=synthetic_speech().languages)
    for index in range(TABLES):
        style = "excited" if index % 5 == 1 else "calm"
        setting = Setting(style=style, warm_up=True, noise_db=(18, 25, 40)[index % 3])
        yield Table(synthetic if index % 10 == 0 else real, setting, 700_000 + index)


def _phrase_trials(table: Table, taught: Roster, model: VoiceModel) -> Iterator[tuple]:
    """One player has taught the phrases. Each trial is features, and the index of what was said."""
    for setting in [table.setting] * 10 + [
        replace(table.setting, callers=0, stray="other word")
    ] * 2:
        race = table.race(setting)
        if burst := find_take(Recording.of(race.samples, model)):
            said = taught.phrases.index(race.calls[0].phrase) if race.calls else -1
            yield spotting.phrase_features(taught, burst), said


def _spotting_trials(table: Table, templates: list, model: VoiceModel) -> Iterator[tuple]:
    """Of the finds that lie on the true call, only the likeliest need be believed."""
    for _ in range(TRIALS):
        for saying in sayings(table):
            roster = Roster([own for own in templates if own[0][1] == saying.phrase])
            finds = list(spotting.find_features(roster, Recording.of(saying.samples, model)))
            onset = saying.call.onset if saying.call else np.inf
            near = [features for features, call in finds if abs(call.onset - onset) < FOUND_WITHIN]
            if near:
                yield max(near, key=np.sum)[None], 0
            for features, call in finds:
                if abs(call.onset - onset) > spotting.APART:
                    yield features[None], -1


def _fit(trials: list[tuple[np.ndarray, int]]) -> tuple[float, ...]:
    """Logistic regression, where each trial chooses among its rows of features, or none (-1)."""
    features = np.array([np.pad(rows, ((0, 1), (0, 0))) for rows, _ in trials], float)
    chosen = features[np.arange(len(trials)), [said for _, said in trials]]

    def loss(odds: np.ndarray) -> float:
        return (logsumexp(features @ odds, axis=1) - chosen @ odds).sum() + 0.003 * odds @ odds

    return tuple(minimize(loss, np.zeros(features.shape[-1])).x.round(2).tolist())


def _percentile(values: list[float], percent: float) -> float:
    return round(float(np.percentile(values, percent)), 3)
