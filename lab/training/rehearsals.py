"""Tables and races of every kind for the tuning speakers, and what the judge should say of each."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from lab.simulation.corpus import Speech, frame_powers
from lab.simulation.lineups import TooFewSpeakersError
from lab.simulation.races import HOUSEHOLD, MADE_UP, TICKING, Race, Setting, Table
from lab.simulation.surroundings import MACHINE
from lab.simulation.voices import synthetic_speech
from voicegm.hearing.judge import Judge
from voicegm.hearing.judge.bursts import Burst, Recording, rivals, starts
from voicegm.hearing.judge.evidence import Examiner
from voicegm.hearing.judge.voice_model import VoiceModel
from voicegm.sound import to_samples

# Distracted tables have more noise and more races with no call. Families have voices that are
# alike, and more microphones. Testers use synthetic voices, often with no room. At hurried tables
# each player has takes of only a few phrases, as after a warm-up.
KINDS = ["plain"] * 400 + ["distracted"] * 300 + ["family"] * 200 + ["tester"] * 70
KINDS += ["hurried"] * 180
RACES = 30  # at each table
TIED = 0.03  # seconds between two callers
TOO_EARLY = 0.12  # seconds: a burst that starts this long before the first call is not that call
ON_TIME = 0.04  # seconds
LATEST = 0.7  # seconds after a burst's start: a call after that is for the next burst to find
MOVED_SHARE = 0.04  # of the races, where seats are heard: the players sit in each other's
NOISES = (*TICKING, *TICKING, *HOUSEHOLD, MACHINE, MACHINE, "chainsaw", "helicopter", *MADE_UP)


@dataclass(frozen=True)
class Lesson:
    """The bursts of one table. The first four fields are the weigher's inputs."""

    words: np.ndarray  # (bursts, phrases, clues)
    pairs: np.ndarray  # (bursts, players, phrases, clues)
    seats: np.ndarray
    burst: np.ndarray  # (bursts, clues)
    first: np.ndarray  # (bursts,): a pair, or -1 for none
    later: np.ndarray  # (bursts, players): each one's phrase, or one past the last for none
    timing: np.ndarray  # (bursts, 2): whether it is a dead heat, and whether it is on time
    voices: np.ndarray  # (bursts,)


def rehearse(folder: Path, model: VoiceModel, index: int) -> Lesson:
    rng = np.random.default_rng([3, index])
    table = _table(folder, index, rng)
    examiner, rows = Judge(table.takes, model).examiner, []
    for _ in range(RACES):
        race = _race(table, rng, KINDS[index] == "distracted")
        recording = Recording.of(race.samples, model)
        for steps in starts(recording.onsets)[:2]:
            bursts = rivals(recording, steps, examiner.burst_steps)
            rows += [_row(examiner, burst, race) for burst in bursts]
            if race.calls and max(b.onset for b in bursts) > race.calls[0].onset - TOO_EARLY:
                break
    return Lesson(*map(np.array, zip(*rows, strict=True)))


def _row(examiner: Examiner, burst: Burst, race: Race) -> tuple:
    roster, evidence = examiner.roster, examiner.examine(burst)
    calls = [call for call in race.calls if call.onset < burst.onset + LATEST]
    onset = calls[0].onset if calls else np.inf if race.talk is None else race.talk
    is_a_call = bool(calls) and burst.onset > onset - TOO_EARLY
    first = roster.pairs.index((calls[0].player, calls[0].phrase)) if is_a_call else -1
    later = np.full(len(roster.players), len(roster.phrases))
    for call in calls[is_a_call:]:
        later[roster.players.index(call.player)] = roster.phrases.index(call.phrase)
    is_tied = is_a_call and len(calls) > 1 and calls[1].onset - onset < TIED
    timing = np.float32([is_tied, abs(burst.onset - onset) < ON_TIME])
    voices = len(calls) or int(onset < burst.onset + LATEST)
    grid = len(roster.players), len(roster.phrases), -1
    pairs, seats = evidence.of_pairs.reshape(grid), evidence.of_seats.reshape(grid)
    return evidence.of_words, pairs, seats, evidence.of_burst, first, later, timing, voices


def _table(folder: Path, index: int, rng: Generator) -> Table:
    real = Speech.load(folder, "tune")
    while True:
        setting, speech = _table_setting(rng, KINDS[index] == "distracted"), real
        if KINDS[index] == "family":
            setting = _as_a_family(setting, rng)
        if KINDS[index] == "hurried":
            setting = _in_a_hurry(setting, rng)
        is_tester = KINDS[index] == "tester"
        if is_tester:
            setting = _as_a_tester(setting, rng)
        if setting.players <= 4 and setting.style == "calm" and (rng.random() < 0.1 or is_tester):
            speech = replace(real, languages=synthetic_speech().languages)
        # Rooms are slow to simulate, so the odd shapes share a few.
        is_usual = (setting.players, setting.reverberation, setting.layout) == (4, 0.4, "mono")
        try:
            return Table(
                speech, setting, 500_000 + 10 * index + rng.integers(10 if is_usual else 2)
            )
        except TooFewSpeakersError:
            continue


def _table_setting(rng: Generator, is_distracted: bool) -> Setting:
    players = int(rng.choice([1, 2, 3, 4, 6, 10], p=[0.02, 0.07, 0.05, 0.73, 0.06, 0.07]))
    layouts = ["mono"] * 7 + ["stereo"] * 2 * (players > 1) + ["close"] * (players in (2, 4))
    phrases = int(rng.choice([1, 2, 4, 6, 9], p=[0.1, 0.15, 0.63, 0.06, 0.06]))
    is_noisy = rng.random() < (0.55 if is_distracted else 0.3)
    return Setting(
        players=players,
        phrases=phrases,
        takes=int(rng.choice([1, 2, 3], p=[0.9, 0.1, 0] if players > 4 else [0.35, 0.6, 0.05])),
        style=str(rng.choice(["calm", "excited", "shouted"], p=[0.55, 0.35, 0.1])),
        warm_up=rng.random() < 0.5,
        most_takes=max(3, phrases - players + 1) if rng.random() < 0.15 else None,
        size=float(rng.choice([0.9, 1, 1.12, 1.3], p=[0.15, 0.55, 0.15, 0.15])),
        layout=str(rng.choice(layouts)),
        reverberation=rng.choice([0, 0.25, 0.4, 0.65], p=[0.06, 0.14, 0.65, 0.15])
        if players == 4
        else 0.4,
        measured=rng.random() < 0.15,
        noise_db=rng.uniform(7, 18) if is_noisy else rng.choice([17, 25, 25, 25, 25, 35, 55]),
        noises=NOISES if is_noisy else (),
    )


def _as_a_family(setting: Setting, rng: Generator) -> Setting:
    players = int(rng.choice([2, 4], p=[0.25, 0.75]))
    return replace(
        setting,
        players=players,
        twins=int(rng.choice([0, 1, players - 1], p=[0.35, 0.4, 0.25])),
        layout=str(rng.choice(["mono", "stereo", "close"], p=[0.3, 0.35, 0.35])),
        most_takes=None,
        measured=False,
        reverberation=0.4,
    )


def _as_a_tester(setting: Setting, rng: Generator) -> Setting:
    return Setting(
        players=int(rng.choice([2, 3, 4])),
        phrases=min(setting.phrases, 4),
        takes=setting.takes,
        most_takes=3 if rng.random() < 0.3 else None,
        size=setting.size,
        reverberation=rng.choice([0, 0.4]),
        noise_db=rng.choice([25, 35, 55]),
    )


def _in_a_hurry(setting: Setting, rng: Generator) -> Setting:
    players = max(setting.players, 3)
    phrases = min(max(setting.phrases, 3), players)
    return replace(setting, players=players, phrases=phrases, most_takes=int(rng.integers(1, 3)))


def _race(table: Table, rng: Generator, is_distracted: bool) -> Race:
    seats = table.seats
    if table.room.channels > 1 and rng.random() < MOVED_SHARE:
        table.seats = dict(zip(np.roll(table.players, 1).tolist(), seats.values(), strict=True))
    try:
        race = table.race(_race_setting(table.setting, rng, is_distracted))
    except TooFewSpeakersError:
        race = table.race()
    table.seats = seats
    if not race.calls or rng.random() < 0.7:
        return race
    # In play the judge starts as soon as the ear has heard a short silence.
    powers = frame_powers(race.samples[:, 0])
    end = 0.005 * np.flatnonzero(powers > powers.max() / 200)[-1] + 0.1
    return replace(race, samples=race.samples[: to_samples(end)])


def _race_setting(table: Setting, rng: Generator, is_distracted: bool) -> Setting:
    if rng.random() < (0.45 if is_distracted else 0.2):
        strays = ["other word", "chatter", "clap", "knock", None]
        odds = [0.5, 0.2, 0, 0, 0.3] if table.noises else [0.65, 0.27, 0.04, 0.04, 0]
        return replace(table, callers=0, stray=strays[rng.choice(5, p=odds)])
    callers = min(int(rng.choice([1, 2, 3], p=[0.45, 0.46, 0.09])), table.players)
    gaps = [(0, 0.02), (0.02, 0.08), (0.08, 0.3), (0.3, 0.6)]
    is_clipped = rng.random() < (0.02 if table.style == "calm" else 0.12)
    return replace(
        table,
        callers=callers,
        gap=gaps[rng.choice(4, p=[0.15, 0.06, 0.73, 0.06])],
        first_db=rng.uniform(-11, -6) if callers > 1 and rng.random() < 0.17 else None,
        clipped=rng.uniform(0.2, 0.7) if is_clipped else None,
        stray=str(rng.choice(["knock", "breath", "clap"])) if rng.random() < 0.07 else None,
    )
