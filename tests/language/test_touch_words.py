"""With no microphone, nobody is told to shout."""

import pytest

from voicegm.language.line import Line, Part
from voicegm.language.narrator import Narrator
from voicegm.language.pack import load_language
from voicegm.language.touch_words import for_touch
from voicegm.rules.catalogue import GAMES


@pytest.mark.parametrize(
    ("said", "tapped"),
    [
        ("Shout mine, or say help.", "Tap mine, or tap help."),
        ("I'll say more.", "I'll say more."),
        ("Name a card, or say yes.", "Tap a card."),
        ("An essay.", "An essay."),
    ],
)
def test_only_a_request_for_a_voice_changes(said, tapped):
    assert for_touch(Line((Part(said),)), load_language("en")).text == tapped


def test_a_nickname_stays():
    line = Line((Part("Say", player="Say"),))
    assert for_touch(line, load_language("en")) == line


@pytest.mark.parametrize(
    ("language", "stems"), [("en", ["shout"]), ("he", ["צעק", "צעוק", "צועק"])]
)
@pytest.mark.parametrize("game", GAMES)
def test_no_rule_asks_for_a_shout(game, language, stems):
    pack = load_language(language)
    line = for_touch(Narrator(pack, game=game).line("rules", real_cards=False), pack)
    texts = [pack.written(text).lower() for p in line.parts for text in (p.text, p.spoken or "")]
    assert [stem for stem in stems for text in texts if stem in text] == []
