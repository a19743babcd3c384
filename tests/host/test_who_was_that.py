"""One voice, whose owner the judge cannot tell."""

from dataclasses import replace

import pytest

from tests.support.games import call_out, thats_mine
from tests.support.scripted import SILENCE, ScriptedStage, buzz, call, whose, words
from voicegm.frontends.room.keys import KeyChoice
from voicegm.rules.calls import Silence
from voicegm.table.listening import Heard
from voicegm.table.verdict import Verdict

DOUBT = whose("mine", "panda", "tiger")


def mine(*script, stage=ScriptedStage, **players):
    """Tiger and Panda may both take the card, and Koala may not."""
    game = thats_mine("red joker", "sad joker", "blue joker", centre="red sad", seed=1)
    return stage(*script).host(game, **players)


@pytest.mark.parametrize("answer", ["tiger", "it was tiger", "tiger that was me"])
def test_the_table_is_asked_and_the_judge_learns_the_answer(answer):
    stage = mine(DOUBT, words(answer))
    assert (stage.heard, stage.confirmed) == (["tiger: mine"], [("tiger", "mine")])
    assert not stage.of_type("run_off")


def test_the_question_is_the_same_whether_the_call_was_right_or_wrong():
    def asked(phrase):
        stage = ScriptedStage(whose(phrase, "tiger", "panda")).host(
            call_out("red sad", "red happy")
        )
        return stage.records, stage.listenings[-1].offered

    assert asked("panda") == asked("tiger")
    assert asked("panda")[0][-1]["text"] == "Who was that? Say the name."


def test_a_wrong_call_that_is_owned_is_fined_even_if_the_judge_had_not_thought_of_that_player():
    assert mine(DOUBT, words("koala")).of_type("wrong_slap")[0]["player"] == "koala"


@pytest.mark.parametrize(
    "answers", [[SILENCE], [words("nobody")], [words("never mind")], [words(None), words(None)]]
)
def test_with_no_owner_nobody_is_harmed_and_the_race_is_run_again(answers):
    stage = mine(DOUBT, *answers)
    assert (stage.game.actions, stage.confirmed) == ((), [])
    assert stage.listenings[-1].opening == "tone"
    assert stage.listenings[-1].offered == stage.listenings[0].offered


def test_a_noise_that_keeps_coming_does_not_hold_the_game_up():
    assert mine(*[DOUBT, SILENCE] * 3).game.actions == (Silence(),)


def test_keys_go_through_the_likeliest_first():
    question = mine(DOUBT).listenings[-1]
    assert [words for _, words in question.offered] == ["panda", "tiger", "koala", "nobody"]
    assert KeyChoice(question, {}).press("2").words == "tiger"


def test_with_no_recogniser_it_asks_for_a_yes_to_each_name():
    class YesOrNo(ScriptedStage):
        def understands(self, phrase):
            return phrase in ("yes", "no")

    assert mine(DOUBT, words("no"), words("yes"), stage=YesOrNo).heard == ["tiger: mine"]
    assert mine(DOUBT, SILENCE, stage=YesOrNo).listenings[-1].is_race


def test_if_the_word_is_in_doubt_too_it_is_asked_about_next():
    stage = mine(whose(None, "tiger", "panda"), words("tiger"), words("yes"))
    assert (stage.played_back, stage.heard, stage.confirmed) == (
        1,
        ["tiger: mine"],
        [("tiger", "mine")],
    )


def test_a_player_who_sits_out_gains_nothing_by_it():
    stage = mine(call("koala", "mine"), DOUBT, words("koala"))
    assert stage.heard == ["koala: mine"]
    assert "Koala is sitting this one out." in stage.said


@pytest.mark.parametrize(
    ("pressed", "answers", "winner"), [(0.1, [], "panda"), (0.5, ["tiger"], "tiger")]
)
def test_nobody_is_asked_if_a_key_came_first_anyway(pressed, answers, winner):
    both = replace(whose("mine", "tiger", "koala"), buzzes=buzz("panda", pressed).buzzes)
    assert mine(both, *map(words, answers), panda={"key": "a"}).heard == [f"{winner}: mine"]


def test_a_head_start_runs_out_before_the_question_and_still_counts():
    stage = mine(
        DOUBT, call("panda", "mine", 0.5), SILENCE, words("tiger"), panda={"head_start": 0.3}
    )
    assert stage.listenings[1].until == pytest.approx(0.6)
    assert stage.heard == ["panda: mine"]
    assert stage.confirmed == []  # the judge's last sound is no longer that call


def test_before_the_tone_it_is_nobodys_false_start():
    stage = mine(whose("mine", "tiger", "panda", onset=-0.2), call("tiger", "mine"))
    assert (stage.heard, stage.of_type("false_start")) == (["tiger: mine"], [])


@pytest.mark.parametrize("voices", [0, 2])
def test_two_voices_or_a_verdict_that_counts_none_still_get_a_run_off(voices):
    verdict = Verdict("too_close", None, "mine", 0.3, contenders=("tiger", "panda"), voices=voices)
    assert mine(Heard(verdict=verdict)).of_type("run_off")
