"""Who says what and when, in the takes and races that the networks are trained on."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from lab.training.tables import PHRASES, PLAYERS, TrainingTable
from voicegm.sound import RATE, Samples

TAKES = PLAYERS * PHRASES
NO_TAKE = TAKES  # the label of a voice that says none of the phrases
BYSTANDER = PLAYERS  # the seat of whatever is no player


@dataclass(frozen=True)
class Source:
    clip: Samples
    seat: int
    onset: float
    gain_db: float
    label: int | None = None  # which take it is like. None: not a voice


@dataclass
class Script:
    voices: list[Source]  # earliest first
    others: list[Source] = field(default_factory=list)
    anywhere: bool = False  # the call is looked for all through the first voice's speech
    run_up: Source | None = None  # what the first voice says in the same breath before it

    @property
    def onsets(self) -> list[float]:
        return [voice.onset for voice in ([self.run_up] if self.run_up else self.voices)]

    def sources(self) -> list[Source]:
        return self.voices + self.others + ([self.run_up] if self.run_up else [])

    def delayed(self, seconds: float) -> "Script":
        voices = [replace(voice, onset=voice.onset + seconds) for voice in self.voices]
        run_up = self.run_up and replace(self.run_up, onset=self.run_up.onset + seconds)
        return replace(self, voices=voices, run_up=run_up)


def roll_call(table: TrainingTable, rng: Generator) -> list[Script]:
    """By player, and then by phrase."""
    pairs = (divmod(take, PHRASES) for take in range(TAKES))
    return [Script([_voice(table, *pair, 0, rng.uniform(0.11, 0.21), 0)]) for pair in pairs]


def race(table: TrainingTable, sentences: list[Samples], rng: Generator) -> Script:
    players = rng.permutation(PLAYERS)
    onset, gain_db = rng.uniform(0.08, 0.24), rng.uniform(-3, 3)

    def voice(player: int, spare: float, onset: float, gain_db: float, like: int = -1) -> Source:
        """`spare` is the chance of a word that is no phrase, and `like` a phrase to prefer."""
        able = np.flatnonzero(table.can_race[player])
        wanted = able[(able >= PHRASES) == (table.has_words and rng.random() < spare)]
        phrase = like if like in able else rng.choice(wanted if len(wanted) else able)
        return _voice(table, player, phrase, rng.integers(1, 100), onset, gain_db)

    kind = rng.random()
    if kind < 0.03:
        return Script([])
    if kind < 0.13:  # other talk, and perhaps a call in it or straight after it
        if kind < 0.065:
            talk = sentences[rng.integers(len(sentences))]
            first = Source(talk, BYSTANDER, onset, gain_db, NO_TAKE)
        else:
            first = voice(players[0], 1, onset, gain_db)
        if kind < 0.08 and rng.random() < 0.7:
            return Script([first], anywhere=rng.random() < 0.4)
        start = rng.uniform(0.2, 0.52)
        if kind > 0.1:
            gap = len(first.clip) / RATE + rng.uniform(-0.15, 0.15)
            call = voice(players[0], 0.3, start, gain_db + rng.uniform(-3, 5))
            return Script([call], anywhere=True, run_up=replace(first, onset=start - gap))
        call = voice(players[1], 0.25, start, rng.uniform(-4, 5))
        return Script([replace(first, onset=start - rng.uniform(0.1, 0.8)), call])
    later = rng.choice(3, p=[0.34, 0.57, 0.09])
    if later and rng.random() < 0.22:
        gain_db = rng.uniform(-12, -4)
    voices = [voice(players[0], 0.04 if later else 0.2, onset, gain_db)]
    for player in players[1 : 1 + later]:
        gaps = [(0, 0.025), (0.025, 0.08), (0.08, 0.3), (0.3, 0.55)]
        gap = rng.uniform(*gaps[rng.choice(4, p=[0.17, 0.07, 0.7, 0.06])])
        is_echoed = voices[0].label != NO_TAKE and rng.random() < 0.3
        like = voices[0].label % PHRASES if is_echoed else -1
        voices.append(voice(player, 0.04, onset + gap, rng.uniform(-4, 3), like))
    return Script(sorted(voices, key=lambda source: source.onset))


def _voice(
    table: TrainingTable, player: int, phrase: int, take: int, onset: float, gain_db: float
) -> Source:
    label = player * PHRASES + phrase if phrase < PHRASES else NO_TAKE
    return Source(table.says[player][phrase](take), player, onset, gain_db, label)
