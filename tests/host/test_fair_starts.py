"""Where races open, head starts, buzzers and computers: all on one clock."""

from dataclasses import replace

import pytest

from tests.support.games import call_out, last, thats_mine
from tests.support.scripted import SILENCE, ScriptedStage, buzz, call, too_close, words
from voicegm.table.party import Pace

SLOW = {"head_start": 0.3}
KEY = {"key": "a"}


def mine(*script, pace=None, stage=ScriptedStage, **players):
    """Tiger and Panda may both take the card."""
    game = thats_mine("red joker", "sad joker", "blue joker", centre="red sad", seed=1)
    return stage(*script).host(game, pace, **players)


@pytest.mark.parametrize(
    ("start", "checks", "openings"),
    [
        ("auto", [True, True, True], ["first-word"] * 3),
        ("auto", [False, True, True], ["tone"] * 3),
        ("auto", [True, False, True], ["first-word", "tone", "tone"]),
        ("card", [False] * 3, ["first-word"] * 3),
        ("tone", [True] * 3, ["tone"] * 3),
    ],
)
def test_races_open_on_the_card_where_it_hears_through_its_own_voice(start, checks, openings):
    class Stage(ScriptedStage):
        def hears_through_own_voice(self):
            return checks.pop(0)

    stage = mine(SILENCE, SILENCE, pace=Pace(start), stage=Stage)
    assert [listening.opening for listening in stage.listenings] == openings
    assert ("Wait for the beep" in stage.said) == ("tone" in openings)


def test_on_the_card_a_late_call_for_the_race_before_is_no_false_start():
    for late in (call("tiger", "mine", -0.2), buzz("tiger", 0.1)):
        stage = mine(SILENCE, late, SILENCE, pace=Pace("card"))
        assert (stage.heard, stage.of_type("false_start")) == ([], [])
        assert "tiger" in dict(stage.listenings[2].offered)


def test_on_the_card_any_other_call_before_its_first_sound_is_a_false_start():
    stage = mine(
        buzz("tiger", 0.1), call("tiger", "mine"), call("panda", "mine"), pace=Pace("card")
    )
    assert stage.heard == ["panda: mine"]
    assert "Too soon, Tiger!" in stage.said


def test_a_run_off_is_on_a_tone_even_when_races_are_on_the_card():
    stage = mine(too_close(tiger="mine", panda="mine"), pace=Pace("card"))
    assert stage.listenings[1].opening == "tone"


@pytest.mark.parametrize(("onset", "winner"), [(0.5, "panda"), (0.7, "tiger")])
def test_a_head_start_is_taken_off_a_players_onset(onset, winner):
    stage = mine(call("tiger", "mine", 0.3, later=[("panda", "mine", onset)]), panda=SLOW)
    assert stage.heard == [f"{winner}: mine"]


def test_the_verdict_waits_until_the_head_start_has_run_out():
    stage = mine(call("tiger", "mine", 0.3), call("panda", "mine", 0.55), words("why"), panda=SLOW)
    assert stage.listenings[1].until == pytest.approx(0.6)
    assert stage.heard == ["panda: mine"]
    assert "Tiger started first, but Panda's head start made up for it." in stage.said
    assert mine(call("tiger", "mine"), SILENCE, panda=SLOW).heard == ["tiger: mine"]


def test_a_head_start_is_no_false_start_and_settles_a_dead_heat():
    assert mine(call("panda", "mine", 0.1), panda=SLOW).heard == ["panda: mine"]
    assert mine(too_close(tiger="mine", panda="mine"), panda=SLOW).heard == ["panda: mine"]


def test_level_after_the_head_start_is_too_close():
    stage = mine(call("tiger", "mine", 0.3, later=[("panda", "mine", 0.61)]), panda=SLOW)
    assert stage.of_type("run_off")


def test_the_table_can_change_a_head_start():
    stage = mine(words("more head start for koala"), words("more head start for koala"))
    assert stage.progress.party.seats[2].head_start == 0.2


@pytest.mark.parametrize(
    ("pressed", "winner"), [(0.2, ["panda: mine"]), (0.4, ["tiger: mine"]), (0.31, [])]
)
def test_a_key_is_timed_against_the_voices(pressed, winner):
    both = replace(call("tiger", "mine", 0.3), buzzes=buzz("panda", pressed).buzzes)
    assert mine(both, panda=KEY).heard == winner


def test_a_key_before_the_tone_is_a_false_start():
    assert mine(buzz("panda", -0.1), SILENCE, panda=KEY).of_type("false_start")


def test_a_buzzer_that_wins_chooses_its_call_by_number():
    game = call_out("red sad", "red happy")
    stage = ScriptedStage(buzz("panda"), words("tiger")).host(game, panda=KEY)
    assert "Panda was first! Press the number. 1: Tiger. 2: Panda." in stage.said
    assert stage.heard == ["panda: tiger"]


def test_a_buzzer_says_yes_to_a_card_and_calls_last():
    game = last("red sad", "red happy, blue angry", "red angry, green sad")
    script = [SILENCE, buzz("tiger", 1), buzz("tiger", 0.2)]
    assert ScriptedStage(*script).host(game, tiger=KEY).heard == ["tiger: red happy", "tiger: last"]


def test_a_computer_calls_when_its_reaction_time_is_up_unless_a_person_was_quicker():
    hard = {"level": "hard"}
    stage = mine(SILENCE, panda=hard)
    assert 0.2 <= stage.listenings[0].until < 1
    assert "Panda: mine!" in stage.said
    assert {player for player, _ in stage.listenings[0].offered} == {"tiger", "koala"}
    assert mine(call("tiger", "mine", 0.15), panda=hard).heard == ["tiger: mine"]


def test_a_computer_leaves_a_person_time_to_call_last():
    game = last("red sad", "red happy, blue angry", "red angry, green sad, green in love")
    stage = ScriptedStage(words("red happy"), words("last"), SILENCE).host(
        game, panda={"level": "hard"}
    )
    assert stage.heard == ["tiger: red happy", "tiger: last", "panda: red angry"]


def test_a_race_in_which_sound_was_lost_is_run_again():
    stage = mine(replace(call("tiger", "mine"), is_spoiled=True), call("panda", "mine"))
    assert stage.heard == ["panda: mine"]
    assert "I lost some sound" in stage.said
