"""The recogniser itself: it decides whether to act, to ask, to wait or to let speech pass."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from voicegm.hearing.recognisers.builtin.lexicon import Lexicon
from voicegm.hearing.recognisers.builtin.model import DICTIONARY, PhoneModel
from voicegm.hearing.recognisers.builtin.paths import Paths
from voicegm.hearing.recognisers.builtin.reading import Reading, read
from voicegm.hearing.recognisers.builtin.search import Search
from voicegm.hearing.recognisers.protocol import (
    Attempt,
    Guess,
    Phrases,
    meanings_of,
    pause_after,
)
from voicegm.sound import Samples
from voicegm.table.wording import Wording

_GRAPHS_KEPT = 5
_FEWEST_PHONES = 2  # fewer are a knock or a cough
_LONGEST_HESITATION = 3  # phones
_BEGUN_MARGIN = 2.0  # nats by which the start of a phrase must beat every whole one
_NEAR_WORDS = 400  # of the dictionary, among which a word is transcribed
_COMMON_BONUS = 3.0  # nats


class BuiltIn:
    name = "builtin"

    def __init__(self, model: PhoneModel) -> None:
        self._model = model
        self._lexicon = Lexicon(model.folder / DICTIONARY)
        self._paths = lru_cache(_GRAPHS_KEPT)(lambda wording: Paths(wording, self._lexicon.ways))

    def knows(self, word: str) -> bool:
        return bool(word.split()) and all(map(self._lexicon.has, word.split()))

    def teach(self, word: str, samples: Samples | None) -> None:
        parts = word.lower().split()
        heard = () if samples is None else self._model.listen(samples).phones
        for index, part in enumerate(parts):
            share = heard[len(heard) * index // len(parts) : len(heard) * (index + 1) // len(parts)]
            # One word's share of the sounds is a rough cut, so its spelling is better, if known.
            is_known = len(parts) > 1 and self._lexicon.has(part)
            self._lexicon.teach(part, () if is_known or len(share) < _FEWEST_PHONES else share)
        self._paths.cache_clear()

    def hear(self, samples: Samples, phrases: Phrases) -> Guess | None:
        return self.follow(samples, _wording_of(tuple(meanings_of(phrases).items()))).guess

    def follow(self, samples: Samples, wording: Wording, phrases: Phrases = ()) -> Attempt:
        calibration = self._model.calibration
        whole, begun = self.read(samples, wording)
        guess = None
        if whole and (chance := whole.chance(calibration)) >= calibration.ask:
            guess = Guess(
                whole.words, chance >= calibration.sure, whole.starts, whole.meant(calibration)
            )
        fewest = _FEWEST_PHONES if whole or begun else _LONGEST_HESITATION + 1
        is_speech = len(self._model.listen(samples).phones) >= fewest
        is_begun = begun and not (whole and begun.score < whole.score + _BEGUN_MARGIN)
        if begun and is_begun and begun.meant(calibration) >= calibration.sure:
            return Attempt(guess, "long", is_speech)
        # What is no phrase may have been a sound made in thought, before the sentence.
        return Attempt(guess, pause_after(guess, wording) if guess else "comma", is_speech)

    def read(self, samples: Samples, wording: Wording) -> tuple[Reading | None, Reading | None]:
        """The best phrase, however poor, and the start of one if that fits better."""
        return read(self._paths(wording), self._model.listen(samples))

    def transcribe(self, samples: Samples) -> str:
        """One word at most, which is all that a nickname needs."""
        sounds = self._model.listen(samples)
        if len(sounds.phones) < _FEWEST_PHONES:
            return ""
        near = self._lexicon.sounding_like(sounds.phones, _NEAR_WORDS)
        search = Search(
            Paths(Wording.of({word: word for word in near}), self._lexicon.ways), sounds.fits
        )
        scores = {
            word.text: score + _COMMON_BONUS * near[word.text]
            for score, _, past in search.ends()
            for word in search.words(past)
        }
        return max(scores, key=scores.__getitem__, default="")


@lru_cache(_GRAPHS_KEPT)
def _wording_of(phrases: Iterable[tuple[str, Hashable]]) -> Wording:
    return Wording.of(dict(phrases))
