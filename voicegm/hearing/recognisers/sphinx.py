"""PocketSphinx, whose English model comes inside its wheel.

It has no confidence worth the name, so an utterance is decoded three times: against the phrases,
against the winner's nearest rivals, and as any sounds at all.
"""

import itertools
import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voicegm.hearing.recognisers.audio import to_pcm
from voicegm.hearing.recognisers.decoder import FRAMES_A_SECOND, Decoded, Decoder, Phones
from voicegm.hearing.recognisers.graph import as_word_graph, sample_phrases, word_graph
from voicegm.hearing.recognisers.protocol import Attempt, Guess, Meanings, Phrases, meanings_of
from voicegm.hearing.recognisers.spelling import sound_out
from voicegm.sound import Samples
from voicegm.table.wording import Wording

_GRAMMARS_KEPT = 8
_RIVALS = 60  # phrases of other meanings, the nearest in sound, that the winner must beat
_MOST_PHONES = 40  # in a taught word: no longer one can be said in a turn
_MOST_VARIANTS = 16  # ways to say one phrase that has several taught words

# The log-odds that the best phrase was said: a logistic fit to the benchmark's tuning speakers.
_BASE = 2.4
_PER_FIT = 1.77  # a nat in each frame, over the best of any sounds
_PER_MARGIN = 0.4  # root of the nats over the best phrase of another meaning
_PER_LENGTH = -2.7  # log of the length: on long talk, some phrase's fit comes close by chance
_PER_MEANINGS = -0.8  # log of their number. The fit gave -0.5; table talk asks for more.
_WORD_FRAMES, _FEW_MEANINGS, _WIDEST_MARGIN = 50, 6, 200.0  # where those scales start or end
_LEAST_MARGIN = 10.0  # nats: however well both fit, two phrases this close are in doubt
_SURE = 0.5
_HOPELESS = -3.0
_MOST_UNEXPLAINED = 80  # frames of sound outside the phrase: a room rings on for less


@dataclass(frozen=True)
class Evidence:
    words: str
    starts: tuple[float, ...]
    odds: float  # the log-odds that these words, or others of their meaning, were said


@dataclass(frozen=True)
class _Grammar:
    search: str
    phrases: dict[tuple[str, ...], str]  # by the decoder's tokens
    sounds: dict[str, Phones]  # by phrase


class PocketSphinx:
    name = "pocketsphinx"
    keeps_to_phrases = True

    def __init__(self) -> None:
        self._decoder = Decoder()
        self._taught: dict[str, list[Phones]] = {}
        self._grammars: dict[frozenset[str], _Grammar] = {}  # the last used last

    def knows(self, word: str) -> bool:
        return bool(word.split()) and all(self._sound(part) for part in word.split())

    def teach(self, word: str, samples: Samples | None) -> None:
        parts = word.lower().split()
        heard = () if samples is None else self._phones_in(to_pcm(samples)[0])
        for index, part in enumerate(parts):
            share = heard[len(heard) * index // len(parts) : len(heard) * (index + 1) // len(parts)]
            if self._decoder.look_up(part):
                ways = [share] if len(parts) == 1 else []
            else:
                ways = [share, sound_out(part)]
            self._taught[part] = [way[:_MOST_PHONES] for way in ways if way]
        self._grammars.clear()

    def hear(self, samples: Samples, phrases: Phrases, unless: Meanings = ()) -> Guess | None:
        found = self.weigh(samples, phrases, unless)
        if found is None or found.odds < _HOPELESS:
            return None
        return Guess(found.words, found.odds >= _SURE, found.starts)

    def follow(self, samples: Samples, wording: Wording, phrases: Phrases = ()) -> Attempt:
        return Attempt(self.hear(samples, phrases or self._shortlist(samples, wording)))

    def weigh(self, samples: Samples, phrases: Phrases, unless: Meanings = ()) -> Evidence | None:
        """The best of the phrases, however poor, and what speaks for it."""
        meanings = meanings_of(phrases)
        pcm, offset = to_pcm(samples)
        grammar = self._grammar(meanings)
        best = self._decoder.decode(pcm, grammar.search) if pcm and grammar.phrases else None
        if best is None or best.tokens not in grammar.phrases:
            return None
        words = grammar.phrases[best.tokens]
        free = None if meanings[words] in unless else self._decoder.decode(pcm, "phones")
        if free is None or not free.tokens:
            return None
        if free.frames - best.frames > max(best.frames, _MOST_UNEXPLAINED):
            return None  # most of the speech was passed off as silence
        frames = max(best.frames, free.frames)
        choices = len({meanings[phrase] for phrase in grammar.sounds})
        odds = (
            _BASE
            + _PER_FIT * (best.score - free.score) / frames
            + _PER_LENGTH * math.log(max(frames / _WORD_FRAMES, 0.5))
            + _PER_MEANINGS * math.log(max(choices / _FEW_MEANINGS, 1))
        )
        if odds + _PER_MARGIN * math.sqrt(_WIDEST_MARGIN) >= _HOPELESS:
            rival = self._best_rival(pcm, grammar, meanings, words)
            margin = _WIDEST_MARGIN if rival is None else best.score - rival.score
            odds += _PER_MARGIN * math.sqrt(min(max(margin, 0), _WIDEST_MARGIN))
            if margin < _LEAST_MARGIN:
                odds = min(odds, 0)
        starts = tuple(max(offset + start / FRAMES_A_SECOND, 0.0) for start in best.starts)
        return Evidence(words, starts, odds)

    def transcribe(self, samples: Samples) -> str:
        pcm, _ = to_pcm(samples)
        return self._decoder.dictate(pcm) if pcm else ""

    def _shortlist(self, samples: Samples, wording: Wording) -> dict[str, Hashable]:
        """The graph's best phrase, and a sample of the others to weigh it against."""
        tokens = {word: self._tokens(word) for word in sorted(wording.words)}
        graph = [a._replace(word=token) for a in as_word_graph(wording) for token in tokens[a.word]]
        texts, (pcm, _) = sample_phrases(wording), to_pcm(samples)
        if pcm and graph:
            self._decoder.set_grammar("graph", graph)
            words = {token: word for word, own in tokens.items() for token in own}
            if best := self._decoder.decode(pcm, "graph"):
                texts.append(" ".join(words[token] for token in best.tokens))
        return {text: meanings for text in texts if (meanings := wording.read(text))}

    def _best_rival(
        self, pcm: bytes, grammar: _Grammar, meanings: Mapping[str, Hashable], words: str
    ) -> Decoded | None:
        meant = meanings[words]
        others = {text: sound for text, sound in grammar.sounds.items() if meanings[text] != meant}
        nearest = process.extract(
            grammar.sounds[words], others, scorer=Levenshtein.distance, limit=_RIVALS
        )
        if not nearest:
            return None
        self._decoder.set_grammar(
            "rivals", word_graph(self._tokenised(text for _, _, text in nearest))
        )
        return self._decoder.decode(pcm, "rivals")

    def _grammar(self, phrases: Iterable[str]) -> _Grammar:
        key = frozenset(phrases)
        if key not in self._grammars:
            if len(self._grammars) == _GRAMMARS_KEPT:
                search = self._grammars.pop(next(iter(self._grammars))).search
            else:
                search = f"grammar {len(self._grammars)}"
            self._grammars[key] = self._compile(search, sorted(key))
        self._grammars[key] = self._grammars.pop(key)
        return self._grammars[key]

    def _compile(self, search: str, phrases: list[str]) -> _Grammar:
        words = sorted({word for phrase in phrases for word in phrase.split()})
        sound = {word: self._sound(word) for word in words}
        sounds = {
            phrase: tuple(phone for word in phrase.split() for phone in sound[word])
            for phrase in phrases
            if phrase.split() and all(sound[word] for word in phrase.split())
        }
        tokenised = self._tokenised(sounds)
        if tokenised:
            self._decoder.set_grammar(search, word_graph(tokenised))
        return _Grammar(search, tokenised, sounds)

    def _tokenised(self, phrases: Iterable[str]) -> dict[tuple[str, ...], str]:
        """Each way to say each phrase, in the decoder's words."""
        tokens: dict[str, list[str]] = {}
        ways: dict[tuple[str, ...], str] = {}
        for phrase in phrases:
            for word in phrase.split():
                if word not in tokens:
                    tokens[word] = self._tokens(word)
            variants = itertools.product(*(tokens[word] for word in phrase.split()))
            ways.update(dict.fromkeys(itertools.islice(variants, _MOST_VARIANTS), phrase))
        return ways

    def _tokens(self, word: str) -> list[str]:
        taught = [self._decoder.token_for(way) for way in self._taught.get(word, [])]
        return [word, *taught] if self._decoder.look_up(word) else taught

    def _sound(self, word: str) -> Phones:
        return self._decoder.look_up(word) or next(iter(self._taught.get(word, [])), ())

    def _phones_in(self, pcm: bytes) -> Phones:
        free = self._decoder.decode(pcm, "phones") if pcm else None
        return () if free is None else free.tokens
