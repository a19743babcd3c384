"""What each group of the weigher's features adds, cross-validated by speaker."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import torch

from lab.markdown import heading, row
from lab.training.dataset import TableTrials
from lab.training.weigher import BLURS, batches, fit_weigher
from voicegm.hearing.judge.features import Features

ONE_HALF = ("train excited", "tune en", "tune flite")  # of the speakers


def held_out_loss(tables: Sequence[TableTrials], without: Collection[str] = ()) -> float:
    """The mean loss of a chain, where each half of the speakers is weighed by the other's fit."""

    def inputs(features: Features) -> dict[str, np.ndarray]:
        kept = {name: own for name, own in features.of_pairs.items() if name not in without}
        return replace(features, of_pairs=kept).inputs()

    halves = [
        batches([table for table in tables if (table.speakers in ONE_HALF) == side], inputs)
        for side in (True, False)
    ]
    losses = []
    for fitted, held_out in (halves, halves[::-1]):
        weigher = fit_weigher(fitted, BLURS[:1])
        with torch.no_grad():
            losses += [own.losses(*weigher(own.pairs, own.burst).values()) for own in held_out]
    return float(torch.cat(losses).mean())


def print_ablation(tables: Sequence[TableTrials]) -> None:
    heading("Without", "Loss")
    row("Nothing", f"{held_out_loss(tables):.3f}")
    for name in next(start for trial in tables[0].trials for start in trial.starts).of_pairs:
        row(name, f"{held_out_loss(tables, [name]):.3f}")
