"""Tables of real speakers, with their roll call and races whose truth is known."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.random import Generator

from lab.simulation import noises
from lab.simulation.corpus import LEAD_IN, SPEECH_RMS, Speech, speech_level
from lab.simulation.lineups import Clips, Style, TooFewSpeakersError, calm_lineup, excited_lineup
from lab.simulation.room import LEVEL_DB, Layout, MeasuredRoom, Room, Voice
from lab.simulation.surroundings import load_noises, load_rooms
from lab.simulation.voices import speed_up
from voicegm.host.setup.takes import plan_warm_up
from voicegm.sound import RATE, Samples
from voicegm.table.verdict import Call
from voicegm.table.voices import Take

Stray = Literal["other word", "chatter", "clap", "knock", "breath"]

RACES_A_TABLE = 15
ROOMS = 10  # of each kind; tables take turns in them
SILENCE = (0.25, 0.7)  # seconds before the first sound
CHATTER_SECONDS = 3
NOISE_SECONDS = 2  # of a race that holds nothing else
STRAY_DB = {"clap": (0, 10), "knock": (-5, 8), "breath": (-22, -10)}  # against the speech
TICKING = ("clock-tick",)
HOUSEHOLD = ("baby-cry", "dog-bark", "fire-crackling", "person-sneeze", "rain")
MADE_UP = {"clatter": noises.clatter, "ticking": noises.ticking, "washing-up": noises.washing_up}


@dataclass(frozen=True)
class Setting:
    """How races are made. The defaults are one calm caller in the standard room."""

    players: int = 4
    phrases: int = 4
    takes: int = 2  # of calm speakers: an actor has one calm reading
    style: Style = "calm"
    warm_up: bool = False
    as_in_a_game: bool = False  # only the takes that the warm-up asks for
    size: float = 1  # every clip is played so much faster, which at 1.3 makes it a child's size
    twins: int = 0  # so many other players have the first one's voice
    words: tuple[str, ...] = ()  # only these are phrases
    layout: Layout = "mono"
    reverberation: float = 0.4
    measured: bool = False  # a measured room in place of a simulated one
    noise_db: float = 25
    noises: tuple[str, ...] = ()  # kinds, of which a table has one in place of the plain noise
    # The rest leave the roll call as it is.
    callers: int = 1
    gap: tuple[float, float] = (0.08, 0.3)  # seconds from the first caller to each later one
    first_db: float | None = None  # the first caller's level against the others'
    clipped: float | None = None  # the share of its peak at which a race is cut off
    stray: Stray | None = None  # just before the call or, with no callers, in its place

    def roll_call(self) -> "Setting":
        return replace(self, callers=1, gap=Setting.gap, first_db=None, clipped=None, stray=None)


@dataclass(frozen=True)
class Race:
    samples: Samples
    calls: tuple[Call, ...]  # the truth, earliest first
    talk: float | None = None  # the onset of a voice that makes no call


class Table:
    """Players in a room, after their roll call. No race uses a clip that the roll call did."""

    def __init__(self, speech: Speech, setting: Setting, seed: int) -> None:
        self.setting = setting
        self.rng = rng = np.random.default_rng([seed, speech.split == "report"])
        self._usable = slice(None)
        self._sentences = speech.sentences
        size = setting.players, setting.phrases
        if setting.style == "calm":
            lineup = calm_lineup(speech, *size, setting.takes, setting.words, rng)
        else:
            lineup = excited_lineup(speech, *size, setting.style, setting.warm_up, rng)
        lineup = lineup.with_twins(setting.twins)
        self.language, self.players, self._clips = lineup.language, lineup.players, lineup.calls
        self.phrases, self._spare = lineup.words[: setting.phrases], lineup.words[setting.phrases :]
        self.seats = {player: seat for seat, player in enumerate(self.players)}
        self.room = _room_for(speech, setting, seed)
        self._speech, self.noise = speech, _noise_for(speech, setting, rng)
        self.takes = [
            Take(player, phrase, self._take(self.seats[player], clip))
            for player, phrase, clip in self._asked_for(lineup.takes)
        ]

    def race(self, setting: Setting | None = None) -> Race:
        """A random race, as the table's own setting has it unless another is given."""
        setting, rng = setting or self.setting, self.rng
        players = rng.permutation(self.players)[: setting.callers].tolist()
        phrases, turn = rng.permutation(self.phrases).tolist(), int(rng.random() >= 0.5)
        gaps = [0, *sorted(rng.uniform(*setting.gap, setting.players))]
        onset = rng.uniform(*SILENCE) + 0.4 * bool(setting.stray)
        calls = [
            Call(player, self._first_said(player, np.roll(phrases, -n * turn)), onset + gaps[n])
            for n, player in enumerate(players)
        ]
        voices = [self.voice(call) for call in calls]
        if setting.first_db is not None:
            level = rng.uniform(-LEVEL_DB, LEVEL_DB)
            voices = [replace(voice, gain_db=level) for voice in voices]
            voices[0] = replace(voices[0], gain_db=level + setting.first_db)
        if setting.stray:
            voices.append(self._stray(setting.stray, onset, voices))
        is_new = setting.noises != self.setting.noises  # it began after the roll call
        noise = _noise_for(self._speech, setting, rng) if is_new else self.noise
        seconds = None if voices else NOISE_SECONDS
        samples = self.room.record(
            voices, rng, noise_db=setting.noise_db, noise=noise, seconds=seconds
        )
        if setting.clipped:
            limit = np.abs(samples).max() * setting.clipped
            samples = np.clip(samples / limit, -1, 1)
        is_talk = setting.stray in ("other word", "chatter")
        return Race(samples, tuple(calls), onset if is_talk else None)

    def voice(self, call: Call) -> Voice:
        own = self._clips[call.player, call.phrase]
        clips = own[self._usable] or own
        clip = self._sized(clips[self.rng.integers(len(clips))])
        return Voice(clip, self.seats[call.player], call.onset)

    def record(self, voices: list[Voice]) -> Samples:
        return self.room.record(voices, self.rng, noise_db=self.setting.noise_db, noise=self.noise)

    @contextmanager
    def using_clips(self, which: slice) -> Iterator[None]:
        """Race with only some of each word's clips, so that the rest stay unheard."""
        self._usable = which
        yield
        self._usable = slice(None)

    def learned_call(self) -> Take | None:
        """A call as the judge would keep it from a game. No race then has its clip."""
        pairs = [p for p, own in self._clips.items() if len(own) > 1 and p[1] in self.phrases]
        if not pairs:
            return None
        player, phrase = pair = pairs[self.rng.integers(len(pairs))]
        clip, *self._clips[pair] = self._clips[pair]
        voice = Voice(self._sized(clip), self.seats[player], SILENCE[0])
        return Take(player, phrase, self.record([voice]), learned=True)

    def seconds(self, player: str, phrase: str) -> float:
        return float(np.mean([len(clip) for clip in self._clips[player, phrase]])) / RATE

    def spare_word(self, player: str, onset: float) -> Voice:
        """A word that is none of the table's phrases."""
        word = self._first_said(player, self.rng.permutation(self._spare))
        return self.voice(Call(player, word, onset))

    def _first_said(self, player: str, words: np.ndarray) -> str:
        for word in words.tolist():
            if self._clips[player, word]:
                return word
        raise TooFewSpeakersError("the speakers share no word beyond the phrases")

    def _asked_for(self, takes: Clips) -> Iterator[tuple[str, str, Samples]]:
        """In a game, as many phrases as players stand for their nicknames."""
        are_nicknames = len(self.phrases) == len(self.players)
        names = self.phrases if are_nicknames else self.players
        plan = plan_warm_up(names, dict.fromkeys(names, ()), self.phrases)
        for player, name in zip(self.players, names, strict=True):
            for phrase in self.phrases:
                clips = takes[player, phrase]
                if self.setting.as_in_a_game:
                    clips = clips[::-1][: plan[name].count(phrase)]
                yield from ((player, phrase, clip) for clip in clips)

    def _sized(self, clip: Samples) -> Samples:
        clip = clip if self.setting.size == 1 else speed_up(clip, self.setting.size)
        return clip * (SPEECH_RMS / speech_level(clip))

    def _take(self, seat: int, clip: Samples) -> Samples:
        voices = [Voice(self._sized(clip), seat, self.rng.uniform(*SILENCE))]
        noise_db = self.setting.noise_db
        return self.room.record(
            voices, self.rng, noise_db=noise_db, noise=self.noise, roll_call=True
        )

    def _stray(self, kind: Stray, onset: float, callers: list[Voice]) -> Voice:
        rng = self.rng
        seat = callers[0].seat if callers else int(rng.integers(len(self.players)))
        if kind == "other word":
            return self.spare_word(self.players[seat], onset)
        if kind == "chatter":
            sentence = self._sentences[rng.integers(len(self._sentences))]
            return Voice(sentence[: CHATTER_SECONDS * RATE], seat, onset)
        sound = getattr(noises, kind)(rng) * SPEECH_RMS
        if kind == "breath":
            start = onset - len(sound) / RATE - rng.uniform(0.02, 0.15)
        else:
            start = onset - rng.uniform(0.08, 0.4)
        return Voice(sound, seat, start + LEAD_IN, rng.uniform(*STRAY_DB[kind]))


def _noise_for(speech: Speech, setting: Setting, rng: Generator) -> Samples | None:
    if not setting.noises:
        return None
    kind = str(rng.choice(setting.noises))
    if kind in MADE_UP:
        return MADE_UP[kind](8 * RATE, rng)
    if not (clips := speech.folder and load_noises(speech.folder, speech.split).get(kind)):
        raise TooFewSpeakersError(f"there is no recording of {kind}")
    return clips[rng.integers(len(clips))]


def _room_for(speech: Speech, setting: Setting, seed: int) -> Room:
    if not setting.measured:
        own = seed % ROOMS + ROOMS * {"report": 2, "tune": 1, "train": 0}[speech.split]
        return _room(setting.players, setting.layout, setting.reverberation, own)
    rooms = load_rooms(speech.folder, speech.split).values() if speech.folder else ()
    if not (rooms := [r for r in rooms if MeasuredRoom.holds(r, setting.players, setting.layout)]):
        raise TooFewSpeakersError(f"no measured room has {setting.players} such seats")
    return MeasuredRoom(rooms[seed % len(rooms)], setting.players, setting.layout)


@lru_cache(maxsize=12 * ROOMS)
def _room(seats: int, layout: Layout, reverberation: float, seed: int) -> Room:
    return Room(seats, layout, reverberation, seed)
