import numpy as np
import pytest

from voicegm.hearing.judge.ruling import Ruling
from voicegm.hearing.judge.weighing import Chances
from voicegm.table.verdict import Call

ONSET, LATER_ONSET = 0.5, 0.625


@pytest.fixture
def rule(party):
    """Chances are given as {"player phrase": chance}."""
    roll = party.judge.roll_call

    def rule(first, later=None, dead_heat=0.0, out=()):
        def spread(chances):
            return np.array([chances.get(" ".join(pair), 0) for pair in roll.pairs], np.float32)

        chances = Chances(spread(first), 1 - sum(first.values()), spread(later or {}), dead_heat, 1)
        allowed = np.array([player not in out for player, _ in roll.pairs])
        onsets = np.full(len(roll.pairs), LATER_ONSET, np.float32)
        return Ruling(roll, chances, allowed, ONSET, onsets).verdict()

    return rule


def test_a_sure_call_carries_its_chance_and_the_later_callers(rule):
    verdict = rule({"ann tiger": 0.9, "bob tiger": 0.1}, {"cal last": 0.4, "cal panda": 0.4})
    assert (verdict.kind, verdict.confidence) == ("call", pytest.approx(0.9))
    assert verdict.calls == (Call("ann", "tiger", ONSET), Call("cal", None, LATER_ONSET))


def test_doubt_about_the_voice_is_too_close_and_keeps_the_phrase(rule):
    verdict = rule({"ann tiger": 0.45, "bob tiger": 0.55})
    assert (verdict.kind, verdict.player, verdict.phrase) == ("too_close", None, "tiger")
    assert verdict.contenders == ("bob", "ann")


def test_a_caller_who_has_a_rival_must_be_surer_than_one_who_is_alone(rule):
    first = {"ann tiger": 0.35, "bob tiger": 0.65}
    assert rule(first).kind == "call"
    assert rule(first, {"ann tiger": 0.6, "bob tiger": 0.3}).kind == "too_close"


def test_doubt_about_the_words_is_unclear_and_keeps_the_player(rule):
    verdict = rule({"ann tiger": 0.5, "ann panda": 0.5})
    assert (verdict.kind, verdict.player, verdict.phrase) == ("unclear", "ann", None)
    assert verdict.calls == (Call("ann", None, ONSET),)


def test_doubt_about_both_is_too_close(rule):
    verdict = rule({"ann tiger": 0.4, "bob panda": 0.35, "cal last": 0.25})
    assert (verdict.kind, verdict.phrase) == ("too_close", None)
    assert verdict.contenders == ("ann", "bob", "cal")


def test_a_dead_heat_names_nobody_however_clear_one_voice_is(rule):
    verdict = rule({"ann tiger": 0.99}, {"dan panda": 0.9}, dead_heat=0.6)
    assert (verdict.kind, verdict.contenders) == ("too_close", ("ann", "dan"))


def test_a_dead_heat_with_a_player_who_sits_out_is_a_win(rule):
    first, later = {"ann tiger": 0.5, "dan panda": 0.5}, {"ann tiger": 0.9, "dan panda": 0.9}
    verdict = rule(first, later, dead_heat=0.9, out=["ann"])
    assert (verdict.kind, verdict.player) == ("call", "dan")


def test_the_call_after_one_that_does_not_count_wins(rule):
    verdict = rule({"ann tiger": 1}, {"bob tiger": 0.95}, out=["ann"])
    assert (verdict.kind, verdict.onset) == ("call", LATER_ONSET)
    assert verdict.calls == (Call("bob", "tiger", LATER_ONSET),)


def test_what_is_probably_no_take_is_no_call(rule):
    assert rule({"ann tiger": 0.3}).kind == "none"
