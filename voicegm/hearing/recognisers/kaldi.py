"""Vosk, with a model from a folder."""

import json
import math
from collections.abc import Hashable, Iterable, Mapping
from contextlib import chdir
from functools import lru_cache
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from voicegm.hearing.recognisers.audio import to_pcm
from voicegm.hearing.recognisers.graph import sample_phrases
from voicegm.hearing.recognisers.protocol import (
    Attempt,
    Guess,
    Phrases,
    RecogniserError,
    meanings_of,
    pause_after,
)
from voicegm.models.checking import is_usable
from voicegm.sound import RATE, Samples, to_seconds
from voicegm.table.wording import Wording

_SILENT = -4  # a log level below even Kaldi's errors
_UNKNOWN = "[unk]"
_ALTERNATIVES = 8
_SURE_MARGIN = 3.0  # of Kaldi's log-likelihood over another meaning: about twenty to one
# Of its log-likelihood, each second. Both are set by hand, as no real speech could calibrate them.
_EVEN_SHORTFALL, _SHORTFALL_SCALE = 10.0, 4.0
_SCRAP_LETTERS = (1, 2, 3)
_NEAR = 75  # of 100: how like a phrase a word order that is in no phrase must be
_SHORTEST_PIECE = 2  # letters, of the known words that an unknown one is split into
_LONGEST_WORD = 40  # letters


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path, spellings: Iterable[tuple[str, str]] = ()) -> None:
        """`spellings` pairs words as they are compared with words as a model may spell them."""
        if not is_usable(folder, "vosk"):  # the library would print which file it missed
            raise RecogniserError("bad_model", str(folder))
        try:
            import vosk
        except (ImportError, OSError, TypeError) as error:
            raise RecogniserError("no_library", "vosk") from error
        vosk.SetLogLevel(_SILENT)
        try:
            with chdir(folder):  # on Windows it can open only a path that is all ASCII
                self._model = vosk.Model(".")  # any other argument makes it go online
        except Exception as error:  # the only kind that it raises
            raise RecogniserError("bad_model", str(folder)) from error
        self._library = vosk
        self._aliases: dict[str, list[str]] = {}  # words of the model that sound like a taught one
        for word, spelt in spellings:
            if self._has(spelt):
                self._aliases.setdefault(word, [spelt])

    def knows(self, word: str) -> bool:
        return bool(self._spoken(word))

    def teach(self, word: str, samples: Samples | None) -> None:
        """A model's words are fixed, so a new one borrows those that sound most like it."""
        parts = word.lower().split()
        heard = [] if samples is None else self.transcribe(samples).split()
        for index, part in enumerate(parts):
            share = heard[len(heard) * index // len(parts) : len(heard) * (index + 1) // len(parts)]
            if not self._has(part):
                self._aliases[part] = share or self._pieces(part[:_LONGEST_WORD])

    def hear(self, samples: Samples, phrases: Phrases) -> Guess | None:
        meanings, (pcm, offset) = meanings_of(phrases), to_pcm(samples)
        return self._chosen(pcm, offset, self._alternatives(pcm, meanings), meanings)

    def follow(self, samples: Samples, wording: Wording, phrases: Phrases = ()) -> Attempt:
        """Vosk learns from phrases only which words follow which, so a sample of them will do."""
        known = {**_sampled(wording), **{phrase: wording.read(phrase) for phrase in phrases}}
        pcm, offset = to_pcm(samples)
        alternatives = self._alternatives(pcm, [*known, *wording.fillers])
        heard = [self._as_written(one["text"], wording) for one in alternatives]
        known |= {text: meanings for text in heard if (meanings := wording.read(text))}
        guess = self._chosen(pcm, offset, alternatives, known)
        if heard[0] and wording.is_unfinished(heard[0]):
            return Attempt(guess, "long")
        return Attempt(guess, pause_after(guess, wording))

    def _alternatives(self, pcm: bytes, phrases: Iterable[str]) -> list[dict[str, Any]]:
        texts = list(self._texts(phrases).values())
        if not pcm or not texts:
            return [{"text": ""}]
        return self._decode(pcm, texts + [_UNKNOWN] * self._has(_UNKNOWN))

    def _meant(self, pcm: bytes, score: float, texts: Iterable[str]) -> float:
        """By how much worse a phrase fits than any run of scraps of the phrases' words.

        Vosk's own confidence is no guide, as a wrong word can have all of it.
        """
        words = {word for text in texts for word in text.split()}
        scraps = {w[at : at + n] for w in words for at in range(len(w)) for n in _SCRAP_LETTERS}
        rival = self._decode(pcm, sorted(filter(self._has, scraps | words)))[0]
        shortfall = (rival.get("confidence", score) - score) / to_seconds(len(pcm) // 2)
        return (1 + math.tanh((_EVEN_SHORTFALL - shortfall) / _SHORTFALL_SCALE)) / 2

    def _texts(self, phrases: Iterable[str]) -> dict[str, str]:
        """Each phrase that can be heard, in the model's words."""
        spoken = {phrase: self._spoken(phrase) for phrase in sorted(phrases)}
        return {phrase: " ".join(words) for phrase, words in spoken.items() if words}

    def _as_written(self, heard: str, wording: Wording) -> str:
        """With taught words in place of those that they borrowed."""
        text = f" {heard.strip()} "
        for word, borrowed in self._aliases.items():
            if borrowed and word in wording.words and not wording.read(text):
                text = text.replace(f" {' '.join(borrowed)} ", f" {word} ")
        return text.strip()

    def _chosen(
        self,
        pcm: bytes,
        offset: float,
        alternatives: list[dict[str, Any]],
        meanings: Mapping[str, Hashable],
    ) -> Guess | None:
        """`offset` is the second of the samples at which `pcm` starts."""
        texts, (best, *others) = self._texts(meanings), alternatives
        found = _nearest(best["text"], texts)
        if not found:
            return None
        rivals = [
            other["confidence"]
            for other in others
            if _differs(_nearest(other["text"], texts), found[0], meanings)
        ]
        sure = (
            texts[found[0]] == best["text"].strip()
            and not _differs(found, found[0], meanings)
            and all(best["confidence"] - rival >= _SURE_MARGIN for rival in rivals)
        )
        timed = [(word["word"], max(offset + word["start"], 0)) for word in best["result"]]
        meant = self._meant(pcm, best["confidence"], texts.values())
        return Guess(found[0], sure, self._starts(found[0], timed), meant)

    def transcribe(self, samples: Samples) -> str:
        pcm, _ = to_pcm(samples)
        text = self._decode(pcm, None)[0]["text"] if pcm else ""
        return " ".join(word for word in text.split() if word != _UNKNOWN)

    def _decode(self, pcm: bytes, grammar: list[str] | None) -> list[dict[str, Any]]:
        """The alternatives, best first.

        A new recogniser each time has heard nothing before, and `SetGrammar` is missing on macOS.
        """
        limit = [] if grammar is None else [json.dumps(grammar, ensure_ascii=False)]
        recogniser = self._library.KaldiRecognizer(self._model, RATE, *limit)
        recogniser.SetWords(True)
        recogniser.SetMaxAlternatives(_ALTERNATIVES)
        recogniser.AcceptWaveform(pcm)  # its own end-pointing is ignored: the ear found the end
        return json.loads(recogniser.FinalResult()).get("alternatives") or [{"text": ""}]

    def _has(self, word: str) -> bool:
        return word.isprintable() and self._model.vosk_model_find_word(word) > 0

    def _spoken(self, phrase: str) -> list[str]:
        """In the model's words. Empty if one is unknown, which Vosk would drop in silence."""
        words = [
            self._aliases.get(word) or ([word] if word[0] not in "<[#!" and self._has(word) else [])
            for word in phrase.split()
        ]
        return [piece for pieces in words for piece in pieces] if all(words) else []

    def _pieces(self, word: str) -> list[str]:
        """The fewest known words that spell this one. Empty if none do."""
        letters = "".join(filter(str.isalpha, word))
        splits: dict[int, list[str]] = {0: []}
        for stop in range(1, len(letters) + 1):
            ways = [
                [*split, letters[start:stop]]
                for start, split in splits.items()
                if stop - start >= _SHORTEST_PIECE and self._has(letters[start:stop])
            ]
            if ways:
                splits[stop] = min(ways, key=len)
        return splits.get(len(letters), [])

    def _starts(self, phrase: str, timed: list[tuple[str, float]]) -> tuple[float, ...]:
        """A word that was not heard as such takes the start of the one before."""
        starts = []
        at, start = 0, timed[0][1]
        for word in phrase.split():
            pieces, ahead = self._spoken(word), [heard for heard, _ in timed[at:]]
            if pieces[0] in ahead:
                at += ahead.index(pieces[0])
                start, at = timed[at][1], at + len(pieces)
            starts.append(start)
        return tuple(starts)


@lru_cache(4)
def _sampled(wording: Wording) -> dict[str, Hashable]:
    return {phrase: wording.read(phrase) for phrase in sample_phrases(wording)}


def _nearest(heard: str, texts: Mapping[str, str]) -> list[str]:
    """The phrases equally near to what was heard: a grammar also allows orders that are in none."""
    heard = " ".join(word for word in heard.split() if word != _UNKNOWN)
    near = process.extract(heard, texts, scorer=fuzz.ratio, score_cutoff=_NEAR, limit=None)
    return [phrase for _, score, phrase in near if score == near[0][1]]


def _differs(found: list[str], phrase: str, meanings: Mapping[str, Hashable]) -> bool:
    return not found or any(meanings[other] != meanings[phrase] for other in found)
