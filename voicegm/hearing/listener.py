"""Waiting for an utterance, on the clock of input samples."""

from collections import deque
from collections.abc import Callable

import numpy as np

from voicegm.hearing.ear import Ear
from voicegm.hearing.utterances import Utterance
from voicegm.sound import Samples, to_samples
from voicegm.table.window import Window

Source = Callable[[int], tuple[Samples, Samples]]
"""Gives the next so many samples: (samples, channels) as heard, and (samples,) as played."""

Foresight = Callable[[Utterance], None]
"""Is given speech that seems to be over, to work on while the ear makes sure of that."""

STEP = to_samples(0.016)  # always the same, so that a replay stops where the game did
NOTICE = to_samples(0.15)  # the ear needs about this much of a word to know that it is one
LONGEST_SENTENCE = to_samples(15)
_MOST_WAITING = 32  # utterances that ended while nobody was asking


class Listener:
    """`woken_at` gives the moment of something else that ends a wait, such as a key."""

    def __init__(
        self,
        source: Source,
        channels: int,
        latency: int,
        woken_at: Callable[[], int | None] = lambda: None,
    ) -> None:
        self._woken_at = woken_at
        self.ear = Ear(channels, latency)
        self.dealt_with = 0  # the end of the last utterance that was handed out
        self.lately: deque[Utterance] = deque(maxlen=_MOST_WAITING)  # handed out or not
        self._source = source
        self._waiting: deque[Utterance] = deque(maxlen=_MOST_WAITING)

    @property
    def now(self) -> int:
        return self.ear.position

    def advance(self, until: int) -> None:
        while self.now < until:
            self._step()

    def waiting_since(self, moment: int) -> list[Utterance]:
        """A look at what has been said, which leaves it for whoever listens next."""
        return [utterance for utterance in self._waiting if utterance.end > moment]

    def pass_over(self, utterance: Utterance) -> None:
        while self._waiting and self._waiting[0].end <= utterance.end:
            self.dealt_with = self._waiting.popleft().end

    def next_utterance(self, window: Window, ahead: Foresight | None = None) -> Utterance | None:
        while utterance := self._next_by(window.closes, ahead):
            if utterance.start >= window.since or utterance.end > window.opens:
                return utterance
        return None

    def whole_sentence(self, first: Utterance, longest_gap: float) -> Utterance:
        """The utterance, with those that follow it after no more than a breath."""
        while more := self.continuation(first, longest_gap):
            first = self.joined(first, more)
        return first

    def continuation(self, first: Utterance, longest_gap: float) -> Utterance | None:
        """The next utterance, if it starts so soon after this one."""
        if first.end - first.start >= LONGEST_SENTENCE:
            return None
        return self._next_by(first.end + to_samples(longest_gap))

    def joined(self, first: Utterance, second: Utterance) -> Utterance:
        """With the sound between them, in which a soft word may lie."""
        at = second.offset - first.offset
        samples = np.zeros((at + len(second.samples), first.samples.shape[1]), np.float32)
        held_from, between = self.ear.cleaned_between(first.end, second.offset)
        samples[held_from - first.offset :][: len(between)] = between
        samples[: len(first.samples)] = first.samples[: len(samples)]
        samples[at:] = second.samples
        over_own_voice = first.over_own_voice or second.over_own_voice
        return Utterance(samples, first.offset, first.start, second.end, over_own_voice)

    def _next_by(self, deadline: int | None, ahead: Foresight | None = None) -> Utterance | None:
        while not self._waiting:
            # A voice that began before a key is heard out, so that the two are timed fairly.
            limit = min((at for at in (deadline, self._woken_at()) if at is not None), default=None)
            if limit is not None and self.now >= limit + NOTICE:
                speaking_since = self.ear.speaking_since
                if speaking_since is None or speaking_since > limit:
                    return None
            self._step()
            if ahead and (probable := self.ear.foresee()):
                ahead(probable)
        if deadline is not None and self._waiting[0].start > deadline:
            return None
        self.dealt_with = self._waiting[0].end
        return self._waiting.popleft()

    def _step(self) -> None:
        ended = self.ear.feed(*self._source(STEP))
        self._waiting += ended
        self.lately += ended
