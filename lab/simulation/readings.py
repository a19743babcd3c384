"""Recordings whose words are known, split by speaker, for the recogniser."""

import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lab.simulation import corpus
from lab.simulation.corpus import Split, faded, frame_powers, prepare, read, recordings
from voicegm.sound import Samples, to_samples

# No clip that holds one of these is trained on, in any voice, real or synthetic.
HELD_OUT_WORDS = ("marvin", "sheila", "jarvis", "signal", "process", "wow", "visual")
OLDEST_CHILD = 9
_ENGLISH_WORDS = ("speech", "speaker", "signal", "process", "print", "open", "close", "project")
_KEPT_SILENCE = to_samples(0.12)


@dataclass(frozen=True, eq=False)
class Said:
    clip: Samples
    text: str
    speaker: str
    age: int | None = None


@cache
def load_sentences(folder: Path, split: Split) -> list[Said]:
    """Learners' sentences. Of every eight speakers, by age, one is for tuning and one to report."""
    rows = [
        (folder / part / row["file"], row["text"], row["file"].rpartition("-")[0], int(row["age"]))
        for part in ("talk", "more-talk")
        for row in corpus.table(folder / part)
    ]
    speakers = [name for _, name in sorted({(age, name) for _, _, name, age in rows})]
    splits = {name: {2: "tune", 6: "report"}.get(n % 8, "train") for n, name in enumerate(speakers)}
    return [
        Said(_tight(read(path)), text, name, age)
        for path, text, name, age in rows
        if splits[name] == split
    ]


@cache
def load_single_words(folder: Path, split: Split) -> list[Said]:
    """Nobody of `commands/` is trained on: its thirty words are the fairer test."""
    tested = {_speaker(path) for path in recordings(folder / "commands", "*/*")}

    def split_of(speaker: str) -> Split:
        lot = zlib.crc32(speaker.encode())
        if speaker in tested:
            return ("tune", "report")[lot % 2]
        return {0: "tune", 1: "report"}.get(lot % 10, "train")

    paths = [*recordings(folder / "commands", "*/*"), *recordings(folder / "keywords", "*/*")]
    return [
        Said(corpus.trim(read(path)), path.parent.name, _speaker(path))
        for path in paths
        if split_of(_speaker(path)) == split
    ]


@cache
def load_longer_words(folder: Path, split: Split) -> list[Said]:
    speakers = corpus.load_words(folder, split).get("en", {})
    return [
        Said(clip, word, speaker)
        for speaker, words in speakers.items()
        for word in _ENGLISH_WORDS
        for clip in words.get(word, [])
    ]


@cache
def load_acted(folder: Path, split: Split) -> list[Said]:
    texts = {Path(row["file"]).name[:3]: row["text"] for row in corpus.table(folder / "excited")}
    return [
        Said(reading.clip, texts[sentence], actor)
        for actor, sentences in corpus.load_actors(folder, split).items()
        for sentence, readings in sentences.items()
        for reading in readings
    ]


@cache
def load_wake_words(folder: Path, split: Split) -> list[Said]:
    """Their speakers are not marked, so only the held-out word is kept for tuning and reporting."""
    paths = recordings(folder / "wake-words", "*/*")
    return [
        Said(prepare(read(path)), path.parent.name, path.stem)
        for n, path in enumerate(paths)
        if split == (("tune", "report")[n % 2] if path.parent.name in HELD_OUT_WORDS else "train")
    ]


def _speaker(path: Path) -> str:
    return path.stem.rpartition("-")[0]


def _tight(clip: Samples) -> Samples:
    """Without the long silence at either end."""
    powers = np.convolve(frame_powers(clip), np.ones(10), "same")
    least = max(powers.max() / 1000, min(4 * np.percentile(powers, 10), powers.max() / 100))
    first, last = np.flatnonzero(powers >= least)[[0, -1]] * to_samples(0.005)
    kept = faded(clip[max(first - _KEPT_SILENCE, 0) : last + _KEPT_SILENCE])
    return kept * np.float32(corpus.SPEECH_RMS / corpus.speech_level(kept))
