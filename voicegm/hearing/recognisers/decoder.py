"""The PocketSphinx library, as a scorer of word graphs."""

import math
import re
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import dataclass
from typing import Any

import numpy as np

from voicegm.hearing.recognisers.graph import FINAL, START
from voicegm.hearing.recognisers.protocol import RecogniserError
from voicegm.sound import to_seconds
from voicegm.table.wording import Arc

Phones = tuple[str, ...]

FRAMES_A_SECOND = 100
_PHONE_WEIGHT = 2.0  # of the model of which sounds follow which: low, as nicknames obey none
_NATS = 1024  # the library keeps its scores shifted down by ten bits
_PLAIN_WORD = re.compile(r"[a-z'][a-z'.-]*")  # keeps out "<s>", "a(2)" and what C cannot take
# The model expects the mean of the cepstra to be taken out. One word's own mean is mostly the word,
# so it is drawn towards this one: the mean of the benchmark's tuning words in the standard room.
_USUAL_MEAN = np.array([56.1, -3.7, -4.6, -1.4, -4.9, -2.8, -4.3, -0.6, 0.5, 0.6, 0.8, -0.7, 1.3])
_USUAL_WEIGHT = 1.5  # seconds of sound that it counts for
_SETTINGS = {
    "lm": None,
    "loglevel": "FATAL",
    "bestpath": False,  # with wide beams, this makes a choice between few words much better
    "beam": 1e-80,
    "pbeam": 1e-80,
    "wbeam": 1e-60,
    "compallsen": True,  # or scores from two searches could not be compared
}


@dataclass(frozen=True)
class Decoded:
    """The best path of a search, without its silences."""

    tokens: tuple[str, ...]
    starts: tuple[int, ...]  # frames
    frames: int  # that the tokens last
    score: float  # log-likelihood of the whole utterance, in nats


class Decoder:
    def __init__(self) -> None:
        try:
            import pocketsphinx

            self._library = pocketsphinx
            # On Windows it can open only a path that is all ASCII, as a user's folder may not be.
            with chdir(pocketsphinx.get_model_path("en-us")):
                self._load()
        except (ImportError, OSError, RuntimeError) as error:
            raise RecogniserError("no_library", "pocketsphinx") from error
        self._invented: dict[Phones, str] = {}
        self._measured = (b"", "")  # the last sound, and its mean

    def _load(self) -> None:
        decoder = self._library.Decoder
        self._decoder = decoder(hmm="en-us", dict="cmudict-en-us.dict", **_SETTINGS)
        # The library measures no sound without a search, so this one has the cheapest.
        self._meter = decoder(hmm="en-us", lm=None, dict=None, loglevel="FATAL", ds=10)
        self._meter.add_word("a", "AH")
        self._meter.set_align_text("a")
        self._decoder.config["lw"], weight = _PHONE_WEIGHT, self._decoder.config["lw"]
        self._decoder.add_allphone_file("phones", "en-us-phone.lm.bin")
        self._decoder.config["lw"] = weight

    def look_up(self, word: str) -> Phones:
        """The dictionary's first pronunciation. Empty if it has none."""
        phones = self._decoder.lookup_word(word) if _PLAIN_WORD.fullmatch(word) else None
        return tuple(phones.split()) if phones else ()

    def token_for(self, phones: Phones) -> str:
        """A new word with this sound, under a name that no text can clash with."""
        if phones not in self._invented:
            self._invented[phones] = f"#{len(self._invented)}"
            self._decoder.add_word(self._invented[phones], " ".join(phones), update=False)
        return self._invented[phones]

    def set_grammar(self, name: str, graph: Iterable[Arc]) -> None:
        arcs = [(arc.source, arc.target, 1.0, arc.word) for arc in graph]
        self._decoder.activate_search("phones")  # the search in use must not be replaced
        self._decoder.add_fsg(name, self._decoder.create_fsg(name, START, FINAL, arcs))

    def decode(self, pcm: bytes, search: str) -> Decoded | None:
        """`search` is a grammar's name, or "phones" for any sounds in any order."""
        mean = self._mean_of(pcm)
        self._decoder.activate_search(search)
        _run(self._decoder, pcm, mean)
        best = self._decoder.hyp()
        if best is None or not best.hypstr or best.score <= 0:
            return None
        spoken = [part for part in self._decoder.seg() if not _is_filler(part.word)]
        return Decoded(
            tokens=tuple(part.word.partition("(")[0] for part in spoken),
            starts=tuple(part.start_frame for part in spoken),
            frames=sum(part.end_frame + 1 - part.start_frame for part in spoken),
            score=math.log(best.score) * _NATS,
        )

    def dictate(self, pcm: bytes) -> str:
        """The large language model is loaded for the moment only, as few games need it."""
        decoder = self._library.Decoder(loglevel="FATAL", fwdflat=False, maxhmmpf=5000)
        _run(decoder, pcm, self._mean_of(pcm))
        best = decoder.hyp()
        return "" if best is None else str(best.hypstr)

    def _mean_of(self, pcm: bytes) -> str:
        if self._measured[0] != pcm:
            _run(self._meter, pcm, None)
            own = np.array(self._meter.get_cmn().split(","), float)
            seconds = to_seconds(len(pcm) // 2)
            mean = (seconds * own + _USUAL_WEIGHT * _USUAL_MEAN) / (seconds + _USUAL_WEIGHT)
            self._measured = (pcm, ",".join(f"{value:.2f}" for value in mean))
        return self._measured[1]


def _run(decoder: Any, pcm: bytes, mean: str | None) -> None:
    """With no `mean`, the decoder measures the sound's own."""
    decoder.config["cmn"] = "live" if mean else "batch"
    decoder.reinit_feat()  # or what it heard before would change the result
    if mean:
        decoder.set_cmn(mean)
    decoder.start_utt()
    decoder.process_raw(pcm, full_utt=True)
    decoder.end_utt()


def _is_filler(token: str) -> bool:
    return token == "SIL" or token[0] in "<[+("
