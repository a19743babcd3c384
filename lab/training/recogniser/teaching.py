"""Trains the network. It resumes from its checkpoint."""

from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from rapidfuzz.distance import Levenshtein
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from lab.simulation.readings import Said
from lab.training.loop import fit, quickly
from lab.training.recogniser.lessons import Classroom, Lesson
from lab.training.recogniser.made_up import BATCHES, made_up
from lab.training.recogniser.network import LOWER, PhoneNetwork
from lab.training.recogniser.rounding import round_weights
from voicegm.hearing.recognisers.builtin.phones import BLANK

STEPS = 7000
STEP_SECONDS = 20  # of sound
HEAD_STEPS = 60  # the layers learn only after these, when the head can already read them
LEARNING_RATE = 1.3e-4
HEAD_LEARNING_RATE = 1.5e-3
_STEPS_A_BATCH = 60  # made-up sentences join in as training goes on, so it can start at once
_ROUNDING_LESSONS = 10


class Course:
    def __init__(self, speech: Path, checkpoints: Path) -> None:
        torch.manual_seed(3)
        self._speech, self._checkpoint = speech, checkpoints / "recogniser.pt"
        self._classroom = Classroom(speech, "train", np.random.default_rng(3))
        self._made_up = cache(lambda batch: made_up(checkpoints / "made-up", batch))

    def train(self) -> PhoneNetwork:
        network = PhoneNetwork.pretrained()
        if not self._checkpoint.exists():
            self.round(network, network.layers[:LOWER])  # now, so that the others make up for it
        upper = network.layers[LOWER:]
        groups = [
            {"params": list(upper.parameters()), "top_lr": LEARNING_RATE},
            {
                "params": [*network.layer_norm.parameters(), *network.head.parameters()],
                "top_lr": HEAD_LEARNING_RATE,
            },
        ]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        checks = _checks(self._speech)

        def lesson(step: int, rng: Generator) -> dict[str, Tensor]:
            upper.requires_grad_(step > HEAD_STEPS)
            lessons = self._lessons(step, rng)
            return {"phones": _loss(_heard(network, lessons), lessons)}

        def check() -> str:
            return " ".join(f"{kind} {_error_rate(network, own):.3f}" for kind, own in checks)

        fit(network, [optimiser], STEPS, lesson, check, self._checkpoint)
        return network

    def round(self, network: PhoneNetwork, part: torch.nn.Module) -> None:
        rng = np.random.default_rng(4)
        lessons = [self._lessons(0, rng) for _ in range(_ROUNDING_LESSONS)]
        round_weights(part, lambda: [network.of_many(_levels(some)) for some in lessons])

    def _lessons(self, step: int, rng: Generator) -> list[Lesson]:
        def synthetic(rng: Generator) -> Said:
            batch = self._made_up(int(rng.integers(min(1 + step // _STEPS_A_BATCH, BATCHES))))
            return batch[rng.integers(len(batch))]

        return self._classroom.lessons(synthetic, STEP_SECONDS, rng)


def _levels(lessons: list[Lesson]) -> list[Tensor]:
    return [torch.from_numpy(lesson.levels) for lesson in lessons]


def _heard(network: PhoneNetwork, lessons: list[Lesson]) -> tuple[Tensor, ...]:
    with quickly():
        return network.of_many(_levels(lessons))


def _loss(heard: tuple[Tensor, ...], lessons: list[Lesson]) -> Tensor:
    phones = torch.tensor([phone for lesson in lessons for phone in lesson.phones])
    lengths = [len(own) for own in heard], [len(lesson.phones) for lesson in lessons]
    loss = functional.ctc_loss(
        pad_sequence(list(heard)), phones, *lengths, reduction="sum", zero_infinity=True
    )
    return loss / (6 * STEP_SECONDS)  # about as many phones are said


def _checks(speech: Path) -> list[tuple[str, list[Lesson]]]:
    rng = np.random.default_rng(5)
    room = Classroom(speech, "tune", rng)
    counts = {"children": 30, "elders": 20, "words": 100}
    return [
        (kind, [room.lesson([getattr(room, kind)(rng)], rng) for _ in range(count)])
        for kind, count in counts.items()
    ]


def _error_rate(network: PhoneNetwork, lessons: list[Lesson]) -> float:
    errors = 0
    for heard, lesson in zip(_heard(network, lessons), lessons, strict=True):
        phones = [phone for phone, _ in groupby(heard.argmax(1).tolist()) if phone != BLANK]
        errors += Levenshtein.distance(phones, lesson.phones)
    return errors / sum(len(lesson.phones) for lesson in lessons)
