"""The weigher: from the features of one start to the fits of `decision.Start`.

It treats all pairs alike, so it serves any number of players and phrases in any order. It is fitted
through the same sums as `decision.chances`, with every call equally likely.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lab.training.dataset import TableTrials
from lab.training.labels import LONGEST_CHAIN, NOISE, SPEECH, Link, chains
from voicegm.hearing.judge.features import Features

OUTPUTS = ("calls", "other_speech", "third")
WIDTH = 48
EPOCHS = 8
BATCH = 96  # chains
LEARNING_RATE = 5e-3
WEIGHT_DECAY = 0.2
# Networks are fitted apart, and their fits averaged. Each has so much noise on its features, in
# spreads: without it a member learns its tables by heart.
BLURS = (0.15, 0.15, 0.15, 0.4)
SUREST = 30  # log odds
NEVER = -1e4

Inputs = Callable[[Features], dict[str, np.ndarray]]


class Member(nn.Module):
    def __init__(self, pairs: int, burst: int) -> None:
        super().__init__()
        self.pair, self.burst = nn.Linear(pairs, WIDTH), nn.Linear(burst, WIDTH)
        self.plain = nn.Linear(pairs, 3)
        self.beside = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.fits = nn.Linear(WIDTH, 3)
        self.summary = nn.Linear(2 * WIDTH, WIDTH)
        self.shared_fits = nn.Linear(WIDTH, 5)

    def forward(self, pairs: Tensor, burst: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        whole = self.burst(burst)
        own = functional.gelu(self.pair(pairs) + whole[:, None, None])
        # Each pair is set beside the strongest of its player, of its phrase, and of all.
        of_player, of_phrase = own.amax(2, keepdim=True), own.amax(1, keepdim=True)
        parts = own, of_player, of_phrase, of_player.amax(1, keepdim=True)
        own = functional.gelu(sum(own(part) for own, part in zip(self.beside, parts, strict=True)))
        summary = functional.gelu(self.summary(torch.cat([own.amax((1, 2)), whole], dim=-1)))
        shared = self.shared_fits(summary)
        calls = self.fits(own) + self.plain(pairs) + shared[:, None, None, :3]
        return calls.permute(0, 3, 1, 2), shared[:, 3], shared[:, 4]


class Weigher(nn.Module):
    def __init__(self, pairs: Tensor, burst: Tensor, members: int) -> None:
        """It is given a sample of each input, as (rows, numbers)."""
        super().__init__()
        for name, sample in (("pairs", pairs), ("burst", burst)):
            self.register_buffer(f"usual_{name}", sample.mean(0))
            self.register_buffer(f"spread_{name}", sample.std(0) + 0.02)
        sizes = 2 * pairs.shape[1], burst.shape[1]
        self.members = nn.ModuleList(Member(*sizes) for _ in range(members))

    def standardised(self, pairs: Tensor, burst: Tensor, blur: float = 0) -> tuple[Tensor, Tensor]:
        """Each pair's features are joined by how far they are behind the best player's."""
        pairs = (pairs - self.usual_pairs) / self.spread_pairs
        burst = (burst - self.usual_burst) / self.spread_burst
        if blur:
            pairs, burst = (own + blur * torch.randn_like(own) for own in (pairs, burst))
        behind = pairs - pairs.amax(1, keepdim=True)
        return torch.cat([pairs, behind], dim=-1).clamp(-8, 8), burst.clamp(-6, 6)

    def forward(self, pairs: Tensor, burst: Tensor) -> dict[str, Tensor]:
        """(starts, players, phrases, numbers) and (starts, numbers)."""
        inputs = self.standardised(pairs, burst)
        opinions = zip(*(member(*inputs) for member in self.members), strict=True)
        fits = (torch.stack(own).mean(0).clamp(-SUREST, SUREST) for own in opinions)
        return dict(zip(OUTPUTS, fits, strict=True))


@dataclass(frozen=True)
class Batch:
    """Chains of tables with one number of players and of phrases."""

    pairs: Tensor  # (starts, players, phrases, numbers)
    burst: Tensor  # (starts, numbers)
    passes: Tensor  # (starts, 2): 0 if it may be noise, and speech, or else `NEVER`
    first: Tensor  # (starts, answers)
    joins: Tensor  # (starts, answers, players)
    credit: Tensor  # (starts, answers), as logs
    links: Tensor  # (chains, LONGEST_CHAIN): their starts, and then -1

    @classmethod
    def of(cls, some: Sequence[list[Link]], inputs: Inputs) -> "Batch":
        links = [link for chain in some for link in chain]
        given = [inputs(link.features) for link in links]
        pairs, burst = (np.stack([own[name] for own in given]) for name in ("pairs", "burst"))
        first, credit = np.zeros((len(links), 2), int), np.full((len(links), 2), NEVER, np.float32)
        joins = np.zeros((len(links), 2, pairs.shape[1]), int)
        for row, link in enumerate(links):
            for column, answer in enumerate(link.answers):
                first[row, column], joins[row, column] = answer.first, answer.joins
                credit[row, column] = math.log(answer.credit)
        passes = [[NEVER * (k not in link.passes_as) for k in (NOISE, SPEECH)] for link in links]
        places, lengths = np.arange(LONGEST_CHAIN), np.array([[len(chain)] for chain in some])
        rows = np.where(places < lengths, lengths.cumsum(axis=0) - lengths + places, -1)
        arrays = pairs, burst, np.float32(passes), first, joins, credit, rows
        return cls(*map(torch.from_numpy, arrays))

    def losses(self, calls: Tensor, other_speech: Tensor, third: Tensor) -> Tensor:
        """(chains,): minus the log chance that each is right."""
        starts, _, players, phrases = calls.shape
        first, later, level = (calls - math.log(players * phrases)).unbind(1)
        joining = functional.pad(torch.cat([later, level], dim=-1), (1, 0))
        # For each player as the first voice, and for other speech: who may join it.
        others = 1 - torch.eye(players + 1, players)
        each = joining[..., 1:].logsumexp(-1).double().exp()[:, None] * others
        two = (each[..., 1:] * each.cumsum(-1)[..., :-1]).sum(-1)
        ways = (1 + each.sum(-1) + third.exp()[:, None] * two).log().float()
        opening = torch.cat([first.flatten(1), other_speech[:, None]], dim=1)
        speakers = torch.cat([first.logsumexp(-1), other_speech[:, None]], dim=1)
        total = functional.pad(speakers + ways, (0, 1)).logsumexp(1)
        no_call = torch.stack([0 * other_speech, other_speech], dim=1)
        passed = (no_call + self.passes).logsumexp(1) - total
        joined = joining.gather(2, self.joins.transpose(1, 2)).sum(1)
        joined = joined + third[:, None] * ((self.joins > 0).sum(-1) > 1)
        found = opening[torch.arange(starts)[:, None], self.first] + joined + self.credit
        found = found.logsumexp(1) - total
        passed = functional.pad(passed, (0, 1))[self.links]
        found = functional.pad(found, (0, 1), value=NEVER)[self.links]
        of_call = (passed.cumsum(1) - passed + found).logsumexp(1)
        return -torch.where(of_call > NEVER / 2, of_call, passed.sum(1))


def batches(tables: Sequence[TableTrials], inputs: Inputs = Features.inputs) -> list[Batch]:
    rng, by_shape = np.random.default_rng(0), defaultdict(list)
    for table in tables:
        for trial in table.trials:
            by_shape[len(table.players), len(table.phrases)] += chains(table, trial)
    return [
        Batch.of([own[index] for index in some], inputs)
        for own in by_shape.values()
        for some in np.array_split(rng.permutation(len(own)), -(-len(own) // BATCH))
    ]


def fit_weigher(dataset: Sequence[Batch], blurs: Sequence[float] = BLURS) -> Weigher:
    torch.manual_seed(4)
    rng = np.random.default_rng(4)
    pairs = torch.cat([batch.pairs[::4].flatten(0, 2) for batch in dataset])
    weigher = Weigher(pairs, torch.cat([batch.burst for batch in dataset]), len(blurs))
    for member, blur in zip(weigher.members, blurs, strict=True):
        optimiser = torch.optim.AdamW(member.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
        steps = EPOCHS * len(dataset)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, LEARNING_RATE, steps, pct_start=0.1
        )
        for index in rng.permutation(steps) % len(dataset):
            batch = dataset[index]
            fits = member(*weigher.standardised(batch.pairs, batch.burst, blur))
            (batch.losses(*fits).sum() / BATCH).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return weigher
