"""The trained network, and what it makes of one utterance. `lab/training/recogniser` makes it."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path

import msgspec
import numpy as np

from voicegm.bundled import MODELS
from voicegm.hearing.recognisers.builtin.phones import BLANK, Way
from voicegm.hearing.recognisers.builtin.search import Scores
from voicegm.hearing.recognisers.builtin.spectrogram import HOP, STEP_FRAMES, spectrogram
from voicegm.models.running import Floats, Network
from voicegm.sound import Samples, to_samples, to_seconds

FOLDER = MODELS / "recogniser"
MANIFEST, NETWORK, DICTIONARY = "model.json", "network.onnx", "dictionary.xz"
STEP = to_seconds(HOP * STEP_FRAMES)

_LONGEST = to_samples(20)  # bounds time and memory
_SHORTEST = to_samples(0.5)  # a shorter word has no quiet round it, which the network expects
_MARGIN_STEPS = 5  # of silence that it is given at each end
_SOFTENING = 1.3  # the network is surer of itself than strangers' voices bear out
_BLANK_COST = 1.5  # nats: in doubt it hears nothing, which would favour the shortest word
_WORST_FIT = -12.0  # nats: no one step rules a phrase out
_STRAY_COST = 7.0  # nats, for a sound between words that is none of theirs
_QUIET = np.log(0.995)  # a step with a blank as sure as this holds nothing
_KEPT_QUIET = 3  # steps of a silence, at either side of a sound


@dataclass(frozen=True)
class Calibration:
    """Weights that give log odds, for the features of `reading`. Fitted on the tuning speakers."""

    meant: tuple[float, ...]  # that one of the phrases was said
    right: tuple[float, ...]  # that it has the meaning of the best one
    sure: float  # the least chance of both at which to act
    ask: float  # and at which to ask


@dataclass(frozen=True)
class Manifest:
    version: int
    calibration: Calibration


@dataclass(frozen=True, eq=False)
class Sounds:
    """What the network heard."""

    chances: Floats  # (steps, PHONES), as logs
    layer: Floats  # (steps, size): the fourth layer's output, by which the judge compares words

    @cached_property
    def phones(self) -> Way:
        """The likeliest, whatever words they make."""
        return tuple(p for p, _ in groupby(self.chances.argmax(axis=1).tolist()) if p != BLANK)

    @cached_property
    def steps(self) -> list[int]:
        """Those that are worth searching."""
        sounding = np.flatnonzero(self.chances[:, BLANK] < _QUIET)
        near = sounding[:, None] + np.arange(-_KEPT_QUIET, _KEPT_QUIET + 1)
        return sorted(set(near.clip(0, len(self.chances) - 1).ravel().tolist()))

    @cached_property
    def fits(self) -> Scores:
        """(steps worth searching, sounds), as the search takes them."""
        fits = self.chances[self.steps].astype(np.float64) / _SOFTENING
        fits[:, BLANK] -= _BLANK_COST
        fits = np.logaddexp(fits - np.logaddexp.reduce(fits, axis=1, keepdims=True), _WORST_FIT)
        return np.column_stack([fits, np.logaddexp(fits[:, BLANK], -_STRAY_COST)])


class PhoneModel:
    """Each of its files is read when it is first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last: tuple[Samples, Sounds] | None = None

    def listen(self, samples: Samples) -> Sounds:
        """Samples are (samples,) or (samples, channels). The same ones often come twice running."""
        if self._last is None or not np.array_equal(self._last[0], samples):
            self._last = samples.copy(), self._heard(samples)
        return self._last[1]

    @cached_property
    def calibration(self) -> Calibration:
        return msgspec.json.decode((self.folder / MANIFEST).read_bytes(), type=Manifest).calibration

    @cached_property
    def _network(self) -> Network:
        return Network(self.folder / NETWORK)

    def _heard(self, samples: Samples) -> Sounds:
        sound = np.nan_to_num(samples[:_LONGEST].astype(np.float64), posinf=0, neginf=0)
        if sound.ndim == 2:
            # Adding microphones that stand apart would colour the sound like a comb.
            sound = sound[:, np.argmax(sound.std(axis=0))] if len(sound) else sound.ravel()
        if len(sound):
            sound = (sound - sound.mean()) / (sound.std() + 1e-30)
        margin = _MARGIN_STEPS * (len(sound) < _SHORTEST)
        levels = spectrogram(np.pad(sound, margin * HOP * STEP_FRAMES).astype(np.float32))
        outputs = self._network(levels=levels[None])
        return Sounds(*(outputs[name][0, margin:] for name in ("chances", "layer")))


@cache
def shipped_model() -> PhoneModel:
    return PhoneModel(FOLDER)
