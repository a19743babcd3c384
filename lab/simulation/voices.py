"""Change a recorded voice, or synthesise one. Clips are (samples,)."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy import fft

from lab.simulation.corpus import Speech, prepare, read
from voicegm.sound import RATE, Samples

FLITE_VOICES = ("kal16", "slt", "rms", "awb")
FLITE_WORDS = ("tiger", "panda", "koala", "zebra", "mine", "i know", "last", "found it")
FLITE_TALK = (
    "could somebody pass the biscuits",
    "we should go to bed soon",
    "whose turn was that anyway",
    "the weather is getting colder",
)

SHOUT_SEMITONES = (2, 4)
SHOUT_TEMPO = (1.05, 1.25)
SHOUT_FORMANTS = (1.0, 1.05)  # a wider mouth raises them a little
SHOUT_BRIGHTNESS_DB = (3, 8)  # at 3 kHz, against 300 Hz

_GRAIN = 512  # samples
_SEARCH = 100  # samples either way: half the period of a low voice
_ENVELOPE_CEPSTRA = 28  # few enough to leave the harmonics out
_TAPER = np.hanning(_GRAIN + 1)[:-1].astype(np.float32)


def flite(text: str, voice: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        speech = read(path)
    last = np.flatnonzero(np.abs(speech) > np.abs(speech).max() / 100)[-1]
    return prepare(speech[:last])


@cache
def synthetic_speech() -> Speech:
    """A corpus of flite's voices, for machines without recordings. All takes are the same."""
    speakers = {
        voice: {word: [flite(word, voice)] * 6 for word in FLITE_WORDS} for voice in FLITE_VOICES
    }
    sentences = [flite(text, voice) for text, voice in zip(FLITE_TALK, FLITE_VOICES, strict=True)]
    return Speech("tune", {"flite": speakers}, sentences, [])


def speed_up(clip: Samples, factor: float) -> Samples:
    """Play it faster, which raises pitch and formants alike, as in a smaller person."""
    return soxr.resample(clip, round(RATE * factor), RATE, quality="QQ")


def shout(clip: Samples, rng: Generator) -> Samples:
    """Higher, faster and brighter. The level is left to the caller."""
    raised = revoice(
        clip, rng.uniform(*SHOUT_SEMITONES), rng.uniform(*SHOUT_TEMPO), rng.uniform(*SHOUT_FORMANTS)
    )
    size = fft.next_fast_len(len(raised) + 256, real=True)
    tilt = np.log10(np.clip(fft.rfftfreq(size, 1 / RATE), 300, 3000) / 300)
    gains = 10 ** (tilt * rng.uniform(*SHOUT_BRIGHTNESS_DB) / 20)
    return prepare(fft.irfft(fft.rfft(raised, size) * gains, size)[: len(raised)])


def revoice(clip: Samples, semitones: ArrayLike, tempo: ArrayLike, formants: float = 1) -> Samples:
    """Change pitch, tempo and formants apart. A list of values is a contour along the clip."""
    fine = soxr.resample(clip, RATE, 4 * RATE, quality="LQ")
    along = np.linspace(0, 1, len(clip))
    ratios = 2 ** (_contour(semitones, along) / 12)
    clock = np.cumsum(1 / ratios)  # where each sample lands once the pitch has been changed
    source = np.interp(np.arange(clock[-1]), clock, np.arange(len(clip)))
    pitched = np.interp(4 * source, np.arange(len(fine)), fine).astype(np.float32)
    wanted = np.cumsum(1 / _contour(tempo, along))  # and where it should land in the end
    beats = np.arange(0, wanted[-1], _GRAIN // 2)
    grains = _continuous_grains(pitched, np.interp(beats, wanted, clock).astype(int))
    grains = _move_formants(grains * _TAPER, np.interp(beats, wanted, ratios) / formants)
    halves = grains.reshape(len(grains), 2, -1)
    return prepare((halves[:-1, 1] + halves[1:, 0]).ravel())


def _contour(values: ArrayLike, along: Samples) -> Samples:
    points = np.atleast_1d(values)
    return np.interp(along, np.linspace(0, 1, len(points)), points)


def _continuous_grains(clip: Samples, centres: np.ndarray) -> Samples:
    """(grains, _GRAIN), each moved a little so that it continues the last one's wave (WSOLA)."""
    padded = np.pad(clip, (_GRAIN // 2 + _SEARCH, 2 * _GRAIN))
    starts = [centres[0] + _SEARCH]
    for centre in centres[1:]:
        natural = padded[starts[-1] + _GRAIN // 2 :][:_GRAIN]
        fit = np.correlate(padded[centre : centre + _GRAIN + 2 * _SEARCH], natural * _TAPER)
        starts.append(centre + int(fit.argmax()))
    return sliding_window_view(padded, _GRAIN)[starts]


def _move_formants(grains: Samples, ratios: Samples) -> Samples:
    """Divide the frequencies of each grain's spectral envelope by its ratio."""
    spectra = fft.rfft(grains)
    sizes = np.abs(spectra)
    cepstra = fft.irfft(np.log(sizes + 0.003 * sizes.max(axis=1, keepdims=True) + 1e-9))
    cepstra[:, _ENVELOPE_CEPSTRA : 1 - _ENVELOPE_CEPSTRA] = 0
    envelopes = fft.rfft(cepstra).real
    bins = np.arange(envelopes.shape[1])
    moved = [np.interp(bins * r, bins, old) for r, old in zip(ratios, envelopes, strict=True)]
    return fft.irfft(spectra * np.exp(np.clip(moved - envelopes, -2.5, 2.5))).astype(np.float32)
