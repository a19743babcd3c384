"""What is said of a game, what is left out, and what is taught on the way."""

from dataclasses import replace

import pytest

from tests.support.commands import typed_game, voicegm
from tests.support.games import TIGER, Table, call_out, card, domino, find_it, last
from tests.support.scripted import SILENCE, ScriptedStage, call, words
from tests.support.scripted_evening import ScriptedEvening, presets
from voicegm.language.pack import load_language
from voicegm.rules.catalogue import GAMES
from voicegm.rules.games.last.state import Round
from voicegm.table.listening import TAUGHT
from voicegm.table.party import Player
from voicegm.table.settings import Settings

YES, NO = words("yes"), words("no")
TWO = ("tiger", "panda")


def test_a_hand_is_read_once_at_that_players_first_turn():
    game = last("red sad", "red happy, red angry, blue sad", "red winking, red in love, blue angry")
    plays = map(words, ("red happy", "red winking", "red angry"))
    said = ScriptedStage(*plays).host(game).said
    assert said.count("Panda has") == 1
    assert "Panda has red winking, red in love, blue angry. Name a card, or wait. Panda." in said


def test_a_run_of_forced_draws_is_one_sentence_and_each_is_still_reported():
    game = domino("green happy", "green sad, green angry", "red winking", "blue winking")
    stage = ScriptedStage(words("green sad")).host(game)
    assert "Panda and Koala draw." in stage.said
    assert [record["player"] for record in stage.of_type("drew")] == ["panda", "koala"]


def test_more_detail_tells_each_draw():
    game = domino("green happy", "green sad, green angry", "red winking", "blue winking")
    said = ScriptedStage(words("more detail"), words("green sad")).host(game).said
    assert "Panda draws purple in love. Koala draws purple surprised." in said


def test_a_joker_is_explained_when_it_first_appears_by_the_house_rules():
    game = last("red sad", "red happy, red angry, blue sad", "red winking, sad joker, red in love")
    said = ScriptedStage(*map(words, ("red happy", "red winking", "red angry"))).host(game).said
    assert said.count("Sad joker skips someone.") == 1


@pytest.mark.parametrize(("taught", "tips"), [((), 1), (GAMES, 0)])
def test_a_rule_is_taught_once_when_it_first_matters_and_only_to_a_new_table(taught, tips):
    stage = ScriptedStage(call("tiger", "i know"), call("panda", "i know"))
    stage.settings = Settings(games_taught=taught)
    stage.host(find_it("", "", "", dice="red sad", search="blue sad, red sad"))
    assert stage.said.count("That costs a card") == tips


@pytest.mark.parametrize(("reminders", "times"), [("lap", 1), ("off", 1), ("always", 13)])
def test_the_dice_are_not_read_again_unless_the_table_wants_it(reminders, times):
    run = typed_game("call-out", *[""] * 12, seed=2, flags=[f"--rule=reminders={reminders}"])
    assert run.said.count("The dice show") == times


def test_what_is_no_longer_said_can_be_asked_for():
    game = domino("green happy", "green sad, green angry, red happy, blue happy", "red winking")
    assert "red happy; or blue happy?" in ScriptedStage(words("what fits")).host(game).said
    assert "First to 9 wins." in typed_game("find-it", "score").said
    assert "The dice show" in ScriptedStage(words("the table")).host(call_out("red sad", "")).said


def test_a_computer_is_named_as_it_plays_and_is_never_prompted():
    game = last("red sad", "red happy, blue sad, blue angry", "green winking", pile="red angry")
    said = ScriptedStage(words("red happy"), SILENCE).host(game, panda={"level": "hard"}).said
    assert "Panda draws a card. Panda: Red angry." in said


def test_a_turn_that_nobody_takes_gets_one_nudge_and_a_yes_still_counts():
    stage = ScriptedStage(*[SILENCE] * 5, YES).host(
        last("red sad", "red happy, blue angry", "red angry")
    )
    assert "Tiger. Red happy? Ready, Tiger? Red happy." in stage.said


@pytest.mark.parametrize(
    "script",
    [
        [words("red happy last", sure=False), YES],
        [words("red happy"), words("last", sure=False)],
    ],
)
def test_a_last_that_may_not_have_been_called_is_neither_announced_nor_fined(script):
    game = last("red sad", "red happy, red winking", "red angry, blue sad, blue happy")
    stage = ScriptedStage(*script, words("red angry")).host(game)
    assert stage.heard == ["tiger: red happy", "panda: red angry"]
    assert not stage.of_type("called_last", "forgot_last")


def test_a_last_that_only_the_recogniser_added_to_a_card_is_not_announced():
    game = last("red sad", "red happy, red winking, blue sad", "red angry", needless_last=2)
    assert ScriptedStage(words("red happy last")).host(game).heard == ["tiger: red happy"]


def test_a_question_that_the_judge_takes_for_last_is_not_announced():
    game = last("red sad", "red happy, red winking", "red angry, blue sad")
    script = (words("red happy"), words("score", shouts=[("tiger", "last", 1.02)]))
    assert not ScriptedStage(*script).host(game).of_type("called_last")


@pytest.mark.parametrize("said", ["happy joker", "i play the happy joker", "happy joker last"])
def test_a_wild_as_the_last_real_card_wins_with_no_question(said):
    game = Table("last", real_cards=True).plays("red sad")
    game.arrange(round=Round.starting_on(card("red sad"), TIGER), hands=(1, 5, 5))
    assert ScriptedStage(words(said)).host(game).of_type("game_over")[0]["winners"] == ["tiger"]


@pytest.mark.parametrize(
    ("game", "dealing"),
    [
        ("find-it", "Lay the cards face up, without jokers."),
        ("thats-mine", "Deal the jokers face up, 4 each."),
        ("call-out", "Deal one card at a time, face up, clockwise."),
        ("domino", "Deal 8 each, jokers too."),
        ("last", "Deal 5 each"),
    ],
)
def test_with_real_cards_it_says_how_to_deal(game, dealing):
    assert dealing in typed_game(game, flags=["--real-cards"]).said


@pytest.mark.parametrize("game", GAMES[:3])
def test_with_real_cards_the_dice_settle_a_tie(game):
    run = typed_game(game, "game over", "it's a tie", "roll", "koala", flags=["--real-cards"])
    assert len(run.of_type("tie_rolled")) == 2
    assert run.records[-1]["winners"] == ["koala"]


def test_a_tie_in_real_domino_is_shared():
    lines = ("game over", "a tie", "koala", "tiger", "game over")
    run = typed_game("domino", *lines, flags=["--real-cards"])
    assert run.records[-1]["winners"] == ["tiger", "koala"]


def test_the_typed_menu_says_what_each_game_is_and_a_yes_takes_its_suggestion():
    run = voicegm("play", "--text", "--json", "--players=tiger,panda", typed="yes\n")
    assert "Domino: build rows. Last: empty your hand. How about Find It?" in run.said
    assert len(run.of_type("say")[0]["text"].split() + run.of_type("say")[1]["text"].split()) <= 35
    assert run.of_type("sought")


def test_aloud_it_suggests_a_game_that_is_new_and_a_no_brings_the_others():
    stage = ScriptedEvening(NO)
    stage.settings = Settings(games_taught=("find-it",))
    said = stage.evening(presets(None, TWO)).said
    assert "Let's try That's Mine: grab your colours. Yes? Find It: spot the card." in said


@pytest.mark.parametrize(
    ("answer", "then"), [(YES, "Tiger, shout mine!"), (NO, "The same players")]
)
def test_one_yes_starts_a_returning_table(answer, then):
    stage = ScriptedEvening(answer, takes=dict.fromkeys(TWO, ("mine", "i know")))
    stage.settings = replace(stage.settings, players=tuple(map(Player, TWO)), last_game="find-it")
    assert stage.evening(presets()).said.startswith(f"Hi! Same players, Find It? {then}")


def mixed_up(*script, names=("tim", "tom", "sam")):
    doubts = [call(names[2], None), words(names[0]), call(names[2], None), words(names[1])]
    return ScriptedEvening(*doubts, *script).evening(presets("call-out", names))


def test_two_names_that_are_confused_twice_bring_a_call_word_for_that_game_only():
    stage = mixed_up(YES, call("sam", "tiger"))
    assert "For this game, shall we shout Tiger in place of Tim?" in stage.said
    assert stage.asked[-1][1] == "tiger"
    assert stage.heard[-1] == "sam: tim"
    assert mixed_up(YES, words("start again"), YES).progress.party.call_words == ()


def test_a_call_word_is_offered_once_and_not_for_names_that_are_unlike():
    assert mixed_up(NO, call("sam", None), words("tom")).said.count("mixing up") == 1
    assert "mixing up" not in mixed_up(names=("tiger", "panda", "koala")).said


def test_a_game_is_taught_until_the_table_has_finished_it_once():
    intro = "If someone's card has your colour or face"
    assert typed_game("call-out", "start again", "yes").said.count(intro) == 2
    assert intro in typed_game("call-out", *[""] * 36).said
    assert typed_game("call-out").said.startswith("Call Out! Koala deals.")


def test_with_taught_words_a_yes_takes_the_game_that_was_suggested():
    stage = ScriptedEvening(YES, takes={TAUGHT: load_language("en").entry("taught", "always")})
    stage.understands = lambda phrase: phrase in stage.takes[TAUGHT]
    stage.settings = Settings(games_taught=("find-it",))
    assert "grab your colours. Yes? Warm-up!" in stage.evening(presets(None, TWO)).said
    assert stage.progress.match.games == ("thats-mine",)


@pytest.mark.parametrize(("more", "is_taught"), [(", blue sad", True), ("", False)])
def test_last_is_taught_after_a_play_but_never_while_it_is_owed(more, is_taught):
    game = last("red sad", f"red happy, red winking{more}", "red angry, blue angry")
    assert ("Shout last" in ScriptedStage(words("red happy")).host(game).said) == is_taught


def test_the_rules_of_real_find_it_are_to_touch_the_card():
    assert "be first to touch it" in typed_game("find-it", "rules", flags=["--real-cards"]).said
    assert "claim it, with mine" in typed_game("find-it", "rules").said
