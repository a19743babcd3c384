"""Where a test player's words come from."""

import subprocess
from functools import cache
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lab.simulation.corpus import speech_folder
from voicegm.devices.audio_files import read_audio
from voicegm.sound import to_samples

FLITE_VOICES = ("slt", "rms", "awb", "kal16")
SPEAKERS = ("en03", "en12", "en21")  # tuning speakers: they test the plumbing, and give no figure
PEAK = 0.3
LEAD_IN = 0.02  # seconds before a clip's first sound, as in the real recordings


@cache
def flite(words, voice="slt", stretch=1.0):
    with TemporaryDirectory() as folder:
        file = Path(folder) / "words.wav"
        options = ["-voice", voice, "--setf", f"duration_stretch={stretch}"]
        subprocess.run(["flite", *options, "-t", words, "-o", file], check=True)
        sound = read_audio(file, 30)[:, 0]
    loud = np.flatnonzero(np.abs(sound) > 0.03 * np.abs(sound).max())
    sound = np.pad(sound, to_samples(LEAD_IN))[loud[0] : loud[-1] + to_samples(0.1)]
    return sound * np.float32(PEAK / np.abs(sound).max())


class SyntheticMouth:
    """Never says a word quite the same way twice running."""

    def __init__(self, voice):
        self._voice = voice
        self._stretches = cycle((1.0, 1.08, 0.94, 1.04, 0.97))

    def __call__(self, words):
        return flite(words, self._voice, next(self._stretches))


class RealMouth:
    """A real speaker's takes, in turn. Words that they never recorded are spoken by flite."""

    def __init__(self, folder, stand_in):
        self._folder = folder
        self._stand_in = SyntheticMouth(stand_in)
        self._takes = {}

    def __call__(self, words):
        if words not in self._takes:
            files = sorted(self._folder.glob(f"{words}-*.flac"))
            # The first takes are for the roll call, and are never heard in a race.
            self._takes[words] = files and _then_cycling(files, kept_apart=3)
        if not self._takes[words]:
            return self._stand_in(words)
        sound = read_audio(next(self._takes[words]), 30)[:, 0]
        return sound * np.float32(PEAK / np.abs(sound).max())


def _then_cycling(files, kept_apart):
    yield from files[:kept_apart]
    yield from cycle(files[kept_apart:])


def mix(*sounds):
    """(seconds, samples) pairs, as one sound."""
    length = max(to_samples(delay) + len(sound) for delay, sound in sounds)
    mixed = np.zeros(length, np.float32)
    for delay, sound in sounds:
        mixed[to_samples(delay) :][: len(sound)] += sound
    return mixed


def knock():
    time = np.arange(to_samples(0.12))
    thud = np.sin(time * 0.07) + 0.4 * np.random.default_rng(0).standard_normal(len(time))
    return (PEAK * thud * np.exp(-time / 250)).astype(np.float32)


def people():
    """Real speakers, whose words serve as nicknames, where there are recordings."""
    if (speech := speech_folder()) is None:
        return list(map(SyntheticMouth, FLITE_VOICES[:3])), ("tiger", "panda", "koala")
    folders = (speech / "words" / "en" / speaker for speaker in SPEAKERS)
    return list(map(RealMouth, folders, FLITE_VOICES)), ("signal", "project", "beijing")
