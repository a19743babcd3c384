"""Dice, shuffles and lots, all from a seed."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from voicegm.rules.cards import BASE_CARDS, Card, Face

T = TypeVar("T")


class Chance:
    """The luck of one step of a game. The same seed and step give the same luck."""

    def __init__(self, seed: int, step: int | str) -> None:
        # Of Random's methods, Python keeps only `random` the same from version to version.
        self.fraction = Random(f"{seed}/{step}").random

    def pick(self, among: Sequence[T]) -> T:
        return among[int(self.fraction() * len(among))]

    def shuffle(self, things: Iterable[T]) -> tuple[T, ...]:
        return tuple(sorted(things, key=lambda _: self.fraction()))

    def roll_dice(self) -> Card:
        return self.pick(BASE_CARDS)

    def roll_face(self) -> Face:
        return self.pick(tuple(Face))
