from itertools import product

import numpy as np
import pytest

from voicegm.hearing.judge import warp


def test_totals_and_paths_agree_with_trying_every_warp():
    likeness = np.random.default_rng(0).uniform(-1, 1, (5, 12, 1)).astype(np.float32)

    def worth(path):
        bends = np.count_nonzero(np.diff(path) != 1)
        return likeness[np.arange(5), path, 0].sum() - bends * warp.BEND_COST

    best = max((np.cumsum([2, *moves]) for moves in product(range(3), repeat=4)), key=worth)
    totals = warp.totals(likeness)
    assert totals[0, 2, 0] == pytest.approx(worth(best))
    assert warp.follow(totals, np.array([2]))[:, 0].tolist() == best.tolist()


def test_a_take_may_run_off_the_end_of_a_race_for_nothing():
    totals = warp.totals(np.eye(5, 3, dtype=np.float32)[..., None])
    path = warp.follow(totals, np.array([0]))
    assert path[:, 0].tolist() == [0, 1, 2, 3, 3]
    assert totals[0, 0, 0] == 3
    assert not warp.bends(path, 3).any()
