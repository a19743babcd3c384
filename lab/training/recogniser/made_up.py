"""Made-up sentences in synthetic voices. They bring the words that no recording has."""

import pickle
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from lab import ROOT
from lab.simulation.corpus import prepare
from lab.simulation.natural_voices import TRAINING_VOICES, piper
from lab.simulation.readings import HELD_OUT_WORDS, Said
from lab.simulation.says import COLOURS, FACES
from lab.simulation.voices import FLITE_VOICES, flite
from lab.training.recogniser.dictionary import common_words, pronunciations
from voicegm.sound import RATE

BATCHES = 36
BATCH_SENTENCES = 100
COMMONEST = 150  # words
EVERYDAY = (
    "um, uh, er, okay, yeah, nah, yep, nope, please, i'll play, i play, the, one, card, last, "
    "how about, can i, don't, not, hang on, what, my go, what's, joker, draw, pass, left, right, "
    "above, below, i know, mine, domino, undo, score, repeat, help, pause, slower, faster"
)
_SECONDS_A_PHONE = 0.2  # at most. A voice that takes longer has babbled.


def made_up(folder: Path, batch: int) -> list[Said]:
    """Seeded in all but Piper's own noise. A batch is kept in the folder once it is made."""
    file = folder / f"{batch}.pickle"
    if not file.exists():
        rng = np.random.default_rng([10, batch])
        said = (_say(_sentence(rng), rng) for _ in range(BATCH_SENTENCES))
        folder.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".draft")
        draft.write_bytes(pickle.dumps([one for one in said if _is_brisk(one)]))
        draft.replace(file)
    return pickle.loads(file.read_bytes())


def _say(text: str, rng: Generator) -> Said:
    voices: dict[str, Callable[[str], np.ndarray]] = {
        name: partial(piper, voice=name, stretch=rng.uniform(0.85, 1.3)) for name in TRAINING_VOICES
    }
    if rng.random() < 0.35:
        voices = {name: partial(flite, voice=name) for name in FLITE_VOICES}
    name = str(rng.choice(list(voices)))
    return Said(prepare(voices[name](text + rng.choice(list("..!?")))), text.replace(",", ""), name)


def _is_brisk(said: Said) -> bool:
    phones = sum(len(pronunciations()[word][0]) for word in said.text.split())
    return len(said.clip) / RATE < 0.4 + _SECONDS_A_PHONE * phones


def _sentence(rng: Generator) -> str:
    common, own = _vocabulary()
    makers = (
        lambda: common[rng.integers(COMMONEST)],
        lambda: common[int(len(common) * rng.random() ** 1.5)],
        lambda: own[rng.integers(len(own))],
        lambda: rng.choice(EVERYDAY.split(", ")),
        lambda: " ".join(rng.permutation([rng.choice(COLOURS), rng.choice(FACES)])),
    )
    kinds = rng.choice(len(makers), rng.integers(1, 9), p=[0.26, 0.42, 0.15, 0.12, 0.05])
    return " ".join(makers[kind]() + "," * (rng.random() < 0.08) for kind in kinds).rstrip(",")


@cache
def _vocabulary() -> tuple[list[str], list[str]]:
    """Common words, the commonest first, and those of the English pack."""
    pack = " ".join(file.read_text() for file in sorted(ROOT.glob("grammars/en/**/*.toml")))
    own = sorted(set(re.findall(r"[a-z]+(?:'[a-z]+)?", pack.lower())))
    return list(filter(_is_plain, common_words())), list(filter(_is_plain, own))


def _is_plain(word: str) -> bool:
    """Other short tokens are parts of words, or are spelt out by one voice and not by another."""
    short = "a i an as at be by do go he if in is it me my no of on or so to up us we"
    ways = pronunciations().get(word, [])
    is_word = word in short.split() or (len(word) > 2 and bool(re.search("[aeiouy]", word)))
    return is_word and bool(ways) and len(ways[0]) <= len(word) + 1 and word not in HELD_OUT_WORDS
