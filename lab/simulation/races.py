"""Tables of real speakers, with their roll call and races whose truth is known."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.random import Generator

from lab.simulation import noises
from lab.simulation.corpus import LEAD_IN, SPEECH_RMS, Speech, Words
from lab.simulation.room import LEVEL_DB, Layout, Room, Voice
from lab.simulation.voices import shout
from voicegm.sound import RATE, Samples
from voicegm.table.verdict import Call
from voicegm.table.voices import Take

Stray = Literal["other word", "chatter", "clap", "knock", "breath"]

RACES_A_TABLE = 15
ROOMS = 10  # of each kind; tables take turns in them
SILENCE = (0.25, 0.7)  # seconds before the first sound
SHOUT_DB = 10
CHATTER_SECONDS = 3
STRAY_DB = {"clap": (0, 10), "knock": (-5, 8), "breath": (-22, -10)}  # against the speech


@dataclass(frozen=True)
class Setting:
    """How races are made. The defaults are one caller in the standard room."""

    players: int = 4
    phrases: int = 4
    takes: int = 2
    layout: Layout = "mono"
    reverberation: float = 0.4
    noise_db: float = 25
    recorded_noise: bool = False
    callers: int = 1
    gap: tuple[float, float] = (0.08, 0.3)  # seconds from the first caller to each later one
    first_db: float | None = None  # the first caller's level against the others'
    shouted: bool = False
    clipped: float | None = None  # the share of its peak at which a race is cut off
    stray: Stray | None = None  # just before the call or, with no callers, in its place
    words: tuple[str, ...] = ()  # only these are phrases


@dataclass(frozen=True)
class Race:
    samples: Samples
    calls: tuple[Call, ...]  # the truth, earliest first


class Table:
    """Players in a room, after their roll call. No race uses a clip that the roll call did."""

    def __init__(self, speech: Speech, setting: Setting, seed: int) -> None:
        self.setting = setting
        self.rng = rng = np.random.default_rng([seed, speech.split == "report"])
        self._usable = slice(None)
        self._sentences = speech.sentences
        self.language, speakers, words = _seat(speech.languages, setting, rng)
        self.players = list(speakers)
        self.phrases, self._spare = words[: setting.phrases], words[setting.phrases :]
        self._clips = {
            (player, word): [own[word][index] for index in rng.permutation(len(own[word]))]
            for player, own in speakers.items()
            for word in words
        }
        room_seed = seed % ROOMS + ROOMS * (speech.split == "report")
        self.room = _room(setting.players, setting.layout, setting.reverberation, room_seed)
        recorded = speech.noises if setting.recorded_noise else []
        self._noise = recorded[seed % len(recorded)] if recorded else None
        self.takes = [
            Take(player, phrase, self._take(seat, clip))
            for seat, player in enumerate(self.players)
            for phrase in self.phrases
            for clip in self._clips[player, phrase][: setting.takes]
        ]

    def race(self, setting: Setting | None = None) -> Race:
        """A random race, as the table's own setting has it unless another is given."""
        setting, rng = setting or self.setting, self.rng
        players = rng.permutation(self.players)[: setting.callers].tolist()
        phrases = rng.permutation(self.phrases).tolist() * setting.players
        if rng.random() < 0.5:
            phrases = phrases[:1] * setting.players
        gaps = [0, *sorted(rng.uniform(*setting.gap, setting.players))]
        onset = rng.uniform(*SILENCE) + 0.4 * bool(setting.stray)
        calls = [Call(p, phrases[n], onset + gaps[n]) for n, p in enumerate(players)]
        voices = [self.voice(call, shouted=setting.shouted) for call in calls]
        if setting.first_db is not None:
            level = rng.uniform(-LEVEL_DB, LEVEL_DB)
            voices = [replace(voice, gain_db=level) for voice in voices]
            voices[0] = replace(voices[0], gain_db=level + setting.first_db)
        if setting.stray:
            voices.append(self._stray(setting.stray, onset, voices))
        samples = self.record(voices, noise_db=setting.noise_db)
        if setting.clipped:
            limit = np.abs(samples).max() * setting.clipped
            samples = np.clip(samples / limit, -1, 1)
        return Race(samples, tuple(calls))

    def voice(self, call: Call, *, shouted: bool = False) -> Voice:
        clips = self._clips[call.player, call.phrase][self.setting.takes :][self._usable]
        clip = clips[self.rng.integers(len(clips))]
        if shouted:
            clip = shout(clip, self.rng) * 10 ** (SHOUT_DB / 20)
        return Voice(clip, self.players.index(call.player), call.onset)

    def record(self, voices: list[Voice], noise_db: float | None = None) -> Samples:
        noise_db = self.setting.noise_db if noise_db is None else noise_db
        return self.room.record(voices, self.rng, noise_db=noise_db, noise=self._noise)

    @contextmanager
    def using_clips(self, which: slice) -> Iterator[None]:
        """Race with only some of each word's clips, so that the rest stay unheard."""
        self._usable = which
        yield
        self._usable = slice(None)

    def seconds(self, player: str, phrase: str) -> float:
        return float(np.mean([len(clip) for clip in self._clips[player, phrase]])) / RATE

    def spare_word(self, player: str, onset: float) -> Voice:
        """A word that is none of the table's phrases."""
        if not self._spare:
            raise TooFewSpeakersError("the speakers share no word beyond the phrases")
        return self.voice(Call(player, str(self.rng.choice(self._spare)), onset))

    def _take(self, seat: int, clip: Samples) -> Samples:
        voices = [Voice(clip, seat, self.rng.uniform(*SILENCE))]
        noise_db = self.setting.noise_db
        return self.room.record(
            voices, self.rng, noise_db=noise_db, noise=self._noise, roll_call=True
        )

    def _stray(self, kind: Stray, onset: float, callers: list[Voice]) -> Voice:
        rng = self.rng
        seat = callers[0].seat if callers else int(rng.integers(len(self.players)))
        if kind == "other word":
            return self.spare_word(self.players[seat], onset)
        if kind == "chatter":
            sentences = self._sentences
            return Voice(
                sentences[rng.integers(len(sentences))][: CHATTER_SECONDS * RATE], seat, onset
            )
        sound = getattr(noises, kind)(rng) * SPEECH_RMS
        if kind == "breath":
            start = onset - len(sound) / RATE - rng.uniform(0.02, 0.15)
        else:
            start = onset - rng.uniform(0.08, 0.4)
        return Voice(sound, seat, start + LEAD_IN, rng.uniform(*STRAY_DB[kind]))


class TooFewSpeakersError(ValueError):
    """The corpus cannot fill a table of this size."""


def _seat(
    languages: dict[str, dict[str, Words]], setting: Setting, rng: Generator
) -> tuple[str, dict[str, Words], list[str]]:
    """A language, some of its speakers, and the words that they all said often enough."""
    everyone = [language for language, speakers in languages.items() for _ in speakers]
    for language in rng.permutation(everyone).tolist():
        speakers = languages[language]
        chosen = {
            name: speakers[name]
            for name in rng.permutation(list(speakers)).tolist()[: setting.players]
        }
        known = [{w for w in own if len(own[w]) >= setting.takes + 2} for own in chosen.values()]
        words = rng.permutation(sorted(set.intersection(*known))).tolist()
        wanted = [word for word in words if word in setting.words or not setting.words]
        if len(chosen) == setting.players and len(wanted) >= setting.phrases:
            return language, chosen, wanted + [word for word in words if word not in wanted]
    raise TooFewSpeakersError(f"no {setting.players} speakers share {setting.phrases} words")


@lru_cache(maxsize=6 * ROOMS)
def _room(seats: int, layout: Layout, reverberation: float, seed: int) -> Room:
    return Room(seats, layout, reverberation, seed)
