from contextlib import closing

import numpy as np
import pytest

from lab.simulation.voice_table import game_master
from voicegm.sound import to_seconds
from voicegm.speaking.engine import Engine
from voicegm.speaking.voice import Voice, speakable


def test_every_sentence_in_a_row_is_heard_and_nothing_is_printed(capfd):
    short, long = (game_master().speak([text]) for text in ("Go.", "Tiger was first! Two cards."))
    assert 0.1 < to_seconds(len(short)) < 1 < to_seconds(len(long)) < 4
    assert np.abs(long).max() == pytest.approx(0.5)
    assert capfd.readouterr().out == ""


def test_a_recording_stands_in_for_a_nickname_and_text_is_rendered_once():
    rendered = []
    voice = Voice(lambda text, speed: rendered.append(text) or np.ones(100, np.float32))
    for _ in range(2):
        sound = voice.speak(["Well ", "done, ", np.full((50, 2), -0.1, np.float32), "!"])
    assert rendered == ["Well done,"]
    assert np.array_equal(sound, [0.5] * 100 + [-0.5] * 50)


@pytest.mark.parametrize(
    ("text", "spoken"), [("[[h@loU]]", "h loU"), ("<break/> wins", "break wins"), ("{0}", "0")]
)
def test_markup_never_reaches_the_engine(text, spoken):
    assert speakable(text) == spoken


def test_a_long_first_sentence_is_whole():
    with closing(Engine(["en"])) as engine:
        lengths = [len(engine.render("One more sentence. " * 100, 165)) for _ in range(2)]
    assert to_seconds(min(lengths)) > 100
