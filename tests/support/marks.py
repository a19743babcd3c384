"""Which cases `scripts/test` leaves for `--all`."""

import pytest

from tests.support.commands import SPEECH


def quick_only(cases, *quick):
    """The cases for `parametrize`, with all but these marked slow."""
    assert set(quick) <= set(cases)
    return [pytest.param(case, marks=() if case in quick else pytest.mark.slow) for case in cases]


def slow_on_real_speech(test):
    return pytest.mark.slow(test) if SPEECH else test
