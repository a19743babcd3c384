"""From one evening to the next, by voice in the simulated room."""

import pytest

from lab.simulation.mouths import SyntheticMouth
from lab.simulation.robots import Robots
from lab.simulation.voice_table import VoiceTable, wishes
from tests.support.commands import voicegm
from voicegm.storage.remembered import recall_voice, remembered_players
from voicegm.storage.settings import read_settings
from voicegm.table.listening import TAUGHT

pytestmark = pytest.mark.slow

TWO = ("tiger", "panda")


def said(text):
    return lambda robots: text in robots.said


def takes_asked(robots):
    return sum(
        len(r["options"]) == 1 and bool(r["options"][0]["player"]) for r in robots.of_type("listen")
    )


@pytest.fixture
def first_evening():
    table = VoiceTable(TWO, named=False)
    return table.play(wishes("thats-mine"), until=said("Let's play"))


def test_returning_players_need_one_word_each(first_evening):
    robots = VoiceTable(TWO).play(wishes("thats-mine"), until=said("Let's play"))
    assert (takes_asked(first_evening), takes_asked(robots)) == (4, 2)
    assert "The same players as last time: Tiger and Panda?" in robots.said


def test_another_voice_in_a_remembered_seat_is_learned_anew(first_evening):
    table = VoiceTable(TWO)
    table.mouths[0] = SyntheticMouth("awb")
    robots = table.play(wishes("thats-mine"), until=said("Let's play"))
    assert robots.said.count("I'll learn your voice again") == 1


def test_forget_deletes_a_voice_after_a_yes(first_evening, home):
    table = VoiceTable(TWO)
    table.robots.answers += ["forget tiger", "no", "forget panda", "yes"]
    table.play(wishes(None), until=said("is forgotten"))
    assert remembered_players() == ["tiger"]
    assert not list(home.rglob("panda"))


def test_practice_races_measure_a_head_start():
    class OneIsSlow(Robots):
        def _answer(self, options):
            if options:
                return super()._answer(options)
            is_slow = "Panda, get ready" in self.said
            return [(0.6 if is_slow else 0.2, int(is_slow), "go")]

    table = VoiceTable(TWO, robots=OneIsSlow)
    table.robots.answers.append("head starts")
    table.play(wishes(None, TWO), until=said("Panda's head start"))
    assert [player.head_start for player in read_settings().players] == pytest.approx(
        [0, 0.4], abs=0.08
    )


class Teacher(Robots):
    def _answer(self, options):
        if len(options) == 1 and not options[0]["player"]:
            return [(0.25, 0, options[0]["words"])]
        return [(0.25, 0, self.answers.popleft() if self.answers else "yes")]


def test_with_no_recogniser_the_table_teaches_its_words_once(tmp_path):
    def evening(**options):
        until = lambda robots: len(robots.of_type("heard")) == 3  # noqa: E731
        return VoiceTable(TWO, robots=Teacher).play(
            wishes("domino", TWO), asr="none", until=until, **options
        )

    assert "Teach me" in evening().said
    again = evening(record=tmp_path / "r")
    assert "Teach me" not in again.said
    assert (
        voicegm("replay", tmp_path / "r", "--json").of_type("heard") == again.of_type("heard") != []
    )


def test_a_command_is_taught_in_the_middle_of_a_game_and_then_obeyed(tmp_path):
    table = VoiceTable(TWO, robots=Teacher)
    table.robots.answers += ["new word", "no", "no", "no", "yes", "yes", "score"]
    robots = table.play(
        wishes("domino", TWO), asr="none", until=lambda r: r.of_type("score"), record=tmp_path / "r"
    )
    assert "a question about the game? score? score. got it." in robots.said.lower()
    assert robots.of_type("score")
    assert "score" in {take.phrase for take in recall_voice(TAUGHT).takes}
    assert voicegm("replay", tmp_path / "r", "--json").status == 0


def test_one_sound_is_refused_for_a_second_word():
    class OneWord(Robots):
        def _answer(self, options):
            return [(0.25, 0, "yes")]

    table = VoiceTable(TWO, robots=OneWord)
    robots = table.play(wishes("domino", TWO), asr="none", until=said("Domino"))
    assert "That sounds like another word that I know. Say no." in robots.said
    assert [take.phrase for take in recall_voice(TAUGHT).takes] == ["yes"]
