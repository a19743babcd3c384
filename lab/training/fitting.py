"""Train the scanner and the describer."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from lab.simulation.corpus import load_noises
from lab.training.casts import Troupe
from lab.training.episodes import Stage
from lab.training.model import Network, Scanner, Stack, losses

SCANNER_STEPS = 2500
DESCRIBER_STEPS = 7000
TABLES_A_STEP = 2
LEARNING_RATE = 2e-3
WEIGHT_DECAY = 0.08
WARM_UP_STEPS = 50
COOLING_SHARE = 0.7  # the learning rate falls to nothing over this last part
REPORTS = 14  # times that the losses are printed and the weights saved
CHECKS = 100  # tables of the tuning speakers, whose losses are printed too

Losses = dict[str, Tensor]


def train_scanner(folder: Path, out: Path) -> None:
    rng = np.random.default_rng(1)
    torch.manual_seed(1)
    stage, troupe = Stage(load_noises(folder, "train"), rng), Troupe(folder, "train", rng)
    scanner = Scanner()

    def lesson() -> Losses:
        return {"onsets": scanner.loss(*stage.stretches(troupe, rng))}

    _fit(scanner, SCANNER_STEPS, lesson, list, out / "scanner.npz")


def train_describer(folder: Path, out: Path) -> None:
    rng = np.random.default_rng(2)
    torch.manual_seed(2)
    stage, troupe = Stage(load_noises(folder, "train"), rng), Troupe(folder, "train", rng)
    strangers = Troupe(folder, "tune", rng)
    checks = [stage.episode(strangers, rng) for _ in range(CHECKS)]
    network = Network()
    _fit(
        network,
        DESCRIBER_STEPS,
        lambda: losses(network, stage.episode(troupe, rng))[0],
        lambda: [losses(network, episode)[0] for episode in checks],
        out / "describer.npz",
    )


def save(network: nn.Module, path: Path) -> None:
    """Half precision halves the file. Plain arrays load without pickle."""
    arrays = {name: value.half().numpy() for name, value in network.state_dict().items()}
    np.savez_compressed(path, **arrays)


def _fit(
    network: Stack,
    steps: int,
    lesson: Callable[[], Losses],
    check: Callable[[], list[Losses]],
    path: Path,
) -> None:
    inner = [
        p for part in (network.entry, network.blocks) for p in part.parameters() if p.ndim == 2
    ]
    others = [p for p in network.parameters() if all(p is not matrix for matrix in inner)]
    optimisers = [
        torch.optim.Muon(inner, LEARNING_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]
    recent: list[Losses] = []
    for step in range(1, steps + 1):
        for _ in range(TABLES_A_STEP):
            parts = lesson()
            sum(parts.values()).backward()
            recent.append({name: loss.detach() for name, loss in parts.items()})
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        pace = min(step / WARM_UP_STEPS, 1, (1 - step / steps) / COOLING_SHARE + 0.005)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * pace
            optimiser.step()
            optimiser.zero_grad()
        if step % (steps // REPORTS) == 0 or step == steps:
            with torch.no_grad():
                print(step, _summary(recent), "| tuning:", _summary(check()), flush=True)
            recent.clear()
            save(network, path)


def _summary(records: list[Losses]) -> str:
    values = defaultdict(list)
    for record in records:
        for name, loss in record.items():
            values[name].append(float(loss))
    return " ".join(f"{name} {np.mean(own):.3f}" for name, own in values.items())
