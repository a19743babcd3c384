"""Floors for `lab.benchmarks.games`, just under what these games of the tuning speakers score."""

import pytest

from lab.benchmarks.games import measure
from lab.simulation.corpus import Speech
from tests.support.commands import SPEECH
from tests.support.marks import needs_real_speech


@pytest.mark.slow
@needs_real_speech
def test_whole_games_of_excited_callers_keep_above_their_floor():
    tally = measure(Speech.load(SPEECH, "tune"), "excited", range(3))
    assert len(tally.scored) >= 40
    assert tally.share("right") >= 0.81
    assert tally.share("wrong") <= 0.07
    assert tally.share("ignored") <= 0.05
    assert tally.unfair_fines <= 0.04
    assert all(race.ending == "ignored" for race in tally.races if not race.calls)
