"""The rule alone, on evidence that is made up. Fits are given as {"player phrase": odds}."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicegm.hearing.decision import Command, Evidence, Start, rule
from voicegm.hearing.decision.chances import FirstCall, weigh
from voicegm.rules.calls import BLUNDER, NEAR_MISS
from voicegm.table.stakes import EVEN, Stake, Stakes
from voicegm.table.verdict import Call

PLAYERS, PHRASES = ("ann", "bob", "cal"), ("panda", "tiger")
ONSET, LATER_ONSET = 0.5, 0.625
CLEAR = 1e5


def grid(fits):
    return np.log([[fits.get(f"{who} {what}", 1e-6) for what in PHRASES] for who in PLAYERS])


def start(first, later=None, level=None, other_speech=1.0, onset=ONSET):
    joins, onsets = (grid(later or {}), grid(level or {})), np.full((3, 2), LATER_ONSET)
    return Start(onset, grid(first), np.log(other_speech), *joins, 0, onsets)


def heard(*starts, **more):
    return Evidence(PLAYERS, PHRASES, starts, **more)


def cards(*right, otherwise=None):
    """These calls win, and any other is fined."""
    wins = {tuple(call.split()): Stake() for call in right}
    return Stakes(wins, otherwise or Stake("is_fined", NEAR_MISS))


def said(verdict):
    return verdict.kind, verdict.player, verdict.phrase


def test_a_sure_call_carries_its_chance_and_the_later_callers():
    later = {"cal panda": CLEAR, "cal tiger": CLEAR}
    verdict = rule(heard(start({"ann tiger": 9 * CLEAR, "bob tiger": CLEAR}, later)), EVEN)
    assert (verdict.kind, verdict.confidence) == ("call", pytest.approx(0.9, abs=0.001))
    assert verdict.calls == (Call("ann", "tiger", ONSET), Call("cal", None, LATER_ONSET))
    assert verdict.voices == 2


def test_doubt_about_one_voice_asks_who_and_keeps_the_phrase():
    verdict = rule(heard(start({"ann tiger": 0.9 * CLEAR, "bob tiger": CLEAR})), EVEN)
    assert said(verdict) == ("too_close", None, "tiger")
    assert (verdict.contenders, verdict.voices, verdict.onset) == (("bob", "ann"), 1, ONSET)


def test_doubt_between_two_who_both_spoke_is_a_run_off():
    both = {"ann tiger": CLEAR, "bob tiger": CLEAR}
    verdict = rule(heard(start(both, both)), EVEN)
    assert (verdict.kind, verdict.voices, {*verdict.contenders}) == ("too_close", 2, {"ann", "bob"})


def test_doubt_about_the_words_is_unclear_and_keeps_the_player():
    verdict = rule(heard(start({"ann tiger": CLEAR, "ann panda": CLEAR})), EVEN)
    assert verdict.calls == (Call("ann", None, ONSET),)
    assert said(verdict) == ("unclear", "ann", None)


def test_a_dead_heat_names_nobody_however_clear_one_voice_is():
    verdict = rule(heard(start({"ann tiger": CLEAR}, level={"cal panda": CLEAR})), EVEN)
    assert (verdict.kind, verdict.contenders, verdict.voices) == ("too_close", ("ann", "cal"), 2)


def test_a_dead_heat_with_a_player_who_sits_out_is_no_run_off():
    evidence = heard(start({"ann tiger": CLEAR}, level={"cal panda": CLEAR}))
    stakes = cards("ann tiger", otherwise=Stake("changes_nothing", NEAR_MISS))
    assert said(rule(evidence, stakes)) == ("call", "ann", "tiger")


def test_a_call_under_other_speech_wins_with_its_own_onset():
    verdict = rule(heard(start({}, {"bob tiger": CLEAR}, other_speech=CLEAR)), EVEN)
    assert verdict.calls == (Call("bob", "tiger", LATER_ONSET),)


def test_a_noise_is_passed_over_for_the_next_start_and_a_call_is_not():
    second = start({"bob tiger": CLEAR}, onset=2)
    assert rule(heard(start({}, other_speech=1e-6), second), EVEN).onset == 2
    verdict = rule(heard(start({"ann panda": CLEAR}), second), EVEN)
    assert [call.player for call in verdict.calls] == ["ann", "bob"]


@pytest.mark.parametrize(("other_speech", "voices"), [(1e-3, 0), (1e3, 1)])
def test_noise_and_talk_are_no_call(other_speech, voices):
    verdict = rule(heard(start({"ann tiger": 0.5}, other_speech=other_speech)), EVEN)
    assert (verdict.kind, verdict.voices) == ("none", voices)


def test_a_call_that_would_be_right_gets_the_benefit_of_the_doubt():
    evidence = heard(start({"ann tiger": CLEAR, "bob tiger": 1.5 * CLEAR}))
    assert rule(evidence, EVEN).kind == "too_close"
    assert said(rule(evidence, cards("ann tiger"))) == ("call", "ann", "tiger")


def test_a_clear_wrong_call_is_fined_whatever_the_cards():
    evidence = heard(start({"ann tiger": 100, "bob tiger": CLEAR}))
    assert said(rule(evidence, cards("ann tiger"))) == ("call", "bob", "tiger")


def test_a_fine_needs_surer_hearing_than_a_prize():
    evidence = heard(start({"ann tiger": 3 * CLEAR, "bob tiger": CLEAR}))
    assert rule(evidence, cards("ann tiger", "bob tiger")).player == "ann"
    assert rule(evidence, cards()).kind == "too_close"


@pytest.mark.parametrize("lead", [0.2, 1, 5])
def test_the_cards_never_decide_who_started_first(lead):
    first = {"ann tiger": lead * CLEAR, "bob panda": CLEAR}
    evidence = heard(start(first, dict.fromkeys(first, CLEAR), other_speech=1e-6))
    for stakes in (EVEN, cards("ann tiger"), cards("bob panda")):
        chances = weigh(evidence, stakes).of
        ann, bob = (chances[FirstCall(tuple(call.split()), "ahead")] for call in first)
        assert ann / bob == pytest.approx(lead, rel=1e-3)


def test_nothing_is_asked_that_cannot_change_the_outcome():
    words = heard(start({"ann tiger": CLEAR, "ann panda": CLEAR}))
    assert rule(words, cards("bob tiger")).kind == "call"  # Ann pays either way
    voices = heard(start({"ann tiger": CLEAR, "bob tiger": CLEAR}))
    both_sit_out = cards("cal tiger", otherwise=Stake("changes_nothing", BLUNDER))
    assert rule(voices, both_sit_out).kind in ("call", "none")


def test_a_call_that_changes_nothing_is_not_named_in_place_of_ignoring_a_sound():
    evidence = heard(start({"ann tiger": 1, "bob tiger": 0.1}, other_speech=2))
    stakes = cards("ann tiger", otherwise=Stake("changes_nothing", NEAR_MISS))
    assert rule(evidence, stakes).kind == "none"


def test_amid_talk_a_call_must_be_clearer():
    doubtful, clear = (start({"ann tiger": fit}) for fit in (100, CLEAR))
    assert rule(heard(doubtful), EVEN).kind == "call"
    assert rule(heard(doubtful, is_amid_talk=True), EVEN).kind == "none"
    assert rule(heard(clear, is_amid_talk=True), EVEN).kind == "call"


@pytest.mark.parametrize(
    ("fit", "words", "meant", "is_obeyed"),
    [
        (30, "help", 0.99, True),
        (CLEAR, "help", 0.9, False),
        (CLEAR, "tiger that was me", 0.9, True),
        (1e-3, "help", 0.3, False),
    ],
)
def test_a_command_is_weighed_against_a_call(fit, words, meant, is_obeyed):
    command = Command(words, meant)
    assert (
        rule(heard(start({"ann tiger": fit}), command=command), cards()) == command
    ) == is_obeyed


def test_a_bark_that_the_recogniser_takes_for_a_word_is_no_command():
    for starts in ([], [start({}, other_speech=1e-3)]):
        assert rule(heard(*starts, command=Command("stop", 0.98)), cards()).kind == "none"


def test_with_no_takes_there_is_a_command_or_nothing():
    assert rule(Evidence(), EVEN).kind == "none"
    assert rule(Evidence(command=Command("help", 0.9)), Stakes()) == Command("help", 0.9)


@given(st.integers(0, 2**32), st.integers(1, 3), st.sampled_from([1, 8, 30]))
def test_any_evidence_gives_chances_that_add_up_and_a_verdict_that_fits_its_kind(seed, count, size):
    rng = np.random.default_rng(seed)

    def fits():
        return rng.uniform(-size, size, (3, 2))

    starts = [
        Start(n, fits(), fits()[0, 0], fits(), fits(), 0, n + 0 * fits()) for n in range(count)
    ]
    for stakes in (EVEN, cards("ann tiger"), Stakes()):
        chances = list(weigh(heard(*starts), stakes).of.values())
        assert (min(chances) >= 0, sum(chances)) == (True, pytest.approx(1))
        verdict = rule(heard(*starts), stakes)
        assert (verdict.player is not None) == (verdict.kind in ("call", "unclear"))
        assert (len(verdict.contenders) > 1) == (verdict.kind == "too_close")
        assert [call.onset for call in verdict.calls] == sorted(c.onset for c in verdict.calls)
