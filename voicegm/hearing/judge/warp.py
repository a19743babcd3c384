"""Dynamic time warping of many takes onto a race at once."""

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.judge.spectrum import Floats

Indices = NDArray[np.intp]

BEND_COST = 0.12  # likeness lost each time that a take waits for the race, or skips a step of it


def totals(likeness: Floats) -> Floats:
    """The best sum of likeness from each cell to the end of the take.

    Both are (take steps, race steps, pairs). For each step of a take, the race moves on by 0, 1 or
    2 steps. Whatever falls after the race's end counts for nothing. The result has one more take
    step and two more race steps, all zero.
    """
    steps, length, pairs = likeness.shape
    best = np.zeros((steps + 1, length + 2, pairs), np.float32)
    for step in reversed(range(steps)):
        later, here = best[step + 1], best[step, :-2]
        np.maximum(later[:-2], later[2:], out=here)
        here -= BEND_COST
        np.maximum(here, later[1:-1], out=here)
        here += likeness[step]
    return best


def follow(best: Floats, starts: Indices) -> Indices:
    """The race step of each take step, as (take steps, pairs), from `totals` and (pairs,) starts.

    A path that runs off the race's end stays one step past it.
    """
    steps, length, pairs = best.shape
    moves = np.array([[1], [0], [2]])
    costs = np.float32(BEND_COST) * (moves != 1)
    each = np.arange(pairs)
    path = [starts]
    for step in range(1, steps - 1):
        options = np.minimum(path[-1] + moves, length - 2)
        path.append(options[(best[step, options, each] - costs).argmax(axis=0), each])
    return np.stack(path)


def bends(path: Indices, length: int) -> NDArray[np.bool_]:
    """Which moves of a (take steps, pairs) path paid `BEND_COST`, in a race of `length` steps."""
    bent: NDArray[np.bool_] = (np.diff(path, axis=0) != 1) & (path[1:] < length)
    return bent
