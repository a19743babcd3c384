"""Train the scanner and the describer. Each resumes from its checkpoint."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from lab.training.encoder import Encoder
from lab.training.episodes import EPISODE_STEPS, STRETCH_STEPS, Acoustics, Episode
from lab.training.loop import fit, quickly, summary
from lab.training.losses import DescriberLoss, Losses, onset_loss
from lab.training.networks import Describer, Scanner
from lab.training.tables import KINDS, Speakers

LEARNING_RATE = 6e-4
ENCODER_LEARNING_RATE = 1.2e-4
WEIGHT_DECAY = 0.05
CHECKS = 6  # tables of each kind of tuning speakers, whose figures are printed too


def train_scanner(scanner: Scanner, folder: Path, steps: int, checkpoint: Path) -> None:
    acoustics = Acoustics(folder, "train", STRETCH_STEPS, np.random.default_rng(1))
    speakers = Speakers(folder, "train")

    def losses(_: int, rng: Generator) -> Losses:
        scripts, levels = acoustics.stretches(speakers, rng)
        with quickly():
            odds = scanner(levels)
        return {"onsets": onset_loss(odds[..., None].float(), scripts)}

    fit(scanner, _optimisers(scanner), steps, losses, lambda: "", checkpoint)


def new_describer(folder: Path) -> Describer:
    """Its encoder is Whisper's, and all else is random."""
    rng, describer = np.random.default_rng(2), Describer()
    acoustics = Acoustics(folder, "train", max(EPISODE_STEPS), rng)
    speakers, describer.encoder = Speakers(folder, "train"), Encoder.pretrained()
    with torch.no_grad():
        sample = [describer.encoder(acoustics.episode(speakers, rng).levels) for _ in range(6)]
        sample = torch.cat([encoded.flatten(0, 1) for encoded in sample])
        describer.usual, describer.spread = sample.mean(0), sample.std(0)
    return describer


def train_describer(describer: Describer, folder: Path, steps: int, checkpoint: Path) -> None:
    rng = np.random.default_rng(2)
    acoustics = Acoustics(folder, "train", max(EPISODE_STEPS), rng)
    elsewhere = Acoustics(folder, "tune", max(EPISODE_STEPS), rng)
    speakers, strangers = Speakers(folder, "train"), Speakers(folder, "tune")
    checks = {k: [elsewhere.episode(strangers, rng, k) for _ in range(CHECKS)] for k in KINDS}
    loss = DescriberLoss()

    def score(episode: Episode) -> tuple[Losses, Losses]:
        with quickly():
            heard = describer(episode.levels, episode.position)
        return loss({name: own.float() for name, own in heard.items()}, episode)

    def losses(_: int, rng: Generator) -> Losses:
        return score(acoustics.episode(speakers, rng))[0]

    def check() -> str:
        lines = (f"{k}: {summary(score(e)[1] for e in own)}" for k, own in checks.items())
        return "\n  ".join(["", *lines])

    both = nn.ModuleList([describer, loss])
    fit(both, _optimisers(both), steps, losses, check, checkpoint)


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    groups = defaultdict(list)
    for name, values in network.named_parameters():
        is_inner = values.ndim == 2 and any(
            p in name for p in ("blocks", "entry", "extras", "aside")
        )
        groups["encoder" if "encoder" in name else is_inner].append(values)
    others = [
        {"params": groups[False], "top_lr": LEARNING_RATE},
        {"params": groups["encoder"], "top_lr": ENCODER_LEARNING_RATE},
    ]
    return [
        Orthogonal(groups[True], {"top_lr": LEARNING_RATE}),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]


class Orthogonal(torch.optim.Optimizer):
    """Muon. PyTorch's own works in bfloat16, which is very slow on processors that lack it."""

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
            update /= update.norm() + 1e-7
            with quickly():
                for _ in range(5):  # Newton-Schulz steps, which bring the singular values near 1
                    square = update @ update.T
                    update = 3.4445 * update + (2.0315 * square @ square - 4.775 * square) @ update
            matrix *= 1 - group["lr"] * WEIGHT_DECAY
            matrix -= group["lr"] * 0.2 * max(matrix.shape) ** 0.5 * update
