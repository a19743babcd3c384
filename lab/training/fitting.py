"""Train the scanner, and the describer with its encoder. Each resumes from its checkpoint."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from lab.training.casts import KINDS, Troupe
from lab.training.encoder import Encoder
from lab.training.episodes import EPISODE_STEPS, STRETCH_STEPS, Episode, Stage
from lab.training.loop import fit, quickly, summary
from lab.training.losses import Losses, Marker, onset_loss
from lab.training.networks import Describer, Scanner

SCANNER_STEPS = 2400
DESCRIBER_STEPS = 2600
FROZEN_STEPS = 200  # the encoder learns only after these, when the describer can already read it
LEARNING_RATE = 1e-3
ENCODER_LEARNING_RATE = 2e-4
WEIGHT_DECAY = 0.05
CHECKS = 8  # tables of each kind of tuning speakers, whose figures are printed too


class Pupil(nn.Module):
    """All that is trained together."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.describer, self.marker = Encoder(), Describer(), Marker()

    def forward(self, episode: Episode, encoder_learns: bool = False) -> tuple[Losses, Losses]:
        with quickly():
            with torch.set_grad_enabled(encoder_learns):
                encoded = self.encoder(episode.levels, episode.position)
            heard = self.describer(episode.levels, encoded)
        return self.marker({name: own.float() for name, own in heard.items()}, episode)


def train_scanner(folder: Path, checkpoint: Path) -> Scanner:
    torch.manual_seed(1)
    stage = Stage(folder, "train", STRETCH_STEPS, np.random.default_rng(1))
    troupe, scanner = Troupe(folder, "train"), Scanner()
    scanner.start_from_release("scanner")

    def lesson(_: int, rng: Generator) -> Losses:
        scripts, levels = stage.stretches(troupe, rng)
        with quickly():
            odds = scanner(levels)
        return {"onsets": onset_loss(odds[..., None].float(), scripts)}

    fit(scanner, _optimisers(scanner), SCANNER_STEPS, lesson, lambda: "", checkpoint)
    return scanner


def train_describer(folder: Path, checkpoint: Path) -> Pupil:
    torch.manual_seed(2)
    rng = np.random.default_rng(2)
    stage, troupe = Stage(folder, "train", max(EPISODE_STEPS), rng), Troupe(folder, "train")
    elsewhere, strangers = Stage(folder, "tune", max(EPISODE_STEPS), rng), Troupe(folder, "tune")
    checks = {k: [elsewhere.episode(strangers, rng, k) for _ in range(CHECKS)] for k in KINDS}
    pupil = Pupil()
    pupil.encoder = Encoder.pretrained()
    pupil.describer.start_from_release("describer")
    with torch.no_grad():
        sample = [pupil.encoder(stage.episode(troupe, rng).levels) for _ in range(6)]
        sample = torch.cat([encoded.flatten(0, 1) for encoded in sample])
        pupil.describer.usual, pupil.describer.spread = sample.mean(0), sample.std(0)

    def lesson(step: int, rng: Generator) -> Losses:
        return pupil(stage.episode(troupe, rng), step > FROZEN_STEPS)[0]

    def check() -> str:
        lines = (f"{k}: {summary(pupil(e)[1] for e in own)}" for k, own in checks.items())
        return "\n  ".join(["", *lines])

    fit(pupil, _optimisers(pupil), DESCRIBER_STEPS, lesson, check, checkpoint)
    return pupil


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    groups = defaultdict(list)
    for name, values in network.named_parameters():
        is_inner = values.ndim == 2 and any(
            p in name for p in ("blocks", "entry", "extras", "aside")
        )
        groups["encoder" if name.startswith("encoder") else is_inner].append(values)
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
