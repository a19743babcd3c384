import numpy as np
import pytest

from voicegm.hearing.judge.ruling import Ruling
from voicegm.hearing.judge.weighing import Chances
from voicegm.table.verdict import Call

ONSET, LATER_ONSET = 0.5, 0.625


@pytest.fixture
def rule(party):
    """Chances are given as {"player phrase": chance}."""
    roster = party.judge.examiner.roster

    def rule(first, later=None, dead_heat=0.0, out=()):
        def spread(chances):
            return np.array([chances.get(" ".join(pair), 0) for pair in roster.pairs], np.float32)

        nobody, voices = 1 - sum(first.values()), np.eye(4)[2 if later else 1]
        chances = Chances(spread(first), nobody, spread(later or {}), dead_heat, 1, voices)
        allowed = np.array([player not in out for player, _ in roster.pairs])
        onsets = np.full(len(roster.pairs), LATER_ONSET, np.float32)
        return Ruling(roster, chances, allowed, ONSET, onsets).verdict()

    return rule


def test_a_sure_call_carries_its_chance_and_the_later_callers(rule):
    verdict = rule({"ann tiger": 0.9, "bob tiger": 0.1}, {"cal last": 0.4, "cal panda": 0.4})
    assert (verdict.kind, verdict.confidence) == ("call", pytest.approx(0.9))
    assert verdict.calls == (Call("ann", "tiger", ONSET), Call("cal", None, LATER_ONSET))


def test_doubt_about_the_voice_is_too_close_and_keeps_the_phrase(rule):
    verdict = rule({"ann tiger": 0.45, "bob tiger": 0.55})
    assert (verdict.kind, verdict.player, verdict.phrase) == ("too_close", None, "tiger")
    assert (verdict.contenders, verdict.voices, verdict.onset) == (("bob", "ann"), 1, ONSET)


def test_doubt_between_two_who_both_spoke_counts_two_voices(rule):
    verdict = rule({"ann tiger": 0.4, "bob tiger": 0.6}, {"ann tiger": 0.6, "bob tiger": 0.3})
    assert (verdict.kind, verdict.voices) == ("too_close", 2)


def test_what_may_be_another_word_is_neither_ignored_nor_called(rule):
    verdict = rule({"ann tiger": 0.5})
    assert (verdict.kind, verdict.player, verdict.phrase) == ("unclear", "ann", None)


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
    assert rule({"ann tiger": 0.1}).kind == "none"
