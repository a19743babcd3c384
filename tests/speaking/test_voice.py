from contextlib import closing

import numpy as np
import pytest

from lab.simulation.voice_table import game_master
from voicegm.sound import Clip, to_seconds
from voicegm.speaking.engine import Engine
from voicegm.speaking.voice import Voice, speakable


def test_every_sentence_in_a_row_is_heard_and_nothing_is_printed(capfd):
    short, long = (game_master().speak([text]) for text in ("Go.", "Tiger was first! Two cards."))
    assert 0.1 < to_seconds(len(short)) < 1 < to_seconds(len(long)) < 4
    assert np.abs(long).max() == pytest.approx(0.5, abs=0.01)
    assert capfd.readouterr().out == ""


def test_a_recording_stands_in_for_a_nickname_and_text_is_rendered_once():
    rendered = []
    voice = Voice(lambda text, speed: rendered.append(text) or Clip(np.ones(100, np.float32)))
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
        lengths = [engine.render("One more sentence. " * 100, 165).length for _ in range(2)]
    assert to_seconds(min(lengths)) > 100


def test_each_sentence_is_rendered_when_it_is_due_and_keeps_the_voices_own_rate():
    rendered, high = [], np.sin(2 * np.pi * 10_000 * np.arange(2_205) / 22_050, dtype=np.float32)
    voice = Voice(lambda text, speed: rendered.append(text) or Clip(high, 22_050))
    clips = voice.clips(["Tiger won by 0.2 seconds! Again? ", "Say yes."])
    first = next(clips)
    assert rendered == ["Tiger won by 0.2 seconds!"]
    assert first.rate == 22_050
    assert np.allclose(first.samples[: len(high)], high / 2, atol=1e-3)
    assert [round(to_seconds(clip.length), 1) for clip in (first, *clips)] == [0.3, 0.3, 0.1]
    assert rendered[1:] == ["Again?", "Say yes."]


def test_a_long_first_sentence_is_begun_after_its_first_clause():
    rendered, long = [], "You have green happy, red sad, blue angry and a joker."
    voice = Voice(lambda text, speed: rendered.append(text) or Clip(np.ones(9, np.float32)))
    voice.speak([long, " ", long])
    assert rendered == ["You have green happy,", "red sad, blue angry and a joker.", long]
