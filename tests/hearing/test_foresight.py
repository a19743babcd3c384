"""The judge starts work while the ear is still making sure that the call is over."""

import numpy as np
import pytest

from lab.simulation.mouths import flite, mix
from lab.simulation.voice_table import in_quiet
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import Judge, shipped_judge
from voicegm.hearing.listener import Listener
from voicegm.sound import to_seconds
from voicegm.table.listening import Listening
from voicegm.table.voices import Take, Voices
from voicegm.table.window import Window

VOICES = {"ann": "slt", "bob": "rms"}
RACE = Listening("tone", 2, shouts=(("ann", "mine"), ("bob", "mine")), is_race=True)


@pytest.fixture
def hear(monkeypatch):
    """Gives the verdict, and how long before it the judge was last set to work."""

    def hear(sound):
        tape, judged = in_quiet(sound, before=1, after=4), []
        listener = Listener(lambda n: (tape[listener.now :][:n], np.zeros(n, np.float32)), 1, 0)
        interpreter, plain = Interpreter(lambda: None, shipped_judge), Judge.examine
        takes = [Take(name, "mine", in_quiet(flite("mine", own))) for name, own in VOICES.items()]
        interpreter.meet(Voices(takes), {name: name for name in VOICES}, 1)
        monkeypatch.setattr(Judge, "examine", lambda *a: judged.append(listener.now) or plain(*a))
        verdict = interpreter.hear(listener, Window(0, 0, None), RACE).verdict
        return verdict, [to_seconds(listener.now - moment) for moment in judged]

    return hear


def test_the_verdict_is_ready_before_the_silence_is_over(hear):
    verdict, head_starts = hear(flite("mine", "rms"))
    assert (verdict.player, verdict.onset) == ("bob", pytest.approx(1.02, abs=0.03))
    assert head_starts == [pytest.approx(0.12, abs=0.02)]


def test_a_voice_that_comes_after_a_lull_is_heard_too(hear):
    first = flite("mine", "rms")
    verdict, head_starts = hear(mix((0, first), (to_seconds(len(first)), flite("mine", "slt"))))
    assert [call.player for call in verdict.calls] == ["bob", "ann"]
    assert len(head_starts) == 2


def test_long_talk_is_no_call_and_stops_no_game(hear):
    assert hear(flite("I do not know where we put the biscuits today", "slt"))[0].kind == "none"
