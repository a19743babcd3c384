"""Judging races that were saved as files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

from voicegm.devices.audio_files import as_recorded_at, load_audio, read_audio
from voicegm.hearing.echo import remove_own_voice
from voicegm.hearing.judge import Judge, shipped_judge
from voicegm.hearing.voiced import holds_a_voice
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.language.text import normalise
from voicegm.sound import mixed_down, with_channels
from voicegm.storage.voices import read_voices_and_rate
from voicegm.table.problem import Problem
from voicegm.table.verdict import Verdict

LONGEST_RACE = 120  # seconds


class RaceJudge:
    """Knows the takes of a voices folder. What cannot be read raises `Problem`."""

    def __init__(self, voices: str | PathLike[str]) -> None:
        with _in_plain_words():
            known, self._rate = read_voices_and_rate(Path(voices), holds_a_voice)
        spellings: dict[str, str] = {}  # "Panda-1.wav" and "panda-2.wav" are one phrase
        known.takes = [
            replace(take, phrase=spellings.setdefault(normalise(take.phrase), take.phrase))
            for take in known.takes
        ]
        self._voices = known
        self._judges: dict[tuple[int, int], Judge] = {}

    def judge(
        self, race: str | PathLike[str], played: str | PathLike[str] | None = None
    ) -> Verdict:
        """`played` is what the game master played during the race."""
        with _in_plain_words():
            audio = load_audio(Path(race), LONGEST_RACE)
            own_voice = None if played is None else read_audio(Path(played), LONGEST_RACE)
        channels = audio.samples.shape[1] if audio.samples.shape[1] == self._voices.channels else 1
        heard = with_channels(audio.samples, channels)
        if own_voice is not None:
            heard = remove_own_voice(heard, mixed_down(own_voice))
        # A band that only one side has would count as a difference between the voices.
        rate = min(self._rate, audio.file_rate)
        return self._judge_for(channels, rate).hear(as_recorded_at(heard, rate))

    def _judge_for(self, channels: int, rate: int) -> Judge:
        if (channels, rate) not in self._judges:
            self._judges[channels, rate] = shipped_judge(
                replace(take, samples=as_recorded_at(take.samples, rate))
                for take in self._voices.takes_with(channels)
            )
        return self._judges[channels, rate]


@contextmanager
def _in_plain_words() -> Iterator[None]:
    """Makes `str(problem)` the message, for callers who have no command line to word it."""
    try:
        yield
    except Problem as problem:
        narrator = Narrator(load_language(DEFAULT_LANGUAGE))
        problem.args = (narrator.problem(problem.key, problem.details).text,)
        raise
