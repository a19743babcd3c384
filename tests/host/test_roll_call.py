from collections import Counter

import pytest

from tests.support.scripted import SILENCE, ScriptedStage, words
from voicegm.host.nicknames import ask_for_player, ask_for_players
from voicegm.host.takes import RollCall as TakeTaker
from voicegm.host.talk import Talk
from voicegm.language.line import Line, Part
from voicegm.language.pack import load_language
from voicegm.table.listening import Invention
from voicegm.table.party import Party, Player

YES, NO = words("yes"), words("no")


class RollCall(ScriptedStage):
    def __init__(self, *script, faults=(), disagreements=0, alike=()):
        super().__init__(*script)
        self.talk = Talk(self, load_language("en"))
        self.alike_voices = lambda players: list(alike)
        self.adopted = {}
        self.takes = Counter()
        self._faults = list(faults)
        self._disagreements = disagreements

    def hear_nickname(self, cue, taken, reserved, patience):
        self.caption(cue)
        return self.next()

    def adopt_nickname(self, nickname, spelled):
        self.adopted[nickname] = spelled

    def has_takes(self, player, phrase):
        return self.takes[player, phrase] > 0

    def record_take(self, cue, player, phrase, patient):
        self.caption(cue)
        if self._faults:
            return self._faults.pop(0)
        self.takes[player, phrase] += 1
        return None

    def takes_agree(self, player, phrase):
        self._disagreements -= 1
        return self._disagreements < 0

    def drop_takes(self, player, phrase):
        del self.takes[player, phrase]

    def recall(self, player):
        return False

    def store(self, player):
        pass

    def nickname(self, *taken):
        return ask_for_player(self.talk, self, tuple(map(Player, taken))).nickname

    def record(self, *players):
        table = Party(tuple(map(Player, players)), "en")
        TakeTaker(self.talk, self).hear_everyone(table, {"mine": Line((Part("mine"),))})
        return self.takes


def test_an_invented_nickname_is_confirmed():
    assert RollCall(Invention("wizard"), YES).nickname() == "wizard"


def test_a_silent_player_is_offered_nicknames_that_are_free():
    assert RollCall(None, NO, None, YES).nickname("tiger") == "Koala"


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
    roll_call = RollCall(*script, Invention("wizard"), YES)
    assert roll_call.nickname("Tiger") == "wizard"
    assert reason in roll_call.said


@pytest.mark.parametrize("script", [[Invention(None)], [Invention("zoo keeper"), NO]])
def test_without_a_spelling_the_first_letter_and_the_recording_name_the_player(script):
    roll_call = RollCall(*script, words("z for zebra"))
    assert roll_call.nickname("Z") == "Z2"
    assert roll_call.adopted == {"Z2": False}


def test_eleven_players_are_told_the_limits():
    roll_call = RollCall(words("eleven"), SILENCE, words("two players"), None, YES, None, YES)
    assert ask_for_players(roll_call.talk, roll_call) == (Player("Tiger"), Player("Panda"))
    assert "I can host 2 to 10 players" in roll_call.said


def test_one_player_is_given_a_computer_to_play_with():
    roll_call = RollCall(words("one"), None, YES, words("hard"))
    assert ask_for_players(roll_call.talk, roll_call)[1] == Player("Robo", level="hard")
    assert "A game takes two" in roll_call.said


def test_a_key_in_place_of_a_nickname_becomes_a_buzzer_unless_it_is_taken():
    roll_call = RollCall(Invention(None, key="a"), Invention(None, key="l"), YES)
    assert ask_for_player(roll_call.talk, roll_call, [Player("Tiger", "a")]) == Player("Panda", "l")
    assert "Somebody has the key A already" in roll_call.said


def test_voices_that_cannot_be_told_apart_are_warned_of_with_the_remedy():
    roll_call = RollCall(YES, alike=[("tiger", "panda")])
    assert roll_call.record("tiger", "panda") == {("tiger", "mine"): 2, ("panda", "mine"): 2}
    assert "Tiger and Panda sound alike to me" in roll_call.said
    assert "change seats, or to use a call of your own" in roll_call.said
    assert roll_call.said.endswith("Your call for mine.")


def test_an_answer_that_it_is_unsure_of_is_confirmed():
    script = [words("ten", sure=False), NO, words("two", sure=False), YES, None, YES, None, YES]
    roll_call = RollCall(*script)
    assert len(ask_for_players(roll_call.talk, roll_call)) == 2


@pytest.mark.parametrize(("players", "takes"), [("abcd", 2), ("abcde", 1)])
def test_two_takes_of_each_phrase_or_one_with_more_than_four_players(players, takes):
    assert RollCall().record(*players) == {(player, "mine"): takes for player in players}


def test_a_bad_take_is_asked_for_again_with_the_reason():
    roll_call = RollCall(faults=["clipped"])
    assert roll_call.record("tiger") == {("tiger", "mine"): 2}
    assert "Lean back a little. Say mine." in roll_call.said


def test_takes_that_differ_are_both_done_again():
    roll_call = RollCall(disagreements=1)
    assert roll_call.record("tiger") == {("tiger", "mine"): 2}
    assert "sounded different" in roll_call.said


def test_it_asks_only_for_the_takes_that_it_lacks():
    roll_call = RollCall()
    roll_call.takes["tiger", "mine"] = 1
    assert roll_call.record("tiger", "panda") == {("tiger", "mine"): 1, ("panda", "mine"): 2}
