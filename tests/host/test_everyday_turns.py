"""Talking about cards as people do: pointing, asking, changing one's mind and just remarking."""

from random import Random

import pytest

from lab.simulation.everyday import turn_in_everyday_words
from tests.support.games import Table, domino, find_it, last
from tests.support.marks import quick_only
from tests.support.scripted import PLAYERS, SILENCE, ScriptedStage, call, words
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.calls import Reshuffle
from voicegm.table.listening import Heard, Speech

HAND = "green happy, red angry, red winking, blue in love"
OTHERS = ("green sad, green angry, red sad", "green winking, red in love")


def game(hand=HAND, others=OTHERS):
    """Green happy, red angry and red winking fit."""
    return last("red happy", hand, *others)


def turn(*script, hand=HAND, others=OTHERS, stage=ScriptedStage, **players):
    script = (words(step) if isinstance(step, str) else step for step in script)
    return stage(*script).host(game(hand, others), **players)


def dominoes(*script, stage=ScriptedStage):
    table = domino("green happy, green angry", "red happy, blue angry", "yellow happy, green sad")
    return stage(*script).host(table)


def unsure(text):
    return words(text, sure=False)


def typed(player, text):
    return Heard(Speech(text, player=player))


class Typed(ScriptedStage):
    is_spoken = False


NO_PLAYS = [
    *("not green happy", "don't play green happy", "I don't want the green one", "I like red"),
    *("who played green happy", "green happy is mine", "not the first one", "don't play it"),
    *("I wish I had a joker", "green happy doesn't fit", "green happy no"),
]


@pytest.mark.parametrize("said", NO_PLAYS)
def test_a_negation_or_a_remark_plays_nothing_and_gets_no_reply(said):
    stage = turn(said)
    assert (stage.heard, stage.said) == ([], turn().said)
    assert stage.listenings[0].wording.read(said.lower()) == (None,)


@pytest.mark.parametrize(
    "said",
    ["red angry, no, green happy", "not red angry, green happy", "blue sad, I mean the green one"],
)
def test_the_card_after_a_change_of_mind_is_played(said):
    assert turn(said).heard == ["tiger: green happy"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("can i play green happy", "Yes, green happy fits. Play it?"),
        ("does the green one fit", "Yes, green happy fits. Play it?"),
        ("I have a green happy card", "Yes, green happy fits. Play it?"),
        ("Green happy?", "Yes, green happy fits. Play it?"),
        ("no green happy", "Yes, green happy fits. Play it?"),
        ("can i play a red one", "Yes. Red angry or red winking?"),
        ("can i play blue in love", "Blue in love doesn't fit. Follow red or happy."),
        ("is red sad okay", "Tiger doesn't have red sad."),
    ],
)
def test_a_question_gets_its_answer_and_plays_nothing(question, answer):
    stage = turn(question)
    assert stage.said.endswith(answer)
    assert stage.heard == []


@pytest.mark.parametrize(
    ("script", "played"),
    [
        (["can i play red angry", "yeah"], "red angry"),
        (["can i play red angry", "go on"], "red angry"),
        (["can i play red angry", "play it"], "red angry"),
        ([SILENCE, SILENCE, "the first one"], "green happy"),
        ([SILENCE, SILENCE, "that one"], "red angry"),
        ([SILENCE, SILENCE, words("that one", onset=0.1)], "green happy"),
        (["what can i play", "um the last one please"], "red winking"),
        (["what's in my hand", "the second one"], "red angry"),
        (["red", "the second one"], "red winking"),
        (["red", "i'll play the winking one"], "red winking"),
    ],
)
def test_pointing_picks_from_what_was_just_read_out(script, played):
    assert turn(*script).heard == [f"tiger: {played}"]


def test_the_other_one_is_the_one_that_is_not_on_offer():
    assert dominoes(words("the other one")).heard == ["tiger: blue angry"]
    assert dominoes(SILENCE, words("no the other one")).heard == ["tiger: red happy"]
    assert dominoes(typed("tiger", "the first one"), stage=Typed).heard == ["tiger: red happy"]


def test_pointing_at_nothing_has_the_cards_read():
    stage = turn("the first one")
    assert "Green happy; red angry; or red winking?" in stage.said
    assert stage.heard == []


@pytest.mark.parametrize(
    "script",
    [["the joker make it red"], ["i play the joker", "the red one"], ["joker", "make it red"]],
)
def test_the_joker_and_its_colour(script):
    assert turn(*script, hand=f"happy joker, {HAND}").heard == ["tiger: happy joker red"]


def test_yes_plays_a_card_that_was_just_drawn():
    table = last("red happy", "red angry, red sad", "blue winking", pile="red in love")
    stage = ScriptedStage(words("red sad"), words("yeah")).host(table)
    assert stage.heard[-1] == "panda: red in love"


@pytest.mark.parametrize("said", ["no", "nah", "i didn't say that", "wrong card"])
def test_no_takes_a_play_back_as_if_it_had_not_been_made(said):
    stage = turn("green happy", said)
    assert stage.said.endswith("Okay, not green happy. Tiger.")
    assert (stage.game.state, stage.game.actions) == (game().state, ())


def test_cards_that_were_drawn_meanwhile_go_back_and_are_shuffled():
    stage = turn("green happy", "no", others=("blue sad", "green winking"))
    assert stage.game.state.hands == game(others=("blue sad", "green winking")).state.hands
    assert stage.game.actions == (Reshuffle(),)


def test_no_over_a_computers_turn_takes_the_play_back():
    assert turn("green happy", "no", panda={"level": "easy"}).game.actions == ()


@pytest.mark.parametrize("since", [SILENCE, words("score")])
def test_a_play_stands_once_the_table_has_moved_on(since):
    assert len(turn("green happy", since, "no").game.actions) == 1


@pytest.mark.parametrize("script", [["no red angry"], ["no i meant the angry red one"]])
def test_no_and_another_card_plays_that_instead(script):
    assert turn("green happy", *script).game.state == turn("red angry").game.state


def test_no_and_a_colour_changes_only_the_colour_of_a_wild():
    stage = turn("happy joker blue", "no green", hand=f"happy joker, {HAND}")
    assert stage.heard[-1] == "tiger: happy joker green"


@pytest.mark.parametrize(
    ("no", "is_taken_back"),
    [
        (words("no", onset=0.3), True),
        (words("no", onset=2.0), False),
        (typed("tiger", "no"), True),
        (typed("panda", "no"), False),
    ],
)
def test_a_no_to_the_next_players_card_takes_nothing_back(no, is_taken_back):
    assert (dominoes(words("red happy"), no).game.actions == ()) == is_taken_back


def test_a_guess_in_find_it_cannot_be_taken_back():
    script = [call("tiger", "i know"), words("i think koala has it"), words("no")]
    stage = ScriptedStage(*script).host(find_it("", "red sad", "", dice="red sad"))
    assert stage.of_type("wrong_answer")
    assert not stage.of_type("undone")


@pytest.mark.parametrize(
    ("script", "hand"),
    [
        ([unsure("the green one")], "green happy, blue sad, blue angry"),
        ([SILENCE, unsure("green happy")], HAND),
        ([unsure("green happy"), unsure("the green one")], HAND),
    ],
    ids=["the only move", "the card on offer", "said twice"],
)
def test_a_play_in_doubt_that_was_to_be_expected_is_made_at_once(script, hand):
    assert turn(*script, hand=hand).heard == ["tiger: green happy"]


def test_one_word_in_doubt_is_asked_about_even_if_it_is_the_only_move():
    assert turn(unsure("green"), hand="green happy, blue sad").heard == []


@pytest.mark.parametrize("said", [unsure("quit"), unsure("red sad"), words("well done")])
def test_what_nobody_asked_for_is_let_pass_unless_it_is_sure(said):
    assert turn(said).said == turn().said


def test_a_command_in_doubt_stands_when_it_is_said_again():
    assert "It's Tiger's turn." in turn(unsure("whose turn"), unsure("is it my go")).said


def test_table_talk_does_not_keep_the_floor_for_ever():
    script = [call("tiger", "i know"), *[words("let me think")] * 4]
    assert ScriptedStage(*script).host(find_it("", "red sad", dice="red sad")).of_type("no_answer")


def test_last_changes_the_meaning_of_a_play_only_where_it_matters():
    def is_the_same(hand):
        wording = turn(hand=hand).listenings[0].wording
        return wording.read("the green one last") == wording.read("the green one") != ()

    assert is_the_same(HAND)
    assert not is_the_same("green happy, blue sad")


class EverydayTable(ScriptedStage):
    """It says each move in everyday words, of which only those in the wording get through."""

    def __init__(self, seed):
        super().__init__()
        self._rng = Random(seed)
        self.meant = []

    def listen(self, cue, listening):
        if len(self.meant) > 200:
            raise Stop
        act, said = turn_in_everyday_words(self.game, self._rng)
        said = said.lower().replace(",", "")
        assert listening.wording.read(said), said
        self.meant.append(act)
        return words(said)


@pytest.mark.parametrize("seed", quick_only(range(4), 0))
@pytest.mark.parametrize("name", ["last", "domino"])
def test_a_whole_game_in_everyday_wording_takes_one_utterance_a_move(name, seed):
    stage = EverydayTable(seed).host(Table(name, 2, seed))
    assert stage.of_type("game_over")
    assert not stage.of_type("forgot_last")
    played = [heard for heard in stage.heard if not heard.endswith(": last")]
    plain = Vocabulary(load_language("en"), PLAYERS, name).words
    meant = [f"{PLAYERS[act.seat]}: {plain(act.move)}" for act in stage.meant]
    # The winning card needs no colour, so that one may be worded otherwise.
    assert (played[:-1], len(played)) == (meant[:-1], len(meant))


def test_that_was_wrong_is_marked_and_changes_nothing():
    stage = turn("green happy", "that was wrong")
    assert stage.of_type("marked_wrong") == [{"type": "marked_wrong"}]
    assert "Noted." in stage.said
    assert stage.game.state == turn("green happy").game.state
