"""Newcomers, young players and the deck, typed."""

import pytest

from tests.support.commands import at_random, typed_game, voicegm
from tests.support.family import lobby
from voicegm.storage.saves import read_save, used_slots
from voicegm.storage.settings import read_settings


def seats():
    return read_save().progress.party.seats


def young():
    return [player.nickname for player in seats() if player.is_young]


@pytest.mark.parametrize("words", ["Ben is five", "go easy on Ben", "Ben's only 4"])
def test_a_young_player_is_marked_in_the_lobby_or_in_a_game_and_remembered(words):
    assert "I'll go easy on Ben." in lobby("Ben,Noa", words).said
    typed_game("call-out", players="ben,Noa")
    assert young() == ["ben"]
    assert "Ben plays like everyone" in typed_game("last", "Ben is ten", players="Ben,Noa").said
    assert young() == []
    typed_game("domino", words, players="Ben,Noa")
    assert young() == ["Ben"]


def test_young_is_a_flag_too_and_names_a_player():
    typed_game("call-out", flags=["--young=TIGER", "--young=koala"])
    assert (young(), read_settings().young) == (["tiger", "koala"], ("tiger", "koala"))
    run = typed_game("call-out", flags=["--young=Ben"])
    assert (run.status, "No player is called 'Ben'" in run.err) == (2, True)


def test_it_is_marked_in_hebrew():
    typed_game("call-out", "דן בן חמש", players="דן,נועה", flags=["--language=he"])
    assert young() == ["דן"]


def test_only_the_first_evening_mentions_young_players_and_real_cards():
    first, second = (lobby("Ben,Noa", "call out", "a new one").said for _ in range(2))
    assert "go easy on" in first
    assert ("real cards" in first, "real cards" in second) == (True, False)


@pytest.mark.parametrize(
    "words", ["which game is good for a little one?", "what's the best game for a five year old"]
)
def test_it_knows_a_game_for_a_little_one(words):
    assert "Find It is best for a little one" in lobby("Ben,Noa", words).said


@pytest.mark.parametrize(("lines", "is_real"), [(["real cards"], True), (["you deal"], False)])
def test_the_deck_is_picked_at_the_menu(lines, is_real):
    lobby("Ben,Noa", "we have our own cards", *lines, "call out")
    assert read_save().progress.match.setup.real_cards == is_real


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what are real cards?", "You play with your own deck"),
        ("what is a tournament?", "Several games in a row"),
        ("what's practice?", "A round with hints"),
        ("how do house rules work?", "Your own way to play"),
        ("what's a computer player?", "I play too"),
        ("what's a head start?", "A slower player's call"),
    ],
)
def test_what_the_menu_offers_is_explained_and_not_started(question, answer):
    said = lobby("Ben,Noa", question, "call out").said
    assert (answer in said, "Practice!" in said) == (True, False)
    match = read_save().progress.match
    assert (match.games, match.setup.real_cards, len(seats())) == (("call-out",), False, 2)


@pytest.mark.parametrize("words", ["Grandma wants to join", "can grandma play too"])
def test_grandma_joins_by_her_name_after_the_game(words):
    typed_game("call-out", words, *[""] * 36, "again", players="Sam,Noa")
    assert [player.nickname for player in seats()] == ["Sam", "Noa", "Grandma"]


def test_silence_seats_no_newcomer():
    run = lobby("Sam,Noa", "new player", "", "", "", "call out")
    assert "Nobody new, then." in run.said
    assert [player.nickname for player in seats()] == ["Sam", "Noa"]


def test_someone_who_left_takes_over_from_the_computer():
    (typist, _), lines = at_random(1, most_lines=6), ["tiger is leaving", "yes", "tiger is back"]
    play = typist.choose
    typist.choose = lambda options: lines.pop(0) if lines else play(options)
    run = typed_game("last", typist)
    assert [record["type"] for record in run.of_type("left", "joined")] == ["left", "joined"]
    assert (seats()[0].level, read_save().progress.promises) == (None, ())


def test_they_can_come_back_on_another_day():
    typed_game("call-out", "tiger is leaving", "yes")
    voicegm("play", "--resume", "--text", typed="tiger wants to play again\n")
    assert [player.level for player in seats()] == [None] * 3


def test_the_set_up_takes_a_familys_own_words():
    four = lobby(
        "", "there's four of us, two grown-ups and two kids", "A1", "B2", "C3", "D4", "last"
    )
    assert len(four.of_type("joined")) == len(seats()) == 4
    alone = lobby("", "no", "no", "just me", "my name is Noa and I'm eight")
    assert alone.of_type("joined") == [{"type": "joined", "player": "Noa"}]
    assert "I'll add a computer player" in alone.said


@pytest.mark.parametrize("wish", ["Zelda wants to play too", "can Zelda join?", "add Zelda"])
def test_a_newcomer_whom_it_does_not_know_is_asked_for_a_name(wish):
    lobby("Ben,Noa", wish, "Zelda", "last")
    assert [player.nickname for player in seats()] == ["Ben", "Noa", "Zelda"]


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["keep it", "no", "never mind"], "Ben"),
        (["a computer", "no", "never mind"], "Ben"),
        (["nobody else", "no", "never mind"], "Ben"),
        (["Little One", "yes"], "Little One"),
        (["The Boss"], "The Boss"),
    ],
)
def test_a_typed_name_that_may_be_talk_is_confirmed(lines, name):
    lobby("Ben,Noa", "rename Ben", *lines, "last")
    assert seats()[0].nickname == name


def test_a_question_is_no_name_and_whoever_cannot_think_of_one_is_offered_one():
    run = lobby("", "two", "what for?", "this is Ben, he's five", "I don't know", "yes", "last")
    assert "Just one name, please." in run.said
    assert ([player.nickname for player in seats()], young()) == (["Ben", "Tiger"], ["Ben"])


@pytest.mark.parametrize(
    "question", ["what's Domino?", "how do you play Domino", "can you tell me about domino please"]
)
def test_a_question_about_a_game_gets_its_rules_and_deals_nothing(question):
    run = lobby("Ben,Noa", question)
    assert "Each colour has a column" in run.said
    assert "How about Domino?" in run.said
    assert not used_slots()


@pytest.mark.parametrize(
    ("lines", "game"),
    [
        (["what's Domino?", "yes"], "domino"),
        (["what's Domino?", "no", "yes"], "find-it"),
        (["how do we play?", "okay, that one"], "find-it"),
    ],
)
def test_the_game_that_was_explained_is_the_one_on_offer(lines, game):
    lobby("Ben,Noa", *lines)
    assert read_save().progress.match.games == (game,)


def test_a_player_alone_can_leave_the_computers_level_to_the_game_master():
    lobby("", "just me", "Noa", "I don't mind", "last")
    assert [player.level for player in seats()] == [None, "easy"]


def test_an_age_that_comes_with_the_name_marks_a_young_player():
    lobby("", "two", "I'm Ben, and I'm five", "Noa", "last")
    assert young() == ["Ben"]


def test_never_mind_at_the_third_name_keeps_the_first_two():
    lobby("", "three", "Ben", "Noa", "never mind", "last")
    assert [player.nickname for player in seats()] == ["Ben", "Noa"]
