"""The loop that trains every network. It resumes from its checkpoint."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

WARM_UP_STEPS = 30
COOLING_SHARE = 0.7  # the learning rate falls to nothing over this last part
CHECKPOINT_STEPS = 50
REPORT_STEPS = 300


def quickly() -> torch.autocast:
    """bfloat16 multiplies nearly three times as fast, but only on a processor that has it."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def fit(
    network: nn.Module,
    optimisers: list[torch.optim.Optimizer],
    steps: int,
    lesson: Callable[[int, Generator], dict[str, Tensor]],
    check: Callable[[], str],
    checkpoint: Path,
) -> None:
    """Each group of an optimiser names its greatest learning rate as `top_lr`."""
    parts, done = [network, *optimisers], 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    recent: list[dict[str, Tensor]] = []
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
            print(time.strftime("%X"), step, summary(recent), checked, flush=True)
            recent.clear()


def summary(records: Iterable[dict[str, Tensor]]) -> str:
    values = defaultdict(list)
    for record in records:
        for name, value in record.items():
            values[name] += value.flatten().tolist()
    return " ".join(f"{name} {np.mean(own):.3f}" for name, own in values.items())
