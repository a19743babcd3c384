"""The rulings for races, with the judge's verdicts given."""

from tests.support.games import call_out
from tests.support.moments import moments
from tests.support.scripted import SILENCE, ScriptedStage, call, too_close, words
from voicegm.host.dialogue.machine import outcome
from voicegm.host.play.effects import Apply
from voicegm.host.play.menu import Menu
from voicegm.host.play.race_states import RaceOver
from voicegm.host.play.race_steps import Referee
from voicegm.rules.calls import Silence
from voicegm.table.listening import Heard
from voicegm.table.verdict import Verdict

DEAD_HEAT = too_close(tiger="panda", panda="tiger")


def race(*script, **house):
    """Tiger and Panda match. Koala matches nobody."""
    return ScriptedStage(*script).host(call_out("red sad", "red happy", "blue angry", **house))


def callers(listening):
    return {player for player, _ in listening.offered}


def test_the_call_that_started_first_wins_and_later_ones_neither_win_nor_lose():
    stage = race(call("panda", "tiger", later=[("koala", "tiger", 0.4)]))
    assert stage.heard == ["panda: tiger"]


def test_a_race_opens_on_a_tone_after_an_unpredictable_pause():
    stage = race(SILENCE, SILENCE)
    assert {listening.opening for listening in stage.listenings} == {"tone"}
    assert len({listening.pause for listening in stage.listenings}) == 3


def test_a_race_that_nobody_enters_closes_without_comment():
    stage = race(SILENCE)
    assert stage.listenings[0].patience == 2
    assert stage.said.endswith("Tiger: red sad. Panda: orange surprised.")


def test_a_noise_neither_ends_a_race_nor_makes_it_longer():
    stage = race(Heard(verdict=Verdict("none")), call("tiger", "panda"))
    assert (stage.listenings[1].opening, stage.listenings[1].patience) == ("still-open", 0)
    assert stage.heard == ["tiger: panda"]


def test_a_false_starter_sits_out_that_race_and_no_other():
    stage = race(call("tiger", "panda", -0.2), call("tiger", "panda"), call("panda", "tiger"))
    assert stage.heard == ["panda: tiger"]
    assert callers(stage.listenings[1]) == {"panda", "koala"}
    assert callers(stage.listenings[-1]) == {"tiger", "panda", "koala"}
    assert "Tiger called before the beep" in stage.said


def test_a_call_in_time_wins_over_a_false_start_that_it_overlaps():
    assert race(call("tiger", "panda", -0.1, later=[("panda", "tiger", 0.2)])).heard == [
        "panda: tiger"
    ]


def test_a_call_heard_only_under_another_is_never_fined():
    assert race(call("tiger", "panda", -0.1, later=[("koala", "tiger", 0.2)])).heard == []


def test_a_player_who_sits_out_is_heard_as_themselves_and_passed_over():
    stage = race(call("koala", "tiger"), call("koala", "tiger"), sit_out=True)
    assert stage.heard == ["koala: tiger"]
    assert ("koala", "tiger") in stage.listenings[-1].shouts


def test_too_close_gives_only_those_involved_a_run_off_on_a_tone():
    stage = race(DEAD_HEAT, call("koala", "tiger"), call("panda", "tiger"))
    assert "Too close! Tiger and Panda" in stage.said
    assert (stage.listenings[1].opening, callers(stage.listenings[1])) == (
        "tone",
        {"tiger", "panda"},
    )
    assert stage.heard == ["panda: tiger"]


def test_after_two_run_offs_lots_are_drawn_among_those_involved():
    winners = set()
    for seed in range(8):
        stage = race(DEAD_HEAT, DEAD_HEAT, DEAD_HEAT, seed=seed)
        assert len(stage.of_type("run_off")) == 2
        (lot,) = stage.of_type("lot_drawn")
        assert stage.of_type("right_name")[0]["player"] == lot["player"]
        winners.add(lot["player"])
    assert winners == {"tiger", "panda"}


def test_nobody_is_fined_by_lot():
    both_wrong = too_close(tiger="koala", koala="tiger")
    assert race(both_wrong, both_wrong, both_wrong).game.actions == (Silence(),)


def test_an_unclear_call_is_played_back_and_the_table_is_asked():
    stage = race(call("tiger", None), words("panda"))
    assert stage.played_back == 1
    assert stage.heard == ["tiger: panda"]


def test_when_the_table_cannot_tell_nobody_is_fined_and_the_caller_has_no_second_try():
    for answers in ([words("nothing")], [SILENCE, SILENCE]):
        stage = race(call("koala", None), *answers)
        assert stage.heard == []
        assert callers(stage.listenings[-1]) == {"tiger", "panda"}


def test_a_dice_race_stays_open_after_a_mistake_with_no_new_tone():
    stage = race(call("tiger", "panda"), call("tiger", "tiger"), dice="red sad")
    assert stage.listenings[1].opening == "still-open"
    assert stage.of_type("dice_race_won")[0]["player"] == "tiger"


def test_in_a_dice_race_a_right_call_under_a_mistake_wins():
    stage = race(call("tiger", "panda", later=[("koala", "koala", 0.5)]), dice="red sad")
    assert stage.of_type("dice_race_won")[0]["player"] == "koala"


def test_a_question_in_a_race_costs_nothing_and_the_card_is_read_again():
    stage = race(words("score"))
    assert stage.said.endswith("Koala has one card. Tiger: red sad.")
    assert stage.game.actions == ()


def test_a_step_only_tells_what_is_to_be_done():
    sitting, _ = next(moments("thats-mine", False, "en", seeds=1, share=0))
    referee = Referee(sitting.now, Menu(sitting), on_tone=True, dispute=None)
    state, _ = outcome(referee.begin())
    (after, effects), (_, again) = (
        outcome(referee.step(state, call("tiger", "mine"))) for _ in "12"
    )
    assert isinstance(after, RaceOver)
    assert isinstance(effects[-1], Apply)
    assert effects[-1] == again[-1]
    assert (sitting.game.actions, sitting.talk.stage.events) == ((), [])
