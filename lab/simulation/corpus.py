"""Recorded speech, and which speakers may be used for what.

A corpus is a folder with `words/<language>/<speaker>/<word>-<take>.flac` (or `.wav`). All else that
`docs/judge.md` lists is optional. The networks learn from `train`, the weigher and every threshold
from `tune`, and `report` is only reported on.
"""

import csv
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

# Of `words/`. Anyone else is reported on, so a corpus of one's own is too.
TRAIN = frozenset(
    {"en01", "en06", "en10", "en15", "en19", "en24", "en28", "en33", "ar00", "ar01"}
    | {"ar04", "ar06", "ar09", "ar12", "ar15", "ar16", "ar19", "ar22", "ar25", "ar28"}
)
TUNE = frozenset(
    {"en03", "en07", "en09", "en12", "en16", "en18", "en21", "en25", "en27", "en31"}
    | {"ar07", "ar13", "ar21", "ar27"}
)
UNHEARD_WORDS = ("open", "process", "shanghai", "signal")  # kept from the networks, in any voice
MANY_KEYWORDS = 30  # clips: only a speaker with so many can sit at a table of the benchmark

LEAD_IN = 0.02  # seconds of every clip that come before its first sound
FIRST_SOUND_DB = 30  # the first 5 ms frame this near the loudest one is the onset
SPEECH_RMS = 0.03  # every clip is brought to this level, which leaves room for a shout
_FRAME = to_samples(0.005)
_FADE = to_samples(0.015)
_OVER_HISS_DB = 10  # what stands this far above a clip's own noise is speech
_CLOSURE_FRAMES = 16  # 80 ms of silence inside a word, as between the "s" and the "t" of "stop"
_SUFFIXES = {".flac", ".ogg", ".wav"}


@dataclass(frozen=True, eq=False)
class Reading:
    """One actor's sentence or word, in one mood."""

    clip: Samples
    mood: str
    effort_db: float  # how much louder it was recorded than that actor's calm readings
    is_shout: bool  # in the loudest third of the angry readings


Actor = dict[str, list[Reading]]  # by sentence, or by word


@dataclass(frozen=True)
class Talker:
    age: int
    sentences: list[Samples]


@dataclass(frozen=True)
class Speech:
    """What one split of a corpus holds."""

    split: Split
    languages: dict[str, dict[str, Words]]
    sentences: list[Samples]
    folder: Path | None = None  # where its actors, noises and measured rooms are

    @classmethod
    def load(cls, folder: Path, split: Split) -> "Speech":
        sentences = [clip for own in load_talkers(folder, split) for clip in own.sentences]
        languages = dict(load_words(folder, split))
        if keywords := load_keywords(folder, split):
            languages["keywords"] = keywords
        return cls(split, languages, sentences, folder)


def speech_folder() -> Path | None:
    """The corpus that the environment names, if any."""
    named = os.environ.get("VOICEGM_SPEECH")
    return Path(named) if named else None


def read(path: Path) -> Samples:
    """A file as (samples,) at the project's rate."""
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    mono = samples.mean(axis=1)
    return mono if rate == RATE else soxr.resample(mono, rate, RATE)


def recordings(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.suffix in _SUFFIXES)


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


def faded(clip: Samples) -> Samples:
    """Without a click at either end."""
    steps = np.arange(len(clip), dtype=np.float32)
    return clip * np.minimum(np.minimum(steps, steps[::-1]) / _FADE, 1)


def trim(clip: Samples) -> Samples:
    """`prepare`, for a word that has the hiss and clicks of its own recording round it."""
    powers = np.convolve(frame_powers(np.diff(clip) + 0.3 * clip[1:]), np.ones(3), "same")
    hiss = np.percentile(powers, 15) * 10 ** (_OVER_HISS_DB / 10)
    least = np.clip(hiss, powers.max() * 10 ** (-FIRST_SOUND_DB / 10), powers.max() / 30)
    sounding = np.flatnonzero(powers >= least)
    stretches = np.split(sounding, np.flatnonzero(np.diff(sounding) > _CLOSURE_FRAMES) + 1)
    word = max(stretches, key=lambda frames: powers[frames].sum())
    start = max(word[0] * _FRAME - _FADE, 0)
    return prepare(faded(clip[start : (word[-1] + _CLOSURE_FRAMES) * _FRAME]))


def pieces_of(sentence: Samples) -> list[Samples]:
    """Up to four word-long pieces, each starting where the sound rises."""
    level = np.log10(np.convolve(frame_powers(sentence), np.ones(4), "same") + 1e-9)
    rise = (level[16:] - level[:-16]) * (level[16:] > level.max() - 1.2)
    pieces = []
    while rise.max() > 0.8 and len(pieces) < 4:
        start = int(rise.argmax())
        rise[max(start - 90, 0) : start + 90] = 0
        seconds = 0.45 + 0.1 * len(pieces)
        pieces.append(prepare(faded(sentence[to_samples(start * 0.005) :][: to_samples(seconds)])))
    return pieces


def split_of(speaker: str) -> Split:
    return "train" if speaker in TRAIN else "tune" if speaker in TUNE else "report"


@cache
def load_words(folder: Path, split: Split) -> dict[str, dict[str, Words]]:
    """Prepared clips by language, speaker and word."""
    languages: dict[str, dict[str, Words]] = defaultdict(dict)
    for path in recordings(folder / "words", "*/*/*"):
        language, speaker = path.parts[-3:-1]
        if split_of(speaker) == split:
            words = languages[language].setdefault(speaker, {})
            words.setdefault(path.stem.rpartition("-")[0], []).append(prepare(read(path)))
    return dict(languages)


@cache
def load_keywords(folder: Path, split: Split) -> dict[str, Words]:
    """Clips by speaker and word. The speakers with many clips are dealt out to the splits."""
    paths = defaultdict(list)
    for path in recordings(folder / "keywords", "*/*"):
        paths[path.stem.rpartition("-")[0]].append(path)
    many = sorted(speaker for speaker, own in paths.items() if len(own) >= MANY_KEYWORDS)
    splits = {name: ("report", "tune", "train")[n % 3] for n, name in enumerate(many)}
    speakers: dict[str, Words] = {}
    for speaker in sorted(name for name in paths if splits.get(name, "train") == split):
        for path in paths[speaker]:
            words = speakers.setdefault(speaker, {})
            words.setdefault(path.parent.name, []).append(trim(read(path)))
    return speakers


@cache
def load_actors(folder: Path, split: Split) -> dict[str, Actor]:
    """Of every seven actors, one is for tuning and one for reporting."""
    rows = table(folder / "excited")
    calm = defaultdict(list)
    for row in rows:
        row["actor"], _, name = row["file"].partition("/")
        row["sentence"], row["mood"], *_ = Path(name).stem.split("-")
        calm[row["actor"]] += [float(row["recorded_db"])] * (row["mood"] == "calm")
    efforts = [float(row["recorded_db"]) - np.mean(calm[row["actor"]]) for row in rows]
    angry = sorted(e for e, row in zip(efforts, rows, strict=True) if row["mood"] == "angry")
    names = [n for i, n in enumerate(calm) if {2: "tune", 5: "report"}.get(i % 7, "train") == split]
    actors: dict[str, Actor] = {name: {} for name in names}
    for row, effort in zip(rows, efforts, strict=True):
        if row["actor"] in actors:
            clip = prepare(faded(read(folder / "excited" / row["file"])))
            is_shout = row["mood"] == "angry" and effort >= angry[len(angry) * 2 // 3]
            reading = Reading(clip, row["mood"], effort, is_shout)
            actors[row["actor"]].setdefault(row["sentence"], []).append(reading)
    return actors


@cache
def load_talk(folder: Path, split: Split) -> dict[str, list[Samples]]:
    """`talk/` by speaker. Of every ten speakers, one is for tuning and one for reporting."""
    paths = defaultdict(list)
    for path in recordings(folder / "talk", "*"):
        paths[path.stem.rpartition("-")[0]].append(path)
    return {
        speaker: [prepare(read(path)) for path in paths[speaker]]
        for index, speaker in enumerate(paths)
        if {3: "tune", 7: "report"}.get(index % 10, "train") == split
    }


@cache
def load_talkers(folder: Path, split: Split) -> list[Talker]:
    """The judge reports on a quarter of `more-talk/`, and leaves `talk/`'s to the recogniser."""
    ages, paths = {}, defaultdict(list)
    for part in ("talk", "more-talk"):
        for row in table(folder / part):
            speaker = row["file"].rpartition("-")[0]
            ages[speaker] = int(row["age"])
            if part == "more-talk":
                paths[speaker].append(folder / part / row["file"])
    sentences = {} if split == "report" else dict(load_talk(folder, split))
    for index, speaker in enumerate(paths):
        if {1: "report", 5: "report", 3: "tune"}.get(index % 8, "train") == split:
            sentences[speaker] = [prepare(read(path)) for path in paths[speaker]]
    return [Talker(ages[speaker], own) for speaker, own in sentences.items()]


def table(folder: Path) -> list[dict[str, str]]:
    if not (path := folder / "sentences.tsv").exists():
        return []
    with path.open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))
