"""What the host asks to hear, and what comes back. Plain data, shared with `hearing`."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from voicegm.table.stakes import EVEN, Stakes
from voicegm.table.verdict import Call, Verdict
from voicegm.table.wording import Wording

TAUGHT = "_taught-words"  # the "player" whose takes are the words that a table has taught

Opening = Literal["tone", "first-word", "after-cue", "still-open"]
"""When calls begin to count: at a tone, at the cue's first word, or as they did a moment ago.

`after-cue` is for turns and questions. It counts from the first word too, but the table is
only told that it is awaited once the cue has been said.
"""


@dataclass(frozen=True)
class Listening:
    opening: Opening
    patience: float | None  # seconds of silence after the cue or tone; None waits for ever
    phrases: Mapping[str, Hashable] = field(default_factory=dict)  # in any voice, by meaning
    shouts: tuple[tuple[str, str], ...] = ()  # (player, phrase): the voice decides
    offered: tuple[tuple[str | None, str], ...] = ()  # (player, words), as `listen` prints them
    is_race: bool = False
    pause: float = 0.0  # seconds before the tone
    until: float | None = None  # seconds after the opening at which to stop, whatever the patience
    shouted: tuple[str, ...] = ()  # the shouts' phrases, even if nobody makes them by voice
    stakes: Stakes = EVEN  # of the shouts, in a race
    buzzers: Mapping[str, str] = field(default_factory=dict)  # each key's player
    extras: tuple[str, ...] = ()  # commands that the arrow keys reach after the offered calls
    closer: str | None = None  # the words that Enter or Space stands for
    audience: str | None = None  # the player whose hand `offered` gives away
    wording: Wording | None = None  # `phrases`, and the commonest everyday wording
    # All of it, which is ten times the size, and so is laid out only if it is needed.
    whole_wording: Callable[[], Wording] | None = field(default=None, compare=False)

    def meanings(self, words: str) -> frozenset[Hashable]:
        if words in self.phrases or not self.wording:
            return frozenset([self.phrases.get(words)])
        found = self.wording.read(words)
        return frozenset(found or (self.whole_wording().read(words) if self.whole_wording else ()))

    def leaves_a_choice(self, words: str) -> bool:
        """A game's meaning is a tuple of all that fits. Of several, the host has to ask which."""
        return any(isinstance(one, tuple) and len(one) > 1 for one in self.meanings(words))

    def is_a_lead_in(self, words: str) -> bool:
        """Whether it is one everyday word, which means something else when a phrase follows."""
        if " " in words or words in self.phrases or not self.wording:
            return False
        longer = (self.wording.read(f"{words} {phrase}") for phrase in self.phrases)
        return not self.meanings(words).issuperset(chain.from_iterable(longer))


@dataclass(frozen=True)
class Speech:
    words: str | None  # None: somebody spoke, but none of the phrases
    sure: bool = True
    onset: float = 0.0
    player: str | None = None  # known only when typed


@dataclass(frozen=True)
class Heard:
    """Onsets are seconds after the opening, so a false start's is below zero."""

    speech: Speech | None = None
    verdict: Verdict | None = None  # of a race
    shouts: tuple[Call, ...] = ()  # found in or around the speech of a turn
    buzzes: tuple[Call, ...] = ()
    is_spoiled: bool = False  # the device dropped some sound, so no onset can be trusted

    @property
    def is_silence(self) -> bool:
        return self.speech is None and self.verdict is None and not (self.shouts or self.buzzes)


@dataclass(frozen=True)
class Invention:
    """A nickname as it was invented aloud."""

    spelling: str | None  # the best guess, if there is one
    is_sure: bool = False  # of the spelling, so that it needs no confirming
    fault: str | None = None  # why the recording is of no use
    key: str | None = None  # they pressed this in place of speaking
