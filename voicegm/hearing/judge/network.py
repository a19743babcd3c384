"""Two trained stacks of dilated convolutions, which know no word and no player.

The scanner finds where voices start. The describer turns the sound round one such start into
vectors to compare. `benchmarks/training` makes both.
"""

from dataclasses import dataclass
from functools import cache
from importlib import resources

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegm.hearing.judge.spectrum import HOP, Floats, levels
from voicegm.sound import RATE

STEP_FRAMES = 2
STEP = STEP_FRAMES * HOP / RATE  # seconds
DILATIONS = (1, 2, 4, 8, 14, 3, 1)  # steps that each layer looks back and ahead: 0.66 s in all
SCANNER_DILATIONS = (1, 2, 4, 7, 2)
WORD_SIZE = 32  # so many numbers of a sound say what is said, and the rest in what manner
GAP_EDGES = (0.028, 0.07, 0.15, 0.6)  # seconds to the second voice; past the last, there is none
OUTPUTS = {
    "first": 80,
    "later": 80,
    "first_voice": 49,
    "later_voice": 49,
    "weight": 1,
    "going": 1,
    "onsets": 2,
    "gap": len(GAP_EDGES) + 1,
}
FIRST, LATER = 0, 1  # the two streams: the voice that began, and any that joined it


@dataclass(frozen=True)
class Description:
    sounds: Floats  # (stream, steps, size): two sounds are as alike as their dot product
    voices: Floats  # (stream, size): the same for the voices, whatever they say
    onsets: Floats  # (stream, steps): the chance that a voice starts, shared by the nearest steps
    weight: Floats  # (steps,): how much a step tells, if this is a take
    going: Floats  # (steps,): the chance that the first voice has begun and not ended
    gap: Floats  # (steps, classes): near an onset, the log chance of each class of `GAP_EDGES`


@cache
def weights(name: str) -> dict[str, Floats]:
    with (resources.files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as saved:
        return {key: saved[key].astype(np.float32) for key in saved.files}


def scan(power: Floats) -> Floats:
    """From (frames, BANDS) of mel power, the (steps,) chances that a voice breaks a silence."""
    return chance(_run("scanner", SCANNER_DILATIONS, power)[:, 0])


def describe(power: Floats) -> Description:
    """From (frames, BANDS) of mel power, in which a voice starts within the first 0.3 s."""
    ends = np.cumsum(list(OUTPUTS.values()))[:-1]
    parts = np.split(_run("describer", DILATIONS, power), ends, axis=1)
    first, later, first_voice, later_voice, weight, going, onsets, gap = parts
    words, manners = np.split(np.stack([first, later]), [WORD_SIZE], axis=-1)
    voices = np.stack([first_voice, later_voice])
    attention = np.exp(log_shares(voices[..., 0]))
    return Description(
        sounds=np.concatenate([_bounded(words), _bounded(manners)], axis=-1),
        voices=_bounded((voices[..., 1:] * attention[..., None]).sum(axis=1)),
        onsets=chance(onsets.T),
        weight=chance(weight[:, 0]),
        going=chance(going[:, 0]),
        gap=log_shares(gap),
    )


def dense(layers: dict[str, Floats], name: str, inputs: Floats) -> Floats:
    return inputs @ layers[f"{name}.weight"].T + layers[f"{name}.bias"]


def chance(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def log_shares(scores: Floats) -> Floats:
    """The log of the softmax along the last axis."""
    shares: Floats = scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
    return shares


def _run(name: str, dilations: tuple[int, ...], power: Floats) -> Floats:
    """(frames, BANDS) -> (steps, outputs). Step `n` is at frame `n * STEP_FRAMES`."""
    layers = weights(name)
    padded = np.pad(levels(power), ((1, 2), (0, 0)), mode="edge")
    stacked = sliding_window_view(padded, 2 * STEP_FRAMES, axis=0)[::STEP_FRAMES]
    state = dense(layers, "entry", stacked.transpose(0, 2, 1).reshape(len(stacked), -1))
    for index, reach in enumerate(dilations):
        now = _standardised(state)
        taps = np.zeros((len(now), 3, now.shape[1]), np.float32)
        taps[reach:, 0], taps[:, 1], taps[:-reach, 2] = now[:-reach], now, now[reach:]
        gathered = dense(layers, f"blocks.{index}.gather", taps.reshape(len(now), -1))
        state += dense(layers, f"blocks.{index}.mix", np.maximum(gathered, 0))
    return dense(layers, "exit", _standardised(state))


def _standardised(state: Floats) -> Floats:
    centred = state - state.mean(axis=-1, keepdims=True)
    scaled: Floats = centred / np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + 1e-5)
    return scaled


def _bounded(vectors: Floats) -> Floats:
    """Shorter than 1, so that a sound that is hard to make out can be like nothing much."""
    bounded: Floats = vectors / np.sqrt(1 + np.square(vectors).sum(axis=-1, keepdims=True))
    return bounded
