"""Whether people are talking among themselves. Then it takes more to be heard as a call."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from voicegm.hearing.recognisers import Attempt
from voicegm.hearing.utterances import Utterance
from voicegm.sound import to_samples

_LATELY = to_samples(4)
_TALK = to_samples(1.5)  # of speech in that time, which is more than a cheer or a failed try
_RAISED = 10 ** (4 / 10)  # times the talk's greatest power: a raised voice is never part of it
_FEW_WORDS = 2
_CLEAR = {1: 0.99, 2: 0.95, 3: 0.9}  # by its words: how surely a phrase must have been meant
_SYLLABLE = to_samples(0.1)


class TableTalk:
    def __init__(self) -> None:
        self._addressed = 0  # the end of the last speech that was meant for the game master

    def note_addressed(self, utterance: Utterance) -> None:
        self._addressed = utterance.end

    def surrounds(self, utterance: Utterance, lately: Iterable[Utterance]) -> bool:
        """Whether it follows other talk, and is no louder."""
        talk = self._before(utterance, lately)
        if sum(one.end - one.start for one in talk) < _TALK:
            return False
        return _peak(utterance) < _RAISED * max(map(_peak, talk))

    def was_hushed(self, utterance: Utterance, lately: Iterable[Utterance]) -> bool:
        return not self._before(utterance, lately)

    def _before(self, utterance: Utterance, lately: Iterable[Utterance]) -> list[Utterance]:
        since = max(utterance.start - _LATELY, self._addressed)
        return [one for one in lately if since < one.end <= utterance.start]


def warily(attempt: Attempt) -> Attempt:
    """Amid talk only a clear phrase counts, and a word or two may be the start of more talk."""
    guess = attempt.guess
    words = len(guess.words.split()) if guess else 0
    if not (guess and guess.sure) or guess.meant < _CLEAR.get(words, 0):
        return replace(attempt, guess=None, pause="breath")
    is_over_too_soon = words <= _FEW_WORDS and attempt.pause == "none"
    return replace(attempt, pause="breath") if is_over_too_soon else attempt


def _peak(utterance: Utterance) -> float:
    power = np.square(utterance.samples).mean(axis=1)
    return float(np.add.reduceat(power, range(0, len(power), _SYLLABLE)).max())
