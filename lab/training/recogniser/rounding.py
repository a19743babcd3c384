"""Rounds weights to four bits, so that the network fits in the wheel.

Each column's rounding error is made up for by the columns that are not rounded yet, as in GPTQ
(Frantar and others, 2022).
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

BLOCK = 64  # weights that share a scale
LOWEST, HIGHEST = -8, 7
_DAMPING = 0.02


def linears_of(part: nn.Module) -> list[nn.Linear]:
    return [module for module in part.modules() if isinstance(module, nn.Linear)]


@torch.no_grad()
def round_weights(part: nn.Module, run: Callable[[], object]) -> None:
    """`run` passes typical sound through the part. Each matrix's `scales` are set."""
    linears = linears_of(part)
    moments = {linear: torch.zeros(linear.in_features, linear.in_features) for linear in linears}

    def note(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        moments[linear].addmm_(inputs[0][0].T, inputs[0][0])

    hooks = [linear.register_forward_pre_hook(note) for linear in linears]
    run()
    for hook, linear in zip(hooks, linears, strict=True):
        hook.remove()
        linear.scales = _round(linear.weight, moments[linear])


def _round(weights: Tensor, moments: Tensor) -> Tensor:
    moments = moments.double()
    moments.diagonal().add_(_DAMPING * moments.diagonal().mean())
    spread = torch.linalg.cholesky(torch.linalg.inv(moments), upper=True).float()
    columns, scales = weights.T.contiguous(), []
    for start in range(0, len(columns), BLOCK):
        end = start + BLOCK
        scales.append(_best_scales(columns[start:end], spread.diagonal()[start:end, None]))
        errors = torch.zeros_like(columns[start:end])
        for at in range(start, end):
            rounded = _nearest(columns[at], scales[-1])
            errors[at - start] = (columns[at] - rounded) / spread[at, at]
            columns[at] = rounded
            columns[at + 1 : end] -= spread[at, at + 1 : end, None] * errors[at - start]
        columns[end:] -= spread[start:end, end:].T @ errors
    weights.copy_(columns.T)
    return torch.stack(scales, 1)


def _best_scales(block: Tensor, leeway: Tensor) -> Tensor:
    """A scale may be negative, so that the greatest weight gets the longer side of the range."""
    greatest = block.gather(0, block.abs().argmax(0, keepdim=True))
    tried = (greatest / LOWEST * torch.linspace(0.7, 1.1, 9)[:, None]).half().float()
    tried[tried == 0] = 2**-14
    errors = ((_nearest(block, tried[:, None]) - block) / leeway).square().sum(1)
    return tried.gather(0, errors.argmin(0, keepdim=True))[0]


def _nearest(weights: Tensor, scales: Tensor) -> Tensor:
    return (weights / scales).round().clamp(LOWEST, HIGHEST) * scales
