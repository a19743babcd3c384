import pytest

from voicegm.hearing.judge.leniency import LEAST, MOST, leniency
from voicegm.hearing.judge.takes import find_take


@pytest.fixture(scope="module")
def bursts(party):
    """Two takes of one phrase, and then two of another."""
    return [find_take(take.samples) for take in party.takes[:4]]


def test_one_take_of_each_phrase_changes_nothing(bursts):
    assert leniency([bursts[:1], bursts[2:3]]) == 1


def test_takes_that_differ_earn_leniency_and_steady_ones_none(bursts):
    assert LEAST <= leniency([bursts[:2], bursts[2:]]) < 1
    assert 1.1 < leniency([bursts[::2], bursts[1::2]]) <= MOST
