"""The weigher, fitted to races of the tuning speakers, whom the describer never heard."""

from dataclasses import astuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lab.training.rehearsals import Lesson
from voicegm.hearing.judge.evidence import JOINT_ODDS

INPUTS = ("words", "pairs", "seats", "burst")
MEMBERS = 5  # networks fitted apart, whose log odds are averaged
WIDTH = 32
STEPS = 2200
TABLES_A_STEP = 4
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.3
# Noise added to each input's clues, in spreads: without it a member learns its tables by heart.
BLURS = (0.2, 0.35, 0.15, 0.1)
ROUGH_SHARE = 0.5  # of the describer's own log odds, which a member only has to correct
MOST_VOICES = 3
# How much a burst counts in learning whether there was a call. One that starts off the onset seldom
# decides a race, since it has a rival that is on time. Noise is far commoner in play than here.
LATE_WEIGHT, NOISE_WEIGHT = 0.25, 2


class Member(nn.Module):
    def __init__(self, words: int, pairs: int, seats: int, burst: int) -> None:
        super().__init__()
        self.word, self.burst_for_word = nn.Linear(words, WIDTH), nn.Linear(burst, WIDTH)
        self.word_odds = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.pair = nn.Linear(pairs + seats + words, WIDTH)
        self.burst = nn.Linear(burst, WIDTH)
        self.plain_odds = nn.Linear(pairs + seats + words, 2)
        self.compare = nn.Linear(4 * WIDTH, WIDTH)
        self.pair_odds = nn.Linear(WIDTH, 2)
        self.vouch = nn.Linear(WIDTH, 1)
        self.sum_up = nn.Linear(2 * WIDTH, WIDTH)
        self.burst_odds = nn.Linear(WIDTH, 2 + MOST_VOICES + 1)

    def forward(
        self, words: Tensor, pairs: Tensor, seats: Tensor, burst: Tensor, rough: Tensor
    ) -> list[Tensor]:
        of_word = (self.word(words) + self.burst_for_word(burst)[:, None]).relu()
        nobody = -self.word_odds(of_word)[..., 0].logsumexp(dim=1)

        clues = torch.cat([pairs, seats, words[:, None] + 0 * pairs[..., :1]], dim=-1)
        whole = self.burst(burst)
        own = (self.pair(clues) + whole[:, None, None]).relu()
        # Each pair is set beside the strongest of its player, of its phrase, and of all.
        of_player, of_phrase = own.amax(2, keepdim=True), own.amax(1, keepdim=True)
        beside = [own, of_player, of_phrase, of_player.amax(1, keepdim=True)]
        weights = self.compare.weight.split(WIDTH, dim=1)
        compared = sum(part @ own.T for part, own in zip(beside, weights, strict=True))
        compared = (compared + self.compare.bias).relu()
        calls = self.pair_odds(compared) + self.plain_odds(clues) + ROUGH_SHARE * rough
        calls = calls.permute(0, 3, 1, 2)
        # A voice that fits can vouch for a call, but one that fits nobody is not held against it.
        nobody = nobody - functional.softplus(self.vouch(compared)[..., 0].amax((1, 2)))
        summary = self.sum_up(torch.cat([compared.amax((1, 2)), whole], dim=-1)).relu()
        return [calls, nobody, *self.burst_odds(summary).split([2, MOST_VOICES + 1], dim=1)]


class Weigher(nn.Module):
    """The shapes are those of `Lesson`. `voicegm.hearing.judge.weighing` reads the outputs."""

    def __init__(self, lessons: list[Lesson]) -> None:
        super().__init__()
        sizes = []
        for name in INPUTS:
            clues = torch.cat([torch.tensor(getattr(own, name)).flatten(0, -2) for own in lessons])
            # With no seat known those clues are zero, and must stay so.
            known = clues[clues.any(dim=1)]
            self.register_buffer(f"usual_{name}", known.mean(0) * (name != "seats"))
            self.register_buffer(
                f"spread_{name}", known.std(0) + (0.02 if name != "seats" else 0.1)
            )
            sizes.append(clues.shape[1])
        self.members = nn.ModuleList(Member(*sizes) for _ in range(MEMBERS))

    def standardised(self, *inputs: Tensor) -> list[Tensor]:
        return [
            ((clues - self.get_buffer(f"usual_{n}")) / self.get_buffer(f"spread_{n}")).clamp(-6, 6)
            for n, clues in zip(INPUTS, inputs, strict=True)
        ]

    def forward(self, *inputs: Tensor) -> dict[str, Tensor]:
        clues, rough = self.standardised(*inputs), inputs[1][..., JOINT_ODDS]
        opinions = zip(*(member(*clues, rough) for member in self.members), strict=True)
        means = (torch.stack(own).mean(0) for own in opinions)
        return dict(zip(("calls", "nobody", "timing", "voices"), means, strict=True))


def fit_weigher(lessons: list[Lesson]) -> Weigher:
    torch.manual_seed(4)
    rng = np.random.default_rng(4)
    weigher = Weigher(lessons)
    tables = [list(map(torch.tensor, astuple(lesson))) for lesson in lessons]
    tables = [(weigher.standardised(*own[:4]), own[1][..., JOINT_ODDS], own[4:]) for own in tables]
    for member in weigher.members:
        optimiser = torch.optim.AdamW(member.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, LEARNING_RATE, STEPS, pct_start=0.1
        )
        for chosen in rng.integers(len(tables), size=(STEPS, TABLES_A_STEP)):
            optimiser.zero_grad()
            for clues, rough, answers in (tables[n] for n in chosen):
                loss(member(*map(_blurred, clues, BLURS), rough), *answers).sum().backward()
            optimiser.step()
            schedule.step()
    return weigher


def _blurred(clues: Tensor, blur: float) -> Tensor:
    return clues + blur * torch.randn_like(clues) if clues.any() else clues


def loss(
    odds: list[Tensor], first: Tensor, later: Tensor, timing: Tensor, voices: Tensor
) -> Tensor:
    calls, nobody, timing_odds, voice_odds = odds
    later_odds = functional.pad(calls[:, 1], (0, 1)).flatten(0, 1)
    is_late, is_noise = (first >= 0) & (timing[:, 1] == 0), voices == 0
    weights = torch.where(is_late, LATE_WEIGHT, torch.where(is_noise, NOISE_WEIGHT, 1.0))
    losses = [
        2
        * functional.cross_entropy(calls[:, 0].flatten(1), first, ignore_index=-1, reduction="sum"),
        functional.binary_cross_entropy_with_logits(
            nobody, (first < 0).float(), weights, reduction="sum"
        ),
        functional.cross_entropy(later_odds, later.flatten(), reduction="sum") / 3,
        2 * functional.binary_cross_entropy_with_logits(timing_odds, timing, reduction="sum"),
        functional.cross_entropy(voice_odds, voices, reduction="sum") / 2,
    ]
    return torch.stack(losses) / 40
