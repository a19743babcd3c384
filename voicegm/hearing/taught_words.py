"""The words that a table has taught, for a language with no recogniser."""

from collections.abc import Callable

from voicegm.hearing.judge import Judge
from voicegm.sound import Samples
from voicegm.table.listening import TAUGHT
from voicegm.table.voices import Take, Voices

MOST_TAKES = 5  # of one word: the teacher's, and the latest that the table confirmed


class TaughtWords:
    def __init__(self, voices: Voices, new_judge: Callable[[list[Take]], Judge]) -> None:
        self._voices = voices
        self._new_judge = new_judge
        self._judge = self._judge_of_takes()

    @property
    def phrases(self) -> set[str]:
        return self._judge.phrases

    def nearest(self, speech: Samples) -> tuple[str, float] | None:
        """Among all that was taught, or a word that does not count now would pass for another."""
        return self._judge.nearest_phrase(speech)

    def learn(self, phrase: str, speech: Samples) -> None:
        dropped = {id(take) for take in self._voices.of(TAUGHT, phrase)[1 : 2 - MOST_TAKES]}
        kept = (take for take in self._voices.takes if id(take) not in dropped)
        self._voices.takes = [*kept, Take(TAUGHT, phrase, speech)]
        self._judge = self._judge_of_takes()

    def _judge_of_takes(self) -> Judge:
        return self._new_judge(Voices(self._voices.of(TAUGHT)).takes_with(1))
