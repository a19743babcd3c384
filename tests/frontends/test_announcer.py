from unittest import mock

import numpy as np

from voicegm.frontends.room.announcer import Announcer
from voicegm.language.line import Line, Part
from voicegm.table.voices import Take, Voices


def test_a_name_that_the_voice_cannot_read_is_spoken_from_its_owners_take():
    take, voice = Take("小明", "小明", np.ones((9, 1), np.float32)), mock.Mock()
    voice.clips.side_effect = lambda pieces, *settings: pieces
    mouth = mock.Mock(explain=list)
    announcer = Announcer(mock.Mock(), voice, Voices([take]), mouth, None, None)
    parts = (Part(name, player=name, is_hard_to_say=True) for name in ("小明", "小红"))
    with_a_take, without = announcer.speak(Line(tuple(parts)))
    assert with_a_take is take.samples
    assert without == "小红"
