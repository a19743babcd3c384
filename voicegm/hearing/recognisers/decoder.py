"""The PocketSphinx library, as a scorer of word graphs."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voicegm.hearing.recognisers.graph import FINAL, START, word_graph
from voicegm.hearing.recognisers.protocol import RecogniserError

Phones = tuple[str, ...]

FRAMES_A_SECOND = 100
_NATS = 1024  # the library keeps its scores shifted down by ten bits
_PLAIN_WORD = re.compile(r"[a-z'][a-z'.-]*")  # keeps out "<s>", "a(2)" and what C cannot take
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
            self._decoder = pocketsphinx.Decoder(**_SETTINGS)
            phone_model = pocketsphinx.get_model_path("en-us/en-us-phone.lm.bin")
            self._decoder.config["lw"], weight = 2.0, self._decoder.config["lw"]
            self._decoder.add_allphone_file("phones", phone_model)
            self._decoder.config["lw"] = weight
        except (ImportError, OSError, RuntimeError) as error:
            raise RecogniserError("no_library", "pocketsphinx") from error
        self._invented: dict[Phones, str] = {}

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

    def set_grammar(self, name: str, phrases: Iterable[Sequence[str]]) -> None:
        arcs = [(arc.source, arc.target, 1.0, arc.word) for arc in word_graph(phrases)]
        self._decoder.activate_search("phones")  # the search in use must not be replaced
        self._decoder.add_fsg(name, self._decoder.create_fsg(name, START, FINAL, arcs))

    def decode(self, pcm: bytes, search: str) -> Decoded | None:
        """`search` is a grammar's name, or "phones" for any sounds in any order."""
        self._decoder.activate_search(search)
        _run(self._decoder, pcm)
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
        _run(decoder, pcm)
        best = decoder.hyp()
        return "" if best is None else str(best.hypstr)


def _run(decoder, pcm: bytes) -> None:  # type: ignore[no-untyped-def]
    decoder.reinit_feat()  # or what it heard before would change the result
    decoder.start_utt()
    decoder.process_raw(pcm, full_utt=True)
    decoder.end_utt()


def _is_filler(token: str) -> bool:
    return token == "SIL" or token[0] in "<[+("
