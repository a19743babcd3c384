"""Synthesise a voice, or change its size. Clips are (samples,)."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soxr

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
    return Speech("tune", {"flite": speakers}, sentences)


def speed_up(clip: Samples, factor: float) -> Samples:
    """Play it faster, which raises pitch and formants alike, as in a smaller person."""
    return soxr.resample(clip, round(RATE * factor), RATE, quality="QQ")
