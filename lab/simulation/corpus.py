"""Recorded speech, and which speakers may be used for what.

A corpus is a folder with `words/<language>/<speaker>/<word>-<take>.flac` (or `.wav`). Sentences in
`talk/` and recordings in `noise/` are optional.
"""

import os
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
import soxr

from voicegm.sound import RATE, Samples, to_samples

Split = Literal["train", "tune", "report"]
Words = dict[str, list[Samples]]  # one speaker's clips of each word

# The network learns from TRAIN and the confidence from TUNE. Everyone else is only reported on.
TRAIN = frozenset(
    {"en01", "en06", "en10", "en15", "en19", "en24", "en28", "en33", "ar00", "ar01"}
    | {"ar04", "ar06", "ar09", "ar12", "ar15", "ar16", "ar19", "ar22", "ar25", "ar28"}
)
TUNE = frozenset({"en04", "en13", "en22", "en30", "ar03", "ar10", "ar18", "ar24"})
UNHEARD_WORDS = ("open", "process", "shanghai", "signal")  # kept from the network, in any voice

LEAD_IN = 0.02  # seconds of every clip that come before its first sound
FIRST_SOUND_DB = 30  # the first 5 ms frame this near the loudest one is the onset
SPEECH_RMS = 0.03  # every clip is brought to this level, which leaves room for a shout
_FRAME = to_samples(0.005)
_SUFFIXES = {".flac", ".ogg", ".wav"}


@dataclass(frozen=True)
class Speech:
    """What one split of a corpus holds."""

    split: Split
    languages: dict[str, dict[str, Words]]
    sentences: list[Samples]
    noises: list[Samples]

    @classmethod
    def load(cls, folder: Path, split: Split) -> "Speech":
        sentences = [sentence for own in load_talk(folder, split).values() for sentence in own]
        return cls(split, load_words(folder, split), sentences, load_noises(folder, split))


def speech_folder() -> Path | None:
    """The corpus that the environment names, if any."""
    named = os.environ.get("VOICEGM_SPEECH")
    return Path(named) if named else None


def read(path: Path) -> Samples:
    """A file as (samples,) at the project's rate."""
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    mono = samples.mean(axis=1)
    return mono if rate == RATE else soxr.resample(mono, rate, RATE)


def frame_powers(clip: Samples) -> Samples:
    """The mean power of each 5 ms of a (samples,) clip."""
    return np.square(clip[: len(clip) // _FRAME * _FRAME]).reshape(-1, _FRAME).mean(axis=1)


def speech_level(clip: Samples) -> float:
    """The RMS of a (samples,) clip while it sounds."""
    powers = frame_powers(clip)
    return float(np.sqrt(powers[powers >= powers.max() * 10 ** (-FIRST_SOUND_DB / 10)].mean()))


def prepare(clip: Samples) -> Samples:
    """Put a (samples,) clip's first sound at `LEAD_IN`, and its level at `SPEECH_RMS`."""
    powers = frame_powers(clip)
    first = int(np.argmax(powers >= powers.max() * 10 ** (-FIRST_SOUND_DB / 10))) * _FRAME
    padded = np.pad(clip, (to_samples(LEAD_IN), 0))
    return (padded[first:] * (SPEECH_RMS / speech_level(clip))).astype(np.float32)


def split_of(speaker: str) -> Split:
    return "train" if speaker in TRAIN else "tune" if speaker in TUNE else "report"


@cache
def load_words(folder: Path, split: Split) -> dict[str, dict[str, Words]]:
    """Prepared clips by language, speaker and word."""
    languages: dict[str, dict[str, Words]] = defaultdict(dict)
    for path in _recordings(folder / "words", "*/*/*"):
        language, speaker = path.parts[-3:-1]
        if split_of(speaker) == split:
            words = languages[language].setdefault(speaker, {})
            words.setdefault(path.stem.rpartition("-")[0], []).append(prepare(read(path)))
    return dict(languages)


@cache
def load_talk(folder: Path, split: Split) -> dict[str, list[Samples]]:
    """Sentences by speaker. Of every ten speakers, one is for tuning and one for reporting."""
    paths = defaultdict(list)
    for path in _recordings(folder / "talk", "*"):
        paths[path.stem.rpartition("-")[0]].append(path)
    return {
        speaker: [prepare(read(path)) for path in paths[speaker]]
        for index, speaker in enumerate(paths)
        if {3: "tune", 7: "report"}.get(index % 10, "train") == split
    }


@cache
def load_noises(folder: Path, split: Split) -> list[Samples]:
    """Recorded noises. The last 40% of each is kept for reporting."""
    noises = [read(path) for path in _recordings(folder / "noise", "*")]
    parts = [np.split(noise, [len(noise) * 6 // 10]) for noise in noises]
    return [late if split == "report" else early for early, late in parts]


def _recordings(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.suffix in _SUFFIXES)
