"""The standing commands."""

import pytest

from tests.support.games import Table, call_out, find_it, last
from tests.support.marks import quick_only
from tests.support.scripted import SILENCE, ScriptedStage, call, words
from voicegm.rules.calls import Reshuffle
from voicegm.rules.catalogue import GAMES
from voicegm.table.listening import Heard, Speech
from voicegm.table.party import Pace

YES, NO = words("yes"), words("no")
WIN = call("tiger", "panda", later=[("panda", "tiger", 0.4)])
DECK = "red angry, red winking, green sad, green happy, blue sad, blue happy, yellow sad"


def race(*script, pace=None, **house):
    game = call_out("red sad", "blue winking, red happy", "blue angry", deck=DECK, **house)
    return ScriptedStage(*script).host(game, pace)


@pytest.mark.parametrize("name", quick_only(GAMES, "call-out", "last"))
@pytest.mark.parametrize("real_cards", [False, True])
def test_every_command_is_answered_and_none_is_a_call(name, real_cards):
    orders = ["help", "more help", "rules", "repeat", "whose turn", "my cards", "the table", "why"]
    orders += ["slower", "faster", "louder", "quieter", "more detail", "less detail", "undo"]
    for order in orders:
        stage = ScriptedStage(words(order)).host(Table(name, real_cards=real_cards))
        silent = ScriptedStage().host(Table(name, real_cards=real_cards))
        assert order in stage.listenings[0].phrases
        assert len(stage.of_type("say")) > len(silent.of_type("say")), order
        assert stage.game.actions == ()


def test_repeat_says_the_last_news_again_and_then_the_card():
    said = race(WIN, words("repeat")).said
    assert said.count("Tiger takes 2 from Panda!") == said.count("Panda: red angry.") == 2


def test_speed_volume_and_detail_are_remembered_and_have_an_end():
    stage = race(*map(words, ["slower", "louder", "louder", "louder", "less detail"]), WIN)
    assert (stage.settings.speed, stage.settings.volume, stage.settings.detail) == (-1, 2, -1)
    assert "That's as far as it goes." in stage.said
    assert "Tiger: 2 from Panda." in stage.said


def test_more_detail_adds_the_score_to_each_verdict():
    assert "Tiger has 3 cards." in race(words("more detail"), WIN).said


def test_a_pause_lasts_until_continue_and_takes_no_call():
    stage = race(words("pause"), SILENCE, words("panda"), SILENCE, SILENCE, words("continue"))
    assert stage.game.actions == ()
    assert stage.said.endswith("Say continue when you're ready. Tiger: red sad.")


@pytest.mark.parametrize(("auto_pause", "pauses"), [(3, 1), (None, 0)])
def test_when_nobody_speaks_it_pauses_and_does_not_play_the_game_out(auto_pause, pauses):
    stage = race(*[SILENCE] * 5, pace=Pace("tone", auto_pause=auto_pause))
    assert len(stage.of_type("paused")) == pauses
    assert len(stage.game.actions) == (3 if pauses else 5)


def test_a_call_puts_off_the_automatic_pause():
    script = [SILENCE, SILENCE, call("koala", "koala"), SILENCE, SILENCE]
    assert not race(*script, pace=Pace("tone", auto_pause=3)).of_type("paused")


def test_quit_is_confirmed_first():
    assert race(words("quit"), NO, WIN).heard == ["tiger: panda"]
    assert len(race(words("quit"), YES).listenings) == 2


def test_undo_is_confirmed_takes_the_call_back_and_reshuffles_what_is_not_dealt():
    before = race().game.state
    assert len(race(WIN, words("undo"), NO).game.actions) == 1
    stage = race(WIN, SILENCE, words("undo"), YES)
    state = stage.game.state
    assert "Take back Tiger's Panda?" in stage.said
    assert (state.face_up, state.face_down) == (before.face_up, before.face_down)
    assert set(state.deck) == set(before.deck)
    assert state.deck != before.deck
    assert stage.game.actions == (Reshuffle(),)


def test_undo_goes_back_play_by_play():
    game = last("red sad", "red happy, blue sad, green sad", "red angry, blue happy, green angry")
    script = [words("red happy"), words("red angry"), words("undo"), YES, words("undo"), YES]
    assert ScriptedStage(*script).host(game).game.state.hands.counts == (3, 3)


def test_a_dispute_is_settled_by_a_run_off_between_the_two():
    stage = race(WIN, words("panda that was me"), call("koala", "tiger"), call("panda", "tiger"))
    assert stage.of_type("run_off") == [{"type": "run_off", "players": ["tiger", "panda"]}]
    assert stage.game.state.piles.counts[0] == 0


def test_if_nobody_runs_off_the_verdict_stands():
    assert race(WIN, words("panda that was me"), SILENCE).game.state.piles.counts[0] == 3


def test_each_player_has_two_disputes_a_game_and_they_are_saved():
    dispute = words("panda that was me")
    stage = race(WIN, dispute, WIN, dispute, WIN, dispute)
    assert "Panda has used both disputes" in stage.said
    assert stage.progress.disputes == (1, 1)


def test_an_old_verdict_cannot_be_disputed():
    assert "no race to dispute" in race(WIN, SILENCE, SILENCE, words("panda that was me")).said


def test_i_know_can_be_disputed_while_the_other_has_the_floor():
    script = [call("tiger", "i know"), words("panda that was me"), call("panda", "i know")]
    assert ScriptedStage(*script).host(find_it("", "red sad", dice="red sad")).game.state.floor == 1


@pytest.mark.parametrize(
    ("verdict", "answer"),
    [
        (WIN, "Tiger started a tenth of a second before Panda."),
        (call("tiger", "panda", later=[("panda", "tiger", 0.34)]), "4 hundredths of a second"),
        (call("tiger", "panda"), "Tiger's was the first call, and I heard no other."),
    ],
)
def test_why_gives_the_gap(verdict, answer):
    assert answer in race(verdict, words("why")).said


def test_time_limits_can_be_made_ten_times_longer_or_turned_off_by_voice():
    stage = race(*[words("more time")] * 4, words("no time limits"))
    assert [listening.patience for listening in stage.listenings] == [2, 4, 8, 16, 20, None]
    assert stage.settings.house_rules == ("time=off",)


def test_with_the_call_window_off_next_closes_a_race():
    stage = race(words("next"), pace=Pace("tone", call_window=None))
    assert (stage.listenings[0].patience, len(stage.game.actions)) == (None, 1)


def test_a_voice_whose_yes_is_always_in_doubt_is_not_asked_for_ever():
    doubtful = words("yes", sure=False)
    assert race(WIN, words("undo"), doubtful, doubtful).of_type("undone")


def test_more_time_after_no_time_limits_is_still_no_limit():
    stage = race(words("no time limits"), words("more time"), words("less time"))
    assert [listening.patience for listening in stage.listenings] == [2, None, None, 10]
    assert stage.said.count("No time limits.") == 2


@pytest.mark.parametrize(("run_off", "cards"), [(call("panda", "tiger"), 0), (SILENCE, 3)])
def test_a_dispute_goes_on_after_a_resume(run_off, cards):
    stage = ScriptedStage(run_off).resume(race(WIN, words("panda that was me")).progress)
    assert stage.of_type("run_off") == [{"type": "run_off", "players": ["tiger", "panda"]}]
    assert stage.game.state.piles.counts[0] == cards
    assert stage.progress.open_dispute is None


def test_a_second_objection_does_not_reach_back_to_the_race_before():
    dispute = words("panda that was me")
    stage = race(call("koala", "tiger"), call("tiger", "panda"), dispute, dispute)
    assert (len(stage.of_type("disputed")), stage.progress.disputes) == (1, (1,))
    assert "We're settling that one now." in stage.said


@pytest.mark.parametrize(
    ("since", "answer"),
    [
        ([SILENCE], "Tiger started a tenth of a second before Panda."),
        ([SILENCE, SILENCE], "There's no verdict to explain."),
        ([call("koala", None), words("nothing")], "There's no verdict to explain."),
        ([words("undo"), YES], "There's no verdict to explain."),
        ([Heard(Speech("tiger", player="koala"))], "Koala's was the first call"),
        ([words("panda that was me"), SILENCE], "Nobody won the run-off, so it stayed with Tiger."),
    ],
)
def test_why_never_explains_an_older_race_as_the_last(since, answer):
    said = race(WIN, *since, words("why")).of_type("say")
    assert said[-2]["text"].startswith(answer)
