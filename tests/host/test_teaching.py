"""With no recogniser: which words are taught, and when."""

import pytest

from tests.support.scripted import words
from tests.support.scripted_evening import ScriptedEvening, presets
from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.timing import TIME_COMMANDS
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.catalogue import GAMES
from voicegm.table.listening import TAUGHT

HEBREW = load_language("he")
KEYWORD = Vocabulary(HEBREW).keyword
YES, NO, NEW_WORD = (words(KEYWORD(key)[0]) for key in ("yes", "no", "new_word"))
TWO = ("נמר", "פנדה")


class Untaught(ScriptedEvening):
    def __init__(self, *script, **options):
        super().__init__(*script, **options)
        self.take_recorder = self

    def understands(self, phrase):
        return phrase in self.takes[TAUGHT]


class Eager(Untaught):
    """Teaches one word after another, until there is none left."""

    def listen(self, cue, listening):
        self.caption(cue)
        if HEBREW.written(HEBREW.entry("say", "no_more_words")) in self.said:
            raise Stop
        assert len(self.records) < 5000
        return YES if [said for _, said in listening.offered] == ["כן", "לא"] else NEW_WORD


@pytest.mark.parametrize("game", GAMES)
def test_before_the_first_card_come_a_few_words_each_said_once(game):
    taught = Untaught().evening(presets(game, TWO), language="he").takes[TAUGHT]
    assert len(taught) == len({*taught}) <= 6 + len(TWO) * (game == "find-it")


def test_every_command_can_be_taught_by_yes_and_no():
    taught = Eager().evening(presets("domino", TWO), language="he").takes[TAUGHT]
    keys = (*STANDING_COMMANDS, *TIME_COMMANDS, "rules", "undo", "my_cards", "another_game")
    assert {KEYWORD(key)[0] for key in keys} | {"תוצאה", "אדום", "שמח"} <= {*taught}
    assert len(taught) == len({*taught})


def test_a_table_that_says_nothing_goes_back_to_its_game():
    stage = Untaught(NEW_WORD, NO, words(None), words(None))
    assert len(stage.evening(presets("domino", TWO), language="he").takes[TAUGHT]) <= 6
    assert stage.listenings[-1].offered == stage.listenings[0].offered


def test_a_word_that_keeps_going_wrong_is_left_out_and_the_rest_are_learned():
    stage = Untaught(bad_takes=["taken"] * 3).evening(presets("domino", TWO), language="he")
    assert stage.takes[TAUGHT][0] == "לא"
