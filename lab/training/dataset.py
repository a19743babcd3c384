"""The weigher's dataset: races at tables of every kind, each compared with the takes."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from lab.simulation.corpus import Speech, frame_powers
from lab.simulation.lineups import TooFewSpeakersError
from lab.simulation.races import HOUSEHOLD, MADE_UP, TICKING, Race, Setting, Table
from lab.simulation.surroundings import MACHINE
from lab.simulation.voices import synthetic_speech
from voicegm.hearing.judge import Judge, Take
from voicegm.hearing.judge.features import Features
from voicegm.hearing.judge.voice_model import VoiceModel
from voicegm.sound import to_samples

RACES = 22  # at each table
TESTERS = 0.3  # of the small calm tables have synthetic voices
NEW_NOISE = 0.1  # of the races at a quiet table have a noise that the takes lack
MOVED_SHARE = 0.03  # of the races, where seats are heard: the players sit in each other's
NOISES = (*TICKING, *TICKING, *HOUSEHOLD, MACHINE, "chainsaw", "helicopter", *MADE_UP, *MADE_UP)


@dataclass(frozen=True)
class Trial:
    race: Race  # without its samples
    setting: Setting
    starts: list[Features]


@dataclass(frozen=True)
class TableTrials:
    """Races against one set of takes."""

    speakers: str  # tables that differ in this share no speaker
    players: list[str]
    phrases: list[str]
    trials: list[Trial]


def trials_at(folder: Path, model: VoiceModel, index: int) -> list[TableTrials]:
    """One table's races against all of its takes, and against some of them."""
    rng = np.random.default_rng([3, index])
    table, speakers = _table(folder, index, rng)
    learned = rng.integers(4 * len(table.players)) * (rng.random() < 0.4)
    takes = [*table.takes, *filter(None, (table.learned_call() for _ in range(learned)))]
    judges = Judge(takes, model), Judge(_some_of(takes, rng), model)
    rosters = [judge.comparer.roster for judge in judges]
    tables = [TableTrials(speakers, roster.players, roster.phrases, []) for roster in rosters]
    for _ in range(RACES):
        race, setting = _race(table, rng)
        bursts = judges[0].bursts(race.samples)
        for judge, own in zip(judges, tables, strict=True):
            starts = list(map(judge.comparer.compare, bursts))
            own.trials.append(Trial(replace(race, samples=None), setting, starts))
    return tables


def _some_of(takes: list[Take], rng: Generator) -> list[Take]:
    """Each player keeps at least one. A phrase that loses all of its takes is another word."""
    dropped = rng.choice([take.phrase for take in takes]) if rng.random() < 0.5 else None
    kept = []
    for player in dict.fromkeys(take.player for take in takes):
        own = [take for take in takes if take.player == player and not take.learned]
        kept += [t for t in own if t.phrase != dropped and rng.random() < 0.7] or own[:1]
    return kept


def _table(folder: Path, index: int, rng: Generator) -> tuple[Table, str]:
    while True:
        setting = _table_setting(rng)
        # The actors who trained the describer are many, and it does little better on them.
        split = "train" if setting.style != "calm" and rng.random() < 0.6 else "tune"
        speech = Speech.load(folder, "tune")
        if split == "train":
            speech = replace(speech, split=split)
        elif setting.style == "calm" and setting.players <= 4 and rng.random() < TESTERS:
            speech = replace(speech, languages=synthetic_speech().languages)
            setting = _as_a_tester(setting, rng)
        # Rooms are slow to simulate, so the odd shapes share a few.
        is_usual = (setting.players, setting.reverberation, setting.layout) == (4, 0.4, "mono")
        try:
            table = Table(speech, setting, 500_000 + 10 * index + rng.integers(1 + 5 * is_usual))
        except TooFewSpeakersError:
            continue
        return table, f"{split} {table.language}"


def _table_setting(rng: Generator) -> Setting:
    players = int(rng.choice([1, 2, 3, 4, 6, 10], p=[0.02, 0.08, 0.05, 0.74, 0.05, 0.06]))
    layouts = ["mono"] * 7 + ["stereo"] * 2 * (players > 1) + ["close"] * (players in (2, 4))
    as_in_a_game = players > 4 or rng.random() < 0.45
    phrases = rng.choice([1, 2, players if as_in_a_game else 4, 8], p=[0.1, 0.14, 0.72, 0.04])
    is_noisy = rng.random() < 0.45
    return Setting(
        players=players,
        phrases=min(int(phrases), 9),
        takes=int(rng.choice([1, 2], p=[0.4, 0.6])),
        style=str(rng.choice(["calm", "excited", "shouted"], p=[0.42, 0.46, 0.12])),
        warm_up=rng.random() < 0.65,
        as_in_a_game=as_in_a_game and rng.random() < 0.85,
        size=float(rng.choice([0.9, 1, 1.12, 1.3], p=[0.13, 0.61, 0.13, 0.13])),
        twins=int(rng.random() < 0.07) * int(rng.integers(players)),
        layout=str(rng.choice(layouts)),
        reverberation=rng.choice([0.25, 0.4, 0.65], p=[0.15, 0.7, 0.15]) if players == 4 else 0.4,
        measured=rng.random() < 0.2,
        noise_db=rng.uniform(8, 18) if is_noisy else rng.choice([17, 25, 25, 25, 25, 35, 55]),
        noises=NOISES if is_noisy else (),
    )


def _as_a_tester(setting: Setting, rng: Generator) -> Setting:
    """Testers use synthetic voices, often with no room."""
    return replace(
        setting,
        phrases=min(setting.phrases, 4),
        reverberation=rng.choice([0, 0.4]),
        measured=False,
        noise_db=setting.noise_db if setting.noises else rng.choice([25, 35, 55]),
    )


def _race(table: Table, rng: Generator) -> tuple[Race, Setting]:
    seats, setting = table.seats, _race_setting(table.setting, rng)
    if table.room.channels > 1 and rng.random() < MOVED_SHARE:
        table.seats = dict(zip(np.roll(table.players, 1).tolist(), seats.values(), strict=True))
    try:
        race = table.race(setting)
    except TooFewSpeakersError:
        race, setting = table.race(), table.setting
    table.seats = seats
    if not race.calls or rng.random() < 0.6:
        return race, setting
    # In play the judge starts as soon as the ear has heard a short silence.
    powers = frame_powers(race.samples[:, 0])
    end = 0.005 * np.flatnonzero(powers > powers.max() / 200)[-1] + 0.1
    return replace(race, samples=race.samples[: to_samples(end)]), setting


def _race_setting(table: Setting, rng: Generator) -> Setting:
    if not table.noises and rng.random() < NEW_NOISE:
        table = replace(table, noises=NOISES, noise_db=rng.uniform(8, 18))
    if rng.random() < 0.27:
        strays = ["other word", "chatter", "clap", "knock", None]
        odds = [0.42, 0.23, 0, 0, 0.35] if table.noises else [0.6, 0.32, 0.04, 0.04, 0]
        return replace(table, callers=0, stray=strays[rng.choice(5, p=odds)])
    callers = min(int(rng.choice([1, 2, 3], p=[0.43, 0.49, 0.08])), table.players)
    gaps = [(0, 0.02), (0.02, 0.08), (0.08, 0.3), (0.3, 0.6), (0.6, 1.3)]
    is_clipped = rng.random() < (0.02 if table.style == "calm" else 0.12)
    return replace(
        table,
        callers=callers,
        gap=gaps[rng.choice(5, p=[0.17, 0.05, 0.66, 0.07, 0.05])],
        first_db=rng.uniform(-11, -6) if callers > 1 and rng.random() < 0.17 else None,
        clipped=rng.uniform(0.2, 0.7) if is_clipped else None,
        stray=str(rng.choice(["knock", "breath", "clap"])) if rng.random() < 0.07 else None,
    )
