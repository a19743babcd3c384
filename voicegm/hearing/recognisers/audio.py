"""Brings an utterance to the form that Vosk's models expect."""

import numpy as np

from voicegm.hearing.echo.spectra import Floats
from voicegm.sound import Samples, to_samples, to_seconds

_FRAME = to_samples(0.01)
_PEAK = 0.5 * 32767  # any microphone's level becomes the same
_SPEECH_RANGE = 10 ** (-25 / 10)  # of the loudest frame's power
_OVER_NOISE = 3.0  # times the power of the quieter frames
_MARGIN = to_samples(0.25)  # round the speech, so that silence weighs the same in every mean
_HISS = 10 ** (-55 / 20) * _PEAK  # no model has met digital silence
_LONGEST = to_samples(30)  # bounds time and memory: no phrase is near it


def to_pcm(samples: Samples) -> tuple[bytes, float]:
    """16-bit mono of the speech and a margin, and the second in `samples` at which that starts.

    Empty if there is no sound.
    """
    sound: Floats = np.nan_to_num(samples[:_LONGEST].astype(np.float64), posinf=0, neginf=0)
    if len(sound) < _FRAME:
        return b"", 0.0
    if sound.ndim == 2:
        # Adding microphones that stand apart would colour the sound like a comb.
        sound = sound[:, np.argmax(sound.std(axis=0))]
    sound = sound - sound.mean()
    if not sound.any():
        return b"", 0.0
    first, stop = _speech_extent(sound)
    start = first - _MARGIN
    sound = np.pad(sound, _MARGIN, mode="constant")[first : stop + 2 * _MARGIN]
    hiss = np.random.default_rng(0).normal(0, _HISS, len(sound))
    pcm = sound * (_PEAK / np.abs(sound).max()) + hiss
    return pcm.astype("<i2").tobytes(), to_seconds(start)


def _speech_extent(sound: Floats) -> tuple[int, int]:
    """The samples of (samples,) between which it is loud."""
    power = np.square(sound[: len(sound) // _FRAME * _FRAME]).reshape(-1, _FRAME).mean(axis=1)
    noise = min(_OVER_NOISE * np.quantile(power, 0.1), power.max() / 10)
    loud = np.flatnonzero(power >= max(_SPEECH_RANGE * power.max(), noise))
    return int(loud[0]) * _FRAME, (int(loud[-1]) + 1) * _FRAME
