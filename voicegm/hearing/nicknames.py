"""Makes what it can of a nickname that a player has just invented aloud."""

from collections.abc import Mapping, Sequence

import jellyfish
import numpy as np

from voicegm.hearing.echo.spectra import BANDS, Floats, analyse, in_bands, smoothed, squared
from voicegm.hearing.recognisers import Recogniser
from voicegm.hearing.recognisers.audio import to_pcm
from voicegm.sound import Samples

_CEPSTRA = 8  # few, as the finer ones say more of the speaker than of the word
_RANGE = 10 ** (-35 / 10)  # of the loudest band: anything fainter is the room
_WORD_RANGE = 10 ** (-20 / 10)  # of the loudest frame: where a word starts and ends
_PAD = 2  # frames kept beyond those
_MEAN_OUT = 0.8  # of the mean spectrum, which is mostly the voice and partly the word
_STRAY = 0.3  # what it costs to hold one word still while the other goes on
_SAME_SHAPE = 0.33  # a distance that about one pair of different words in a hundred is within
_NEAR_SHAPE = 0.43  # and one that most pairs of the same word are within
_SAME_SPELLING = 0.75  # Jaro-Winkler similarity
_FEW_WORDS = 2  # in a nickname that is guessed from the whole vocabulary


def guess_spelling(
    samples: Samples, recogniser: Recogniser | None, likely: Sequence[str]
) -> str | None:
    """One of the `likely` names, or else words of the recogniser's. None without a good guess."""
    if recogniser is None:
        return None
    guess = recogniser.hear(samples, likely)
    if guess is not None and guess.sure:
        return guess.words
    words = recogniser.transcribe(samples)
    if not 0 < len(words.split()) <= _FEW_WORDS or not words.replace(" ", "").isalpha():
        return None if guess is None else guess.words
    if guess is not None and jellyfish.jaro_winkler_similarity(guess.words, words) > _SAME_SPELLING:
        return guess.words  # "tiger" is a likelier name than "tigers"
    final = recogniser.hear(samples, [words] if guess is None else [words, guess.words])
    return final.words if final is not None and (final.sure or final.words != words) else None


def sounds_like(
    samples: Samples, others: Mapping[str, Samples | None], recogniser: Recogniser | None
) -> str | None:
    """The key of the name or command that this recording could be taken for.

    A value is another speaker's recording of its key, or None. Without a recogniser, only those
    with a recording can be compared.
    """
    shape = _shape(samples)
    if shape is None:
        return None
    shapes = {key: _shape(other) for key, other in others.items() if other is not None}
    distances = {
        key: _warped_distance(shape, other) for key, other in shapes.items() if other is not None
    }
    if recogniser is not None:
        keys = {" ".join(key.lower().split()): key for key in others}
        guess = recogniser.hear(samples, list(keys))
        # A name taught from a recording fits too much, so the recording must agree.
        if guess is not None and guess.sure and distances.get(keys[guess.words], 0) < _NEAR_SHAPE:
            return keys[guess.words]
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest if nearest is not None and distances[nearest] < _SAME_SHAPE else None


def _shape(samples: Samples) -> Floats | None:
    """How the spectrum moves through a word, as unit vectors (frames, 2 * _CEPSTRA)."""
    sound = np.frombuffer(to_pcm(samples)[0], "<i2").astype(np.float32)
    if not len(sound):
        return None
    power = in_bands(squared(analyse(np.diff(sound))))
    power = np.maximum(power - 2 * np.quantile(power, 0.3, axis=0), 0)  # the room's noise
    loudness = smoothed(power.sum(axis=1), 3)
    word = np.flatnonzero(loudness >= _WORD_RANGE * loudness.max())
    power = power[max(word[0] - _PAD, 0) : word[-1] + 1 + _PAD]
    levels = np.log(power + _RANGE * power.max() + 1)
    levels -= _MEAN_OUT * levels.mean(axis=0) + (1 - _MEAN_OUT) * levels.mean()
    waves = np.cos(np.pi * np.outer(np.arange(BANDS) + 0.5, np.arange(_CEPSTRA)) / BANDS)
    cepstra = levels @ waves
    cepstra[:, 0] /= 2  # or loudness would outweigh all else
    padded = np.pad(cepstra, [(2, 2), (0, 0)], mode="edge")
    both = np.column_stack([cepstra, padded[4:] - padded[:-4]])
    shape: Floats = both / (np.linalg.norm(both, axis=1, keepdims=True) + 1e-6)
    return shape


def _warped_distance(one: Floats, other: Floats) -> float:
    """The mean cosine distance along the best alignment."""
    total = np.append(0, np.full(len(other), np.inf))
    for costs in 1 - one @ other.T:
        entered = np.minimum(total[:-1] + 2 * costs, total[1:] + costs + _STRAY)
        along = np.cumsum(costs + _STRAY)  # steps along a row, all at once
        total = np.append(np.inf, along + np.minimum.accumulate(entered - along))
    return float(total[-1]) / (len(one) + len(other))
