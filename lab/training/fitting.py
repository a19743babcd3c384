"""Train the scanner, and the describer with its encoder. Each resumes from its checkpoint."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from lab.training.casts import KINDS, Troupe
from lab.training.encoder import Encoder
from lab.training.episodes import EPISODE_STEPS, STRETCH_STEPS, Episode, Stage
from lab.training.losses import Losses, Marker, onset_loss
from lab.training.networks import Describer, Scanner

SCANNER_STEPS = 2400
DESCRIBER_STEPS = 2600
FROZEN_STEPS = 200  # the encoder learns only after these, when the describer can already read it
LEARNING_RATE = 1e-3
ENCODER_LEARNING_RATE = 2e-4
WEIGHT_DECAY = 0.05
WARM_UP_STEPS = 30
COOLING_SHARE = 0.7  # the learning rate falls to nothing over this last part
CHECKPOINT_STEPS = 50
REPORT_STEPS = 500
CHECKS = 8  # tables of each kind of tuning speakers, whose figures are printed too


class Pupil(nn.Module):
    """All that is trained together."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.describer, self.marker = Encoder(), Describer(), Marker()

    def forward(self, episode: Episode, encoder_learns: bool = False) -> tuple[Losses, Losses]:
        with _quickly():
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
        with _quickly():
            odds = scanner(levels)
        return {"onsets": onset_loss(odds[..., None].float(), scripts)}

    _fit(scanner, SCANNER_STEPS, lesson, lambda: "", checkpoint)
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
        lines = (f"{k}: {_summary(pupil(e)[1] for e in own)}" for k, own in checks.items())
        return "\n  ".join(["", *lines])

    _fit(pupil, DESCRIBER_STEPS, lesson, check, checkpoint)
    return pupil


def _quickly() -> torch.autocast:
    """bfloat16 multiplies nearly three times as fast, but only on a processor that has it."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def _fit(
    network: nn.Module,
    steps: int,
    lesson: Callable[[int, Generator], Losses],
    check: Callable[[], str],
    checkpoint: Path,
) -> None:
    optimisers = _optimisers(network)
    parts, done = [network, *optimisers], 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    recent: list[Losses] = []
    for step in range(done + 1, steps + 1):
        losses = lesson(step, np.random.default_rng([steps, step]))
        sum(losses.values()).backward()
        recent.append({name: loss.detach() for name, loss in losses.items()})
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        pace = min(step / WARM_UP_STEPS, 1, (1 - step / steps) / COOLING_SHARE + 0.005)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["top_lr"] * pace
            optimiser.step()
            optimiser.zero_grad()
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            draft = checkpoint.with_suffix(".draft")
            torch.save([step, *(part.state_dict() for part in parts)], draft)
            draft.replace(checkpoint)
            with torch.no_grad():
                checked = check() if step % REPORT_STEPS == 0 else ""
            print(time.strftime("%X"), step, _summary(recent), checked, flush=True)
            recent.clear()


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
            with _quickly():
                for _ in range(5):  # Newton-Schulz steps, which bring the singular values near 1
                    square = update @ update.T
                    update = 3.4445 * update + (2.0315 * square @ square - 4.775 * square) @ update
            matrix *= 1 - group["lr"] * WEIGHT_DECAY
            matrix -= group["lr"] * 0.2 * max(matrix.shape) ** 0.5 * update


def _summary(records: Iterable[dict[str, Tensor]]) -> str:
    values = defaultdict(list)
    for record in records:
        for name, value in record.items():
            values[name] += value.flatten().tolist()
    return " ".join(f"{name} {np.mean(own):.3f}" for name, own in values.items())
