"""Judging races that were saved as files."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from voicegm.devices.audio_files import read_audio
from voicegm.hearing.echo import remove_own_voice
from voicegm.hearing.judge import Judge
from voicegm.language.text import normalise
from voicegm.sound import with_channels
from voicegm.storage.voices import read_voices
from voicegm.verdict import Verdict

LONGEST_RACE = 120  # seconds


class RaceJudge:
    """Knows the takes of a voices folder. A file that cannot be read raises `Problem`."""

    def __init__(self, voices: str | PathLike[str]) -> None:
        known = read_voices(Path(voices))
        spellings: dict[str, str] = {}  # "Panda-1.wav" and "panda-2.wav" are one phrase
        known.takes = [
            replace(take, phrase=spellings.setdefault(normalise(take.phrase), take.phrase))
            for take in known.takes
        ]
        self._voices = known
        self._judges: dict[int, Judge] = {}

    def judge(
        self, race: str | PathLike[str], played: str | PathLike[str] | None = None
    ) -> Verdict:
        """`played` is what the game master played during the race."""
        heard = read_audio(Path(race), LONGEST_RACE)
        channels = heard.shape[1] if heard.shape[1] == self._voices.channels else 1
        heard = with_channels(heard, channels)
        if played is not None:
            heard = remove_own_voice(heard, read_audio(Path(played), LONGEST_RACE).mean(axis=1))
        if channels not in self._judges:
            self._judges[channels] = Judge(self._voices.takes_with(channels))
        return self._judges[channels].hear(heard)
