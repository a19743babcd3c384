"""The judge's trained networks, which know no word and no player. `lab/training` makes them.

The scanner finds where voices start. The encoder and the describer turn the sound round one such
start into vectors to compare. The weigher turns those comparisons into log odds.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from voicegm.bundled import MODELS
from voicegm.hearing.judge.spectrum import STEP_FRAMES, Floats, levels
from voicegm.models.running import Network

FIRST, LATER = 0, 1  # the two streams: the voice that began, and any that joined it
MANIFEST = "model.json"


@dataclass(frozen=True)
class Description:
    """Two vectors are as alike as their dot product, from -1 to 1."""

    words: Floats  # (stream, steps, size): what is said, whoever says it
    manners: Floats  # (stream, steps, size): how it is said
    voices: Floats  # (stream, size): who speaks, whatever they say
    layers: Floats  # (steps, layers, size): the encoder's own, which hold all that was heard
    onsets: Floats  # (stream, steps): the chance that a voice starts, shared by the nearest steps
    weight: Floats  # (steps,): how much a step tells, if this is a take
    going: Floats  # (steps,): the chance that the first voice has begun and not ended
    gap: Floats  # (steps, classes): near an onset, log chances of how soon another voice starts


@dataclass(frozen=True)
class Calibration:
    """What the likenesses of one model mean. Training measures each on the tuning speakers."""

    one_word_least: float  # 99% of one person's two takes of a word are so alike
    alike_voices: float  # only 5% of pairs of people have voices so alike
    phrase_odds: tuple[float, ...]  # log odds of a phrase in any voice, for `spotting.phrase_clues`
    spotting_odds: tuple[float, ...]  # the same within other speech, for `spotting.find_clues`


@dataclass(frozen=True)
class Manifest:
    version: int
    identity: str  # a digest of the weights
    calibration: Calibration


class VoiceModel:
    """A folder of networks, with their manifest. Each network is loaded when it is first used."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
        self.identity, self.calibration = manifest.identity, manifest.calibration

    def scan(self, power: Floats) -> Floats:
        """From (frames, BANDS) of mel power, the (steps,) chances that a voice breaks a silence."""
        return chance(self._scanner(levels=_input(power))["onsets"][0])

    def describe(self, power: Floats) -> Description:
        """From (frames, BANDS) of mel power, in which a voice starts within the first 0.5 s."""
        heard = _input(power)
        parts = self._describer(levels=heard, **self._encoder(levels=heard))
        return Description(
            words=parts["words"][:, 0],
            manners=parts["manners"][:, 0],
            voices=parts["voices"][:, 0],
            layers=parts["layers"][0],
            onsets=chance(parts["onsets"][0].T),
            weight=chance(parts["weight"][0]),
            going=chance(parts["going"][0]),
            gap=log_shares(parts["gap"][0]),
        )

    @cached_property
    def weigher(self) -> Network:
        return Network(self._folder / "weigher.onnx")

    @cached_property
    def _scanner(self) -> Network:
        return Network(self._folder / "scanner.onnx")

    @cached_property
    def _encoder(self) -> Network:
        return Network(self._folder / "encoder.onnx")

    @cached_property
    def _describer(self) -> Network:
        return Network(self._folder / "describer.onnx")


@cache
def shipped_model() -> VoiceModel:
    return VoiceModel(MODELS / "judge")


def chance(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def log_shares(scores: Floats) -> Floats:
    """The log of the softmax along the last axis."""
    shares: Floats = scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
    return shares


def _input(power: Floats) -> Floats:
    """A batch of one, filled up to a whole number of steps."""
    return np.pad(levels(power), ((0, -len(power) % STEP_FRAMES), (0, 0)), mode="edge")[None]
