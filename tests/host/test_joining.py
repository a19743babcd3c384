"""How many play, and their nicknames."""

import pytest

from tests.support.commands import voicegm
from tests.support.scripted import SILENCE, words
from tests.support.scripted_evening import ScriptedEvening, presets
from voicegm.table.family_records import CountedGame, FamilyRecords, GameResult
from voicegm.table.listening import Invention
from voicegm.table.party import Player

YES, NO = words("yes"), words("no")


def seating(*script):
    return ScriptedEvening(*script).evening(presets())


def joining(*script, first="Tiger"):
    """A third player joins."""
    stage = ScriptedEvening(words("new player"), *script).evening(presets(None, (first, "Max")))
    return stage, stage.settings.players[2]


def test_an_invented_nickname_is_confirmed():
    assert joining(Invention("wizard"), YES)[1].nickname == "wizard"


def test_a_silent_player_is_offered_nicknames_that_are_free():
    assert joining(None, NO, None, YES, first="tiger")[1].nickname == "Koala"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ([Invention("tiger")], "We have a Tiger already"),
        ([Invention("help")], "I listen for the word help"),
        ([Invention(None, fault="quiet")], "louder"),
    ],
)
def test_a_nickname_is_refused_with_the_reason(script, reason):
    stage, player = joining(*script, Invention("wizard"), YES)
    assert player.nickname == "wizard"
    assert reason in stage.said


@pytest.mark.parametrize("script", [[Invention(None)], [Invention("zoo keeper"), NO]])
def test_without_a_spelling_the_first_letter_and_the_recording_name_the_player(script):
    stage, player = joining(*script, words("z for zebra"), first="Z")
    assert (player.nickname, stage.adopted) == ("Z2", {"Z2": False})


def test_eleven_players_are_told_the_limits():
    stage = seating(words("eleven"), SILENCE, words("two players"), None, YES, None, YES)
    assert stage.settings.players == (Player("Tiger"), Player("Panda"))
    assert "I can host 2 to 10 players" in stage.said


def test_one_player_is_given_a_computer_to_play_with():
    stage = seating(words("one"), None, YES, words("hard"))
    assert stage.settings.players[1] == Player("Robo", level="hard")
    assert "A game takes two" in stage.said


def test_a_key_in_place_of_a_nickname_becomes_a_buzzer_unless_it_is_taken():
    script = (Invention(None, key="a"), Invention(None, key="l"), YES)
    stage, player = joining(*script, first=Player("Tiger", "a"))
    assert player == Player("Panda", "l")
    assert "Somebody has the key A already" in stage.said


def test_an_answer_that_it_is_unsure_of_is_confirmed():
    script = [words("ten", sure=False), NO, words("two", sure=False), YES, None, YES, None, YES]
    assert len(seating(*script).settings.players) == 2


@pytest.mark.parametrize("script", [[words("never mind")], [None, YES, words("start again")]])
def test_the_seating_can_be_begun_again(script):
    stage = seating(words("three"), *script, words("two"), None, YES, None, YES)
    assert stage.said.count("How many are playing?") == 2
    assert stage.settings.players == (Player("Tiger"), Player("Panda"))


@pytest.mark.parametrize("name", ["Noah", "Mina", "Drew", "Tom", "kelp", "I'm", "Call Me"])
def test_people_keep_their_own_names(name):
    assert joining(Invention(name), YES, first="Tim")[1].nickname == name


@pytest.mark.parametrize(
    ("language", "typed", "name"),
    [
        ("en", "I'm Sam", "Sam"),
        ("en", "Hi, my name is Mary Ann!", "Mary Ann"),
        ("en", "i\u2019m McFly.", "McFly"),
        ("en", "Imogen", "Imogen"),
        ("he", "קוראים לי נועה", "נועה"),
    ],
)
def test_a_name_is_taken_out_of_its_sentence(language, typed, name):
    run = voicegm("play", "--text", "--json", "--language", language, typed=f"2\n{typed}\n")
    assert run.of_type("joined") == [{"type": "joined", "player": name}]


def test_a_name_that_was_surely_heard_needs_no_yes():
    stage, player = joining(Invention("emma", is_sure=True))
    assert (player.nickname, "Is that right" in stage.said) == ("emma", False)


def test_a_renamed_player_keeps_their_seat_head_start_voice_and_records():
    script = (words("rename tiger"), Invention("Noah"), YES)
    stage = ScriptedEvening(*script, takes={"Tiger": ["mine"]})
    stage.enter_game(GameResult("last", (), FamilyRecords(counted=(CountedGame("", ("Tiger",)),))))
    stage.evening(presets(None, (Player("Tiger", head_start=0.3), "Max")))
    assert stage.settings.players == (Player("Noah", head_start=0.3), Player("Max"))
    assert (stage.stored, stage.family_records().players) == ({"Noah"}, ("Noah",))


def test_a_player_who_gives_no_new_name_keeps_the_old_one():
    stage = ScriptedEvening(words("rename max"), None).evening(presets(None, ("Tiger", "Max")))
    assert stage.settings.players == (Player("Tiger"), Player("Max"))


def test_an_offer_that_nobody_answers_is_asked_once_more_briefly_and_then_taken():
    stage = seating(words("two"), None, SILENCE, SILENCE)
    assert "Yes or no? Yes or no? Hi Tiger!" in stage.said
    assert sum(listening.patience for listening in stage.listenings[1:3]) < 15


def test_a_question_with_no_harmless_answer_is_asked_twice_and_then_waits_quietly():
    stage = seating(*[SILENCE] * 4)
    assert stage.said.endswith("any time. How many are playing? How many are playing?")
    assert stage.listenings[-1].patience is None
