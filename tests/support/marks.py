"""Which cases `scripts/test` leaves for `--all`."""

import pytest

from tests.support.commands import SPEECH

# `.ci/run` refuses to go on without the recordings, so these are never skipped there.
needs_real_speech = pytest.mark.skipif(not SPEECH, reason="needs the recordings of VOICEGM_SPEECH")


def quick_only(cases, *quick):
    """The cases for `parametrize`, with all but these marked slow."""
    assert set(quick) <= set(cases)
    return [pytest.param(case, marks=() if case in quick else pytest.mark.slow) for case in cases]


def slow_on_real_speech(test):
    return pytest.mark.slow(test) if SPEECH else test
