"""What every recogniser offers."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from voicegm.sound import Samples
from voicegm.table.wording import Wording

Phrases = Sequence[str] | Mapping[str, Hashable]
"""Lower-case words with single spaces. A mapping gives each phrase's meaning."""

Cause = Literal["no_model", "bad_model", "no_library", "wrong_language"]
Pause = Literal["none", "breath", "comma", "long"]
"""How long to wait for more: a phrase is over, it may go on, is likely to, or has only begun."""


class RecogniserError(Exception):
    """`cause` is a key for the language pack. `detail` is the folder, library or language."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail


@dataclass(frozen=True)
class Guess:
    words: str  # exactly one of the phrases
    sure: bool  # False: confirm it before acting
    starts: tuple[float, ...]  # of each word, in seconds from the first sample
    meant: float  # the chance that it was this phrase or a rival, and no other speech


@dataclass(frozen=True)
class Attempt:
    """What has been made of a sentence so far."""

    guess: Guess | None
    pause: Pause = "breath"
    is_speech: bool = True  # False: surely some other sound


class Recogniser(Protocol):
    """Samples are one utterance with its lead-in, as (samples,) or (samples, channels)."""

    name: str

    def knows(self, word: str) -> bool:
        """Whether phrases with this word, or these words, can be heard."""

    def teach(self, word: str, samples: Samples | None) -> None:
        """Learn any text from a recording of it, or else from its spelling, if that can be done."""

    def hear(self, samples: Samples, phrases: Phrases) -> Guess | None:
        """The phrase that was said, or None if it was none of them."""

    def follow(self, samples: Samples, wording: Wording, phrases: Phrases = ()) -> Attempt:
        """As `hear`, for a graph. `phrases` are its plainest ones."""

    def transcribe(self, samples: Samples) -> str:
        """Whatever words of the whole vocabulary fit best. Slow, and often wrong."""


def meanings_of(phrases: Phrases) -> Mapping[str, Hashable]:
    return phrases if isinstance(phrases, Mapping) else {phrase: phrase for phrase in phrases}


def pause_after(guess: Guess | None, wording: Wording) -> Pause:
    """A sure phrase is over, unless one more word would change it, as "sad" changes "red"."""
    if guess is None or not guess.sure:
        return "breath"
    meanings = set(wording.read(guess.words))
    longer = (f"{guess.words} {word}" for word in wording.next_words(guess.words))
    return "none" if all(meanings.issuperset(wording.read(text)) for text in longer) else "breath"
