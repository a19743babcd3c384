"""Nothing of a card is known before its race opens, and a call counts when a player expects it."""

import pytest

from tests.support.games import Table, call_out, last, thats_mine
from tests.support.scripted import SILENCE, ScriptedStage, call, words
from voicegm.rules.calls import Act
from voicegm.rules.games.last.calls import CallLast
from voicegm.table.listening import Heard, Speech
from voicegm.table.sights import Asked, GameShown
from voicegm.table.verdict import Call


def sights(table, *script):
    stage, seen = ScriptedStage(*script), []
    stage.watchers.append(seen.append)
    stage.host(table)
    return [sight for sight in seen if isinstance(sight, GameShown | Asked)]


def test_the_score_after_a_verdict_does_not_count_the_next_card():
    table = call_out("blue sad, red sad", "green happy")
    *_, verdict, opened, asked = sights(table, call("tiger", "panda"))
    assert (verdict.view(None).counts, verdict.view(None).cue) == ((1, 2), None)
    assert (opened.view(None).counts, type(asked)) == ((1, 3), Asked)


@pytest.mark.parametrize(
    ("name", "by_eye"), [("call-out", False), ("thats-mine", False), ("find-it", True)]
)
def test_the_table_before_a_race_tells_nothing_of_its_card(name, by_eye):
    game = Table(name, 3, 7, by_eye=by_eye).game
    unopened = game.view(None, is_open=False)
    assert repr(game.expects().cue.card) not in repr((game.table(), unopened.shown, unopened.cue))
    assert game.table() != tuple(game.rules.table(game.state))


def won():
    return thats_mine("red joker", "sad joker", centre="red sad")


def test_a_verdict_can_be_disputed_or_undone_in_a_pause():
    pausing = (call("tiger", "mine"), words("pause"))
    stage = ScriptedStage(*pausing, words("panda that was me"), words("continue")).host(won())
    assert {"undo", "panda that was me"} <= {*stage.listenings[2].extras}
    assert stage.of_type("disputed")
    assert stage.said.endswith("again on the beep.")
    stage = ScriptedStage(*pausing, words("undo"), words("yes"), words("continue")).host(won())
    assert stage.game.state.piles.counts == (0, 0)


TAP = Heard(shouts=(Call("tiger", "last", 0.5),))


@pytest.mark.parametrize("early", [TAP, words("last"), Heard(Speech("last", player="tiger"))])
def test_last_before_the_card_counts(early):
    table = last(
        "red sad", "red happy, blue angry", "red angry, green sad, red in love", needless_last=1
    )
    stage = ScriptedStage(early, words("red happy"), words("red angry")).host(table)
    assert "Got it." in stage.said
    assert [record["type"] for record in stage.of_type("called_last", "forgot_last")] == [
        "called_last"
    ]


def test_last_with_three_cards_or_in_anothers_turn_counts_for_nothing():
    table = last("red sad", "red happy, blue angry, red winking", "red angry, green sad")
    for seat in table.game.rules.seats:
        assert table.game.apply(Act(seat, CallLast()))[0].state == table.state


class Watched(ScriptedStage):
    is_watched = True


def last_card():
    return thats_mine("red joker", "sad joker", centre="red sad", deck="")


def test_with_a_page_the_call_that_wins_is_announced_before_the_game_ends():
    stage = Watched(call("tiger", "mine"), SILENCE).host(last_card())
    assert set(stage.listenings[1].extras) == {"undo", "tiger that was me", "panda that was me"}
    assert [r["type"] for r in stage.of_type("heard", "claimed", "game_over")] == [
        "heard",
        "claimed",
        "game_over",
    ]
    assert stage.family_records().wins_of("tiger") == 1


@pytest.mark.parametrize("objection", ["undo", "panda that was me"])
def test_the_call_that_wins_can_be_taken_back_and_is_not_entered(objection):
    script = (call("tiger", "mine"), words(objection), call("panda", "mine"), SILENCE)
    stage = Watched(*script).host(last_card())
    assert [record["winners"] for record in stage.of_type("game_over")] == [["panda"]]
    assert [wins.player for wins in stage.family_records().wins] == ["panda"]


def test_a_game_that_is_won_still_ends_if_the_input_does():
    assert Watched(call("tiger", "mine")).host(last_card()).of_type("game_over")


def test_a_winning_card_can_be_undone():
    table = last("red sad", "red happy", "red angry, green sad")
    stage = Watched(words("red happy"), words("undo")).host(table)
    assert (stage.of_type("game_over"), stage.game.state.hands) == ([], table.state.hands)
