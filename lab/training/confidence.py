"""Fit the weighing networks to races of the tuning speakers, whom the describer never heard."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from lab.simulation.corpus import Speech, prepare
from lab.simulation.races import Race, Setting, Table
from lab.simulation.voices import speed_up, synthetic_speech
from lab.training.fitting import save
from voicegm.hearing.judge import Judge, Take
from voicegm.hearing.judge.bursts import Burst, Recording, rivals, starts
from voicegm.hearing.judge.evidence import Roll
from voicegm.hearing.judge.weighing import MEMBERS, TRUST
from voicegm.table.verdict import Call

TABLES = 330
RACES = 40  # at each table
SIZES = (0.88, 1, 1.14, 1.3)  # speeds that make one speaker into several, the last as a child
DEAD_HEAT = 0.03  # seconds
TOO_EARLY = 0.12  # seconds: a burst that starts this long before the first call is not that call
ON_TIME = 0.04  # seconds
WIDTH = 32
STEPS = 1200
TABLES_A_STEP = 6


@dataclass(frozen=True)
class Lesson:
    """The bursts of one table, with their truth."""

    scores: Tensor  # (bursts, stream, pairs + 1)
    of_pairs: Tensor  # (bursts, pairs, clues)
    of_burst: Tensor  # (bursts, clues)
    first: Tensor  # (bursts,): a pair, or one past the last for none
    later: Tensor  # (bursts, players): each one's phrase, or one past the last for none
    timing: Tensor  # (bursts, 2): whether it is a dead heat, and whether it is on time


class Weigher(nn.Module):
    """`weighing._opinion` for tables at which everyone has every phrase."""

    def __init__(self, pair_clues: int, burst_clues: int) -> None:
        super().__init__()
        self.pair = nn.Linear(pair_clues, WIDTH)
        self.burst = nn.Linear(burst_clues, WIDTH)
        self.compare = nn.Linear(4 * WIDTH, WIDTH)
        self.sum_up = nn.Linear(2 * WIDTH, WIDTH)
        self.pair_odds = nn.Linear(WIDTH, 2)
        self.burst_odds = nn.Linear(WIDTH, 3)

    def loss(self, lesson: Lesson) -> Tensor:
        bursts, players = lesson.later.shape
        burst = self.burst(lesson.of_burst)
        own = (self.pair(lesson.of_pairs) + burst[:, None]).relu().view(bursts, players, -1, WIDTH)
        of_player, of_phrase = own.amax(2, keepdim=True), own.amax(1, keepdim=True)
        of_others = (of_player * (1 - torch.eye(players))[..., None]).amax(1)[:, :, None]
        beside = torch.broadcast_tensors(own, of_player, of_phrase, of_others)
        compared = self.compare(torch.cat(beside, dim=-1)).relu().flatten(1, 2)
        summary = self.sum_up(torch.cat([compared.amax(1), burst], dim=-1)).relu()
        nobody, timing = self.burst_odds(summary).split([1, 2], dim=1)
        odds = TRUST * (lesson.scores[..., :-1] - lesson.scores[..., -1:])
        odds = odds + self.pair_odds(compared).transpose(1, 2)
        first = torch.cat([odds[:, 0], nobody], dim=1)
        later = functional.pad(odds[:, 1].reshape(bursts * players, -1), (0, 1))
        return (
            functional.cross_entropy(first, lesson.first)
            + functional.cross_entropy(later, lesson.later.flatten()) * players / 3
            + functional.binary_cross_entropy_with_logits(timing, lesson.timing) * 2
        )


def train_weighing(folder: Path, out: Path) -> None:
    lessons = [study(takes, races) for takes, races in rehearsals(folder)]
    save(fit(lessons), out / "weighing.npz")


def rehearsals(folder: Path) -> Iterator[tuple[list[Take], list[Race]]]:
    """Tables of every size and layout, each with races of every kind."""
    rng = np.random.default_rng(3)
    real = Speech.load(folder, "tune")
    resized, synthetic = _resized(real), replace(synthetic_speech(), sentences=real.sentences)
    for index in range(TABLES):
        setting = _table_setting(rng)
        speech = resized if setting.players > 4 or rng.random() < 0.35 else real
        if setting.players <= 4 and rng.random() < 0.07:
            speech, setting = synthetic, replace(setting, phrases=min(setting.phrases, 4))
        # Rooms are slow to simulate, so the odd shapes share a few.
        usual = (setting.players, setting.reverberation) == (4, 0.4)
        table = Table(speech, setting, 500_000 + 10 * index + rng.integers(10 if usual else 1))
        yield table.takes, [table.race(_race_setting(setting, rng)) for _ in range(RACES)]


def study(takes: list[Take], races: list[Race]) -> Lesson:
    roll = Judge(takes).roll_call
    assert roll is not None
    rows = []
    for race in races:
        recording = Recording.of(race.samples)
        for steps in starts(recording.onsets)[:2]:
            bursts = rivals(recording, steps, roll.burst_steps)
            rows += [_row(roll, burst, race.calls) for burst in bursts]
            if race.calls and max(b.onset for b in bursts) > race.calls[0].onset - TOO_EARLY:
                break
    return Lesson(*(torch.from_numpy(np.array(column)) for column in zip(*rows, strict=True)))


def fit(lessons: list[Lesson]) -> nn.ModuleList:
    torch.manual_seed(4)
    rng = np.random.default_rng(4)
    scales = {}
    for layer, field in (("pair", "of_pairs"), ("burst", "of_burst")):
        clues = torch.cat([getattr(lesson, field).flatten(0, -2) for lesson in lessons])
        scales[layer] = clues.mean(0), clues.std(0) + 0.02
    lessons = [
        replace(
            lesson,
            of_pairs=(lesson.of_pairs - scales["pair"][0]) / scales["pair"][1],
            of_burst=(lesson.of_burst - scales["burst"][0]) / scales["burst"][1],
        )
        for lesson in lessons
    ]
    sizes = lessons[0].of_pairs.shape[-1], lessons[0].of_burst.shape[-1]
    members = nn.ModuleList(Weigher(*sizes) for _ in range(MEMBERS))
    for member in members:
        optimiser = torch.optim.AdamW(member.parameters(), 4e-3, weight_decay=0.3, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, STEPS, pct_start=0.1)
        for chosen in rng.integers(len(lessons), size=(STEPS, TABLES_A_STEP)):
            optimiser.zero_grad()
            sum(member.loss(lessons[index]) for index in chosen).backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():  # fold the scaling into the first layers
            for name, (mean, spread) in scales.items():
                layer = member.get_submodule(name)
                layer.weight /= spread
                layer.bias -= layer.weight @ mean
    return members


def _row(roll: Roll, burst: Burst, calls: tuple[Call, ...]) -> tuple:
    """One burst's entry in each field of a `Lesson`."""
    if calls and burst.onset < calls[0].onset - TOO_EARLY:
        calls = ()
    pairs = [roll.pairs.index((call.player, call.phrase)) for call in calls]
    later = np.full(len(roll.players), roll.phrase_of.max() + 1)
    later[roll.player_of[pairs[1:]]] = roll.phrase_of[pairs[1:]]
    first = pairs[0] if pairs else len(roll.pairs)
    tied = len(calls) > 1 and calls[1].onset - calls[0].onset < DEAD_HEAT
    on_time = bool(calls) and abs(burst.onset - calls[0].onset) < ON_TIME
    evidence = roll.examine(burst)
    timing = np.float32([tied, on_time])
    return evidence.scores, evidence.of_pairs, evidence.of_burst, first, later, timing


def _resized(speech: Speech) -> Speech:
    languages = defaultdict(dict)
    for language, speakers in speech.languages.items():
        for name, words in speakers.items():
            for size in SIZES:
                languages[language][f"{name} x{size}"] = {
                    word: [prepare(speed_up(clip, size)) for clip in clips]
                    for word, clips in words.items()
                }
    return replace(speech, languages=dict(languages))


def _table_setting(rng: Generator) -> Setting:
    players = int(rng.choice([1, 2, 3, 4, 6, 10], p=[0.02, 0.08, 0.05, 0.7, 0.07, 0.08]))
    layouts = ["mono"] * 4 + ["stereo"] * (players > 1) + ["close"] * (1 < players < 10)
    return Setting(
        players=players,
        phrases=int(rng.choice([1, 2, 4, 6, 9], p=[0.08, 0.06, 0.7, 0.08, 0.08])),
        takes=int(rng.choice([1, 2, 4], p=[0.8, 0.2, 0] if players > 4 else [0.22, 0.7, 0.08])),
        layout=str(rng.choice(layouts)),
        reverberation=rng.choice([0, 0.25, 0.4, 0.65], p=[0.05, 0.15, 0.6, 0.2])
        if players == 4
        else 0.4,
        noise_db=rng.choice([10, 17, 25, 35, 55], p=[0.1, 0.1, 0.62, 0.12, 0.06]),
        recorded_noise=rng.random() < 0.25,
    )


def _race_setting(table: Setting, rng: Generator) -> Setting:
    if rng.random() < 0.14:
        stray = rng.choice(["other word", "chatter", "clap", "knock"], p=[0.6, 0.3, 0.05, 0.05])
        return replace(table, callers=0, stray=str(stray))
    callers = min(int(rng.choice([1, 2, 3], p=[0.36, 0.52, 0.12])), table.players)
    gaps = [(0, 0.02), (0.02, 0.08), (0.08, 0.3), (0.3, 0.6)]
    shouted = rng.random() < 0.12
    return replace(
        table,
        callers=callers,
        gap=gaps[rng.choice(4, p=[0.17, 0.07, 0.69, 0.07])],
        first_db=rng.uniform(-11, -6) if callers > 1 and rng.random() < 0.17 else None,
        noise_db=rng.uniform(9, 25) if rng.random() < 0.08 else table.noise_db,
        shouted=shouted,
        clipped=rng.uniform(0.25, 0.7) if shouted and rng.random() < 0.4 else None,
        stray=str(rng.choice(["knock", "breath", "clap"])) if rng.random() < 0.08 else None,
    )
