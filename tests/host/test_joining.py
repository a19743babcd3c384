"""How many play, and their nicknames."""

import pytest

from tests.support.scripted import SILENCE, words
from tests.support.scripted_evening import ScriptedEvening, presets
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
        ([Invention(None, sounds_like="Tiger")], "too much like Tiger"),
        ([Invention("tigger"), YES], "too much like Tiger"),
        ([Invention("kelp"), YES], "like help, which is a word I listen for"),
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


@pytest.mark.parametrize("said", ["never mind", "start again"])
def test_the_seating_can_be_begun_again(said):
    stage = seating(words("three"), None, YES, words(said), words("two"), None, YES, None, YES)
    assert stage.said.count("How many are playing?") == 2
    assert stage.settings.players == (Player("Tiger"), Player("Panda"))
