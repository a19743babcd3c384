"""Hears recorded clips as a game hears a turn."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from voicegm.hearing.recognisers import Recogniser
from voicegm.hearing.sentences import whole_say
from voicegm.language.graphs import is_crowded
from voicegm.language.templates import unambiguous_wording, wording_of
from voicegm.language.text import normalise
from voicegm.sound import Samples
from voicegm.table.wording import Wording

LONGEST_CLIP = 20  # seconds
# Paths of the same words, as `[a] [a] [a]` has. The search follows only so many in all, and more
# than these would crowd out every other phrase.
_MOST_ALIKE = 300


class Answer(NamedTuple):
    meaning: str | None = None
    words: str | None = None
    sure: bool = False


class ClipHearer:
    def __init__(
        self,
        recogniser: Recogniser,
        templates: Sequence[tuple[str, str]],
        fillers: tuple[str, ...] = (),
    ) -> None:
        self._recogniser = recogniser
        self.wording = wording_of(templates, fillers=fillers)  # as the recogniser was calibrated
        if is_crowded(self.wording, _MOST_ALIKE):
            self.wording = unambiguous_wording(templates, fillers)
        self._as_spelt = cache(
            lambda meaning: wording_of(
                [t for t in templates if t[0] == meaning], keep_spelling=True
            )
        )
        unknown = [word for word in sorted(self.wording.words) if not recogniser.knows(word)]
        for word in unknown:
            recogniser.teach(word, None)
        self.unheard = [word for word in unknown if not recogniser.knows(word)]

    def hear(self, clip: Samples) -> Answer:
        """The clip is (samples, channels)."""
        say = whole_say(clip)
        guess = say and self._recogniser.follow(say.samples, self.wording).guess
        if not guess:
            return Answer()
        meaning, *others = self.wording.read(guess.words)
        words = _spelt(guess.words, self._as_spelt(meaning), self.wording.fillers)
        return Answer(str(meaning), words, guess.sure and not others)


def _spelt(words: str, spelt: Wording, fillers: tuple[str, ...]) -> str:
    """The phrase of `spelt` that has these words, less any hesitations that are not its own."""
    said = words.split()
    ways: dict[int, dict[int, tuple[str, ...]]] = defaultdict(dict, {0: {0: ()}})

    def keep(state: int, count: int, way: tuple[str, ...]) -> None:
        ways[state][count] = max(ways[state].get(count, way), way, key=len)

    def at(state: int) -> dict[int, tuple[str, ...]]:
        """By how many of the words have been said."""
        for count, word in enumerate(said):
            if word in fillers and count in ways[state]:
                keep(state, count + 1, ways[state][count])
        return ways[state]

    for source, target, word in sorted(spelt.arcs):
        for count, way in at(source).items():
            parts = normalise(word).split()
            if said[count : count + len(parts)] == parts:
                keep(target, count + len(parts), (*way, *word.split()))
    whole = [at(end).get(len(said), ()) for end in spelt.endings]
    longest = max(whole, key=len)
    return " ".join(longest)
