"""Speech in turn, with what the recogniser heard given."""

import pytest

from tests.support.games import TIGER, Table, card, domino, find_it, last, layout
from tests.support.scripted import SILENCE, ScriptedStage, call, words
from voicegm.rules.games.last.state import Round
from voicegm.table.listening import Heard
from voicegm.table.verdict import Call

HAND = "green happy, red angry, red winking, blue in love"
YES, NO = words("yes"), words("no")


def turn(*script, hand=HAND, **house):
    """Green happy, red angry and red winking fit."""
    game = last("red happy", hand, "green sad, green angry, red sad", "green winking", **house)
    return ScriptedStage(*script).host(game)


def owing(*script, **house):
    """Tiger is down to one card, and it is Panda's turn."""
    return turn(words("green happy"), *script, hand="green happy, green in love", **house)


def shout(player, onset):
    return Heard(shouts=(Call(player, "last", onset),))


def dominoes(*script, hand="green joker, red happy, blue sad", laid="green happy, green angry"):
    return ScriptedStage(*script).host(domino(laid, hand, "yellow happy, yellow sad"))


@pytest.mark.parametrize(
    "said", ["green happy", "happy green", "the green smiley one", "i play green happy", "green"]
)
def test_a_card_is_said_in_many_ways(said):
    stage = turn(words(said))
    assert said in stage.listenings[0].phrases
    assert stage.heard == ["tiger: green happy"]


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        (None, "Sorry, I didn't catch that."),
        ("blue in love", "Blue in love doesn't fit. Follow red or happy."),
        ("red sad", "Tiger doesn't have red sad."),
        ("purple", "No card like that fits."),
        ("draw", "You have a card that fits, so you must play."),
        ("red", "Which one: red angry or red winking?"),
    ],
)
def test_not_understood_not_legal_and_ambiguous_differ_and_none_costs_the_turn(said, answer):
    stage = turn(words(said), words("red angry"))
    assert answer in stage.said
    assert stage.heard == ["tiger: red angry"]


def test_which_one_is_answered_with_just_the_difference():
    assert turn(words("red"), words("winking")).heard == ["tiger: red winking"]


def test_a_wild_asks_for_its_colour():
    stage = turn(words("happy joker"), words("blue"), hand=f"happy joker, {HAND}")
    assert "Which one: red, orange, yellow, green, blue or purple?" in stage.said
    assert stage.heard == ["tiger: happy joker blue"]


@pytest.mark.parametrize(
    ("answer", "heard"),
    [(YES, ["tiger: red angry"]), (NO, []), (words("no green happy"), ["tiger: green happy"])],
)
def test_a_play_that_the_recogniser_is_unsure_of_is_confirmed_first(answer, heard):
    stage = turn(words("red angry", sure=False), answer)
    assert "Did you say red angry?" in stage.said
    assert stage.heard == heard


def test_last_prompts_with_the_nickname_and_reads_the_cards_after_three_seconds():
    stage = turn(SILENCE, SILENCE, NO)
    assert stage.listenings[0].patience == 3
    assert stage.said.endswith("Tiger. Green happy? Or red angry? Or red winking?")


@pytest.mark.parametrize(("onset", "played"), [(1.2, "red angry"), (0.1, "green happy")])
def test_yes_plays_the_card_that_was_just_read(onset, played):
    assert turn(SILENCE, SILENCE, words("yes", onset=onset)).heard == [f"tiger: {played}"]


def test_table_talk_is_not_answered_for_ever():
    stage = turn(*[words(None)] * 12)
    assert stage.said.count("didn't catch") + stage.said.count("missed that") == 2


def test_a_hand_is_read_on_request():
    stage = turn(words("my hand"), words("panda's cards"))
    assert "Tiger has green happy, red angry, red winking, blue in love." in stage.said
    assert "Panda has green sad, green angry, red sad." in stage.said


def test_the_play_and_last_in_one_breath():
    stage = turn(words("green happy last"), words("green sad"), hand="green happy, green in love")
    assert stage.heard == ["tiger: green happy", "tiger: last", "panda: green sad"]
    assert not stage.of_type("forgot_last")


def test_last_while_the_next_player_is_prompted_is_in_time():
    stage = owing(shout("tiger", -0.4), words("green sad"))
    assert stage.heard[1:] == ["tiger: last", "panda: green sad"]


@pytest.mark.parametrize(("onset", "is_fined"), [(0.8, False), (1.02, False), (1.2, True)])
def test_last_over_the_next_play_is_ruled_by_onset(onset, is_fined):
    stage = owing(words("green sad", onset=1.0, shouts=[("tiger", "last", onset)]))
    assert bool(stage.of_type("forgot_last")) == bool(stage.of_type("late_last")) == is_fined


def test_last_just_before_the_next_play_is_not_also_the_next_players():
    stage = owing(words("last green sad", shouts=[("tiger", "last", 0.4)]), needless_last=2)
    assert stage.heard[1:] == ["tiger: last", "panda: green sad"]


@pytest.mark.parametrize(("answer", "is_fined"), [(YES, True), (NO, False)])
def test_last_during_a_confirmation_is_late_only_if_the_play_stands(answer, is_fined):
    stage = owing(words("green sad", sure=False), shout("tiger", 0.5), answer)
    assert bool(stage.of_type("forgot_last")) == is_fined
    assert "tiger: last" in stage.heard


def test_last_in_another_voice_does_not_count():
    stage = owing(words("last", shouts=[("koala", "last", 1.0)]), words("green sad"))
    assert stage.of_type("forgot_last")


def test_last_in_a_voice_that_is_not_known_costs_nobody_a_fine():
    assert not owing(words("last"), words("green sad")).of_type("forgot_last")


def test_the_game_master_never_hints_at_last():
    said = owing(SILENCE, words("help"), SILENCE, SILENCE, SILENCE).said
    assert "last" not in said.partition("Green happy from Tiger.")[2].lower()


def test_domino_reads_the_playable_cards_at_once_and_a_joker_is_asked_about():
    stage = dominoes(YES, words("sad"))
    assert "Tiger. Green joker? Which one: winking, sad, surprised or in love?" in stage.said
    assert stage.heard == ["tiger: green joker as sad"]
    assert "Joker as green sad." in stage.said


@pytest.mark.parametrize("said", ["green joker as sad above", "red happy on the left"])
def test_a_side_may_be_named(said):
    layout = dominoes(words(said)).game.state.layout
    assert (layout.rows[0], layout.columns[0]) != ("happy", "green")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (
            "where is green",
            "Green is at the left edge, next to red. The green column has happy and sad.",
        ),
        ("where is blue", "There is no blue on the table yet."),
        ("read the sad row", "The sad row has green and a joker as red."),
        ("my hand", "Tiger has green joker, red happy, blue sad."),
    ],
)
def test_domino_answers_questions_about_the_layout(question, answer):
    stage = dominoes(words(question), laid="green happy, green sad, sad joker as red sad")
    assert answer in stage.said
    assert stage.game.actions == ()


def test_the_floor_lapses_after_the_answer_window():
    game = find_it("", "red sad", dice="red sad")
    stage = ScriptedStage(call("tiger", "i know"), SILENCE).host(game)
    assert "Tiger, who has it? Time's up." in stage.said


def test_with_real_cards_the_table_corrects_a_misheard_card_and_last_still_counts():
    game = Table("last", real_cards=True).plays("red happy")
    game.arrange(round=Round.starting_on(card("red happy"), TIGER), hands=(2, 5, 5))
    stage = ScriptedStage(words("red angry last"), words("no red sad")).host(game)
    state = stage.game.state
    assert (state.round.top, state.hands, state.round.owes_last) == (
        card("red sad"),
        (1, 5, 5),
        None,
    )


@pytest.mark.parametrize(
    ("line", "hands", "said"),
    [
        ("tiger played red angry last", (1, 5, 5), "Red angry."),
        ("panda played red angry", (2, 5, 5), "It's Tiger's turn."),
        ("tiger played blue sad", (2, 5, 5), "Blue sad doesn't fit."),
    ],
)
def test_with_real_cards_a_card_is_named_for_the_player_whose_turn_it_is(line, hands, said):
    game = Table("last", real_cards=True).plays("red happy")
    game.arrange(round=Round.starting_on(card("red happy"), TIGER), hands=(2, 5, 5))
    stage = ScriptedStage(words(line)).host(game)
    assert (stage.game.state.hands, stage.game.state.round.owes_last) == (hands, None)
    assert said in stage.said


def test_with_real_cards_a_domino_is_named_for_a_player():
    game = Table("domino", real_cards=True).arrange(layout=layout("green happy"))
    stage = ScriptedStage(words("tiger played green sad")).host(game)
    assert stage.game.state.layout == layout("green happy", "green sad")


def test_with_real_cards_a_misheard_domino_is_taken_back():
    game = Table("domino", real_cards=True).arrange(layout=layout("green happy"))
    stage = ScriptedStage(words("red happy"), words("no green sad")).host(game)
    assert stage.game.state.layout == layout("green happy", "green sad")


def test_a_third_call_that_does_not_fit_brings_the_help():
    assert "You can call" in turn(*[words("purple")] * 3).said
