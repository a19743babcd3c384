"""The judge's trained networks, which know no word and no player. `lab/training` makes them.

The scanner finds where voices start. The describer turns the sound round one such start into
vectors to compare, and so does a layer of the recogniser's network. The weigher turns the
comparisons into log likelihood ratios.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from voicegm.bundled import MODELS
from voicegm.hearing.judge.spectrum import STEP_FRAMES, Floats, levels
from voicegm.hearing.recognisers.builtin import model as phone_model
from voicegm.hearing.recognisers.builtin.model import PhoneModel
from voicegm.models.running import Network
from voicegm.sound import Samples

FIRST, LATER = 0, 1  # the two streams: the voice that began, and any that joined it
SOUND_STEPS = 2  # the judge's steps in one of the recogniser's
MANIFEST = "model.json"
LAYER_SCALE = "layer-scale.npy"  # (2, size): the mean and the spread of the recogniser's layer


@dataclass(frozen=True)
class Description:
    """Two vectors are as alike as their dot product, from -1 to 1."""

    words: Floats  # (stream, steps, size): what is said, whoever says it
    manners: Floats  # (stream, steps, size): how it is said
    voices: Floats  # (stream, size): who speaks, whatever they say
    onsets: Floats  # (stream, steps): the chance that a voice starts, shared by the nearest steps
    weight: Floats  # (steps,): how much a step tells, if this is a take
    going: Floats  # (steps,): the chance that the first voice has begun and not ended
    gap: Floats  # (steps, classes): near an onset, log chances of how soon another voice starts


@dataclass(frozen=True)
class Calibration:
    """What the likenesses of one model mean. Training measures each on the tuning speakers."""

    one_word_least: float  # 97% of one person's two takes of a word are so alike
    alike_voices: float  # only 5% of pairs of people have voices so alike
    phrase_odds: tuple[
        float, ...
    ]  # log odds of a phrase in any voice, for `spotting.phrase_features`
    spotting_odds: tuple[float, ...]  # the same within other speech, for `spotting.find_features`


@dataclass(frozen=True)
class Manifest:
    version: int
    identity: str  # a digest of the weights
    calibration: Calibration


class VoiceModel:
    """A folder of networks, with their manifest. Each file is read when it is first used."""

    def __init__(self, folder: Path, recogniser: PhoneModel) -> None:
        self._folder, self._recogniser = folder, recogniser

    @cached_property
    def manifest(self) -> Manifest:
        return msgspec.json.decode((self._folder / MANIFEST).read_bytes(), type=Manifest)

    @property
    def calibration(self) -> Calibration:
        return self.manifest.calibration

    def scan(self, power: Floats) -> Floats:
        """From (frames, BANDS) of mel power, the (steps,) chances that a voice breaks a silence."""
        return chance(self._scanner(levels=_input(power))["onsets"][0])

    def describe(self, power: Floats) -> Description:
        """From (frames, BANDS) of mel power, in which a voice starts within the first 0.5 s."""
        parts = self._describer(levels=_input(power))
        return Description(
            words=parts["words"][:, 0],
            manners=parts["manners"][:, 0],
            voices=parts["voices"][:, 0],
            onsets=chance(parts["onsets"][0].T),
            weight=chance(parts["weight"][0]),
            going=chance(parts["going"][0]),
            gap=log_shares(parts["gap"][0]),
        )

    def sounds(self, samples: Samples) -> Floats:
        """(samples,) as (sound steps, size) of length 1: alike for one word in any voice."""
        usual, spread = self._layer_scale
        return unit((self._recogniser.listen(samples).layer - usual) / spread)

    def weigh(self, features: dict[str, Floats]) -> dict[str, NDArray[np.float64]]:
        fits = self._weigher(**{name: own[None] for name, own in features.items()})
        return {name: own[0].astype(np.float64) for name, own in fits.items()}

    @cached_property
    def _layer_scale(self) -> Floats:
        scale: Floats = np.load(self._folder / LAYER_SCALE)
        return scale

    @cached_property
    def _weigher(self) -> Network:
        return Network(self._folder / "weigher.onnx")

    @cached_property
    def _scanner(self) -> Network:
        return Network(self._folder / "scanner.onnx")

    @cached_property
    def _describer(self) -> Network:
        return Network(self._folder / "describer.onnx")


@cache
def shipped_model() -> VoiceModel:
    return VoiceModel(MODELS / "judge", phone_model.shipped_model())


def chance(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def log_shares(scores: Floats) -> Floats:
    """The log of the softmax along the last axis."""
    shares: Floats = scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
    return shares


def unit(vectors: Floats) -> Floats:
    """Of length 1 along the last axis."""
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-3)
    return scaled


def _input(power: Floats) -> Floats:
    """A batch of one, filled up to a whole number of steps."""
    return np.pad(levels(power), ((0, -len(power) % STEP_FRAMES), (0, 0)), mode="edge")[None]
