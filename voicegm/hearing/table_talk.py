"""Whether people are talking among themselves. Then it takes more to be heard as a call."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

import numpy as np

from voicegm.hearing.recognisers import Attempt, Guess
from voicegm.hearing.sentences import BREATH
from voicegm.hearing.utterances import Utterance
from voicegm.sound import Samples, to_samples
from voicegm.table.listening import Listening

_JUST_NOW = to_samples(4)
_TALK = to_samples(1.5)  # of speech in that time, which is more than a cheer or a failed try
# The game master's own voice hides talk for a while, so a conversation is remembered for longer.
_LATELY = to_samples(15)
_CONVERSATION = to_samples(4)  # of speech in that time
_RAISED = 10 ** (4 / 10)  # times the talk's greatest power: a raised voice is never part of it
_AGAIN = to_samples(8)  # within which a phrase that comes twice was surely meant
_FEW_WORDS = 2
# How surely a phrase of one word, two, or more must have been meant.
_CLEAR_IF_PLAIN = 0.995, 0.97, 0.95
_CLEAR_OTHERWISE = 0.999, 0.997, 0.99
_SYLLABLE = to_samples(0.1)
_REMEMBERED = 32  # sentences


class TableTalk:
    """`lately` is all that the ear has found of late, whoever it was meant for."""

    def __init__(self, has_a_voice: Callable[[Samples], bool]) -> None:
        self._has_a_voice = has_a_voice
        self._is_speech: dict[int, bool] = {}  # of the recent utterances, by their start
        self._addressed = deque([range(0)], _REMEMBERED)  # spans of speech that was meant for it
        self._noises: deque[range] = deque(maxlen=_REMEMBERED)
        self._passed_over: deque[tuple[frozenset[Hashable], int]] = deque(maxlen=_REMEMBERED)

    def note_addressed(self, utterance: Utterance) -> None:
        self._addressed.append(range(utterance.start, utterance.end))
        self._passed_over.clear()

    def note_noise(self, utterance: Utterance) -> None:
        """The judge has looked closely, and is believed before `has_a_voice`."""
        self._noises.append(range(utterance.start, utterance.end))

    def may_hold(self, utterance: Utterance, lately: Iterable[Utterance]) -> bool:
        """Whether it comes straight after other talk, or in a conversation, and is no louder."""
        talk = self._talk_since(utterance.start - _LATELY, utterance, lately)
        just_before = self._just_before(utterance, lately)
        return _is_part_of(just_before, utterance, _TALK) or _is_part_of(
            talk, utterance, _CONVERSATION
        )

    def may_hold_speech(self, utterance: Utterance, lately: Iterable[Utterance]) -> bool:
        """The same among voices alone. A dog can pass for a word, but makes no call doubtful."""
        recent = self._talk_since(utterance.start - _LATELY, utterance, lately)
        recent = [one for one in recent if not any(one.start in span for span in self._noises)]
        known = self._is_speech
        self._is_speech = {
            one.start: known[one.start] if one.start in known else self._has_a_voice(one.samples)
            for one in recent
        }
        return self.may_hold(utterance, [one for one in recent if self._is_speech[one.start]])

    def was_hushed(self, utterance: Utterance, lately: Iterable[Utterance]) -> bool:
        return not (self._just_before(utterance, lately) or self.may_hold(utterance, lately))

    def warily(
        self, attempt: Attempt, said: Utterance, lately: Iterable[Utterance], listening: Listening
    ) -> Attempt:
        """Amid talk a phrase must be clear, or be said again. A word or two may begin more talk."""
        guess, nothing = attempt.guess, replace(attempt, guess=None, pause="breath")
        if not (guess and guess.sure):
            return nothing
        meanings = listening.meanings(guess.words)
        is_again = any(
            earlier == meanings and 0 <= said.start - end < _AGAIN
            for earlier, end in self._passed_over
        )
        is_a_tail = self._talk_since(said.start - to_samples(BREATH), said, lately)
        is_short = len(guess.words.split()) <= _FEW_WORDS
        is_a_scrap = is_short and (is_a_tail or _interrupts_a_race(guess, listening))
        if not is_again and (is_a_scrap or not is_clear(guess, listening)):
            self._passed_over.append((meanings, said.end))
            return nothing
        return replace(attempt, pause="breath") if is_short and attempt.pause == "none" else attempt

    def _just_before(self, utterance: Utterance, lately: Iterable[Utterance]) -> list[Utterance]:
        since = max(utterance.start - _JUST_NOW, self._addressed[-1].stop)
        return self._talk_since(since, utterance, lately)

    def _talk_since(
        self, since: int, utterance: Utterance, lately: Iterable[Utterance]
    ) -> list[Utterance]:
        before = (one for one in lately if since < one.end <= utterance.start)
        return [one for one in before if not any(one.start in span for span in self._addressed)]


def is_clear(guess: Guess, listening: Listening) -> bool:
    """Everyday wording has some phrase for most scraps of talk, so it is trusted less."""
    words, meanings = guess.words.split(), listening.meanings(guess.words)
    is_plain = guess.words in listening.phrases or any(
        meaning in meanings and " " in phrase and set(phrase.split()) <= set(words)
        for phrase, meaning in listening.phrases.items()
    )
    least = _CLEAR_IF_PLAIN if is_plain else _CLEAR_OTHERWISE
    return guess.meant >= least[min(len(words), len(least)) - 1]


def _interrupts_a_race(guess: Guess, listening: Listening) -> bool:
    awaited = (*listening.shouted, *(words for _, words in listening.offered), listening.closer)
    return listening.is_race and guess.words not in awaited


def _is_part_of(talk: list[Utterance], utterance: Utterance, least: int) -> bool:
    if sum(one.end - one.start for one in talk) < least:
        return False
    return _peak(utterance) < _RAISED * max(map(_peak, talk))


def _peak(utterance: Utterance) -> float:
    power = np.square(utterance.samples).mean(axis=1)
    return float(np.add.reduceat(power, range(0, len(power), _SYLLABLE)).max())
