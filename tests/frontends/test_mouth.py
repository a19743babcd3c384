import numpy as np
import pytest

from lab.simulation.live_room import SimulatedRoom
from voicegm.frontends.room.mouth import Mouth
from voicegm.hearing.listener import Listener
from voicegm.sound import RATE, Clip, to_seconds
from voicegm.speaking.tones import RACE_TONE

OWN_RATE = 22_050


class Table:
    def __init__(self):
        self.room, self.played, self.steps = SimulatedRoom(latency=0), [], []
        self.listener = Listener(self._read, 1, 0)
        self.mouth = Mouth(self.room, self.listener, None, (), lambda: self.steps.append("slow"))
        play = self.room.play
        self.room.play = lambda clip, follows=False: (
            self.steps.append(clip.rate) or play(clip, follows)
        )

    def sentences(self, count, level=0.1):
        """Of a second each."""
        for _ in range(count):
            self.steps.append("render")
            yield Clip(np.full(OWN_RATE, level, np.float32), OWN_RATE)

    def sounding(self, over):
        """The first and the last sample at which the speaker was louder than that."""
        self.listener.advance(self.listener.now + 2 * RATE)
        return np.flatnonzero(np.abs(np.concatenate(self.played)) > over)[[0, -1]]

    def _read(self, samples):
        heard, played = self.room.read(samples)
        self.played.append(played)
        return heard, played


def test_each_sentence_leaves_at_its_own_rate_before_the_next_is_rendered_and_with_no_gap():
    table = Table()
    span = table.mouth.explain(table.sentences(6))
    assert table.steps == ["render", OWN_RATE] * 4 + ["slow"] + ["render", OWN_RATE] * 2
    assert span.end - span.start == 6 * RATE
    assert table.sounding(0.05) == pytest.approx([span.start, span.end], abs=2)


def test_a_key_silences_all_that_waits_and_the_rest_is_never_rendered():
    table = Table()
    table.room.press("x", after=0.5)
    span = table.mouth.explain(table.sentences(30))
    assert span.was_cut
    assert table.steps.count("render") == 5
    assert to_seconds(table.sounding(0.05)[1]) < 0.6


def test_a_race_opens_on_the_sample_at_which_its_card_or_its_tone_begins():
    table = Table()
    card = table.mouth.lead_up(table.sentences(2, 0.01), table.sentences(1, 0.4))
    assert table.sounding(0.2) == pytest.approx([card.start, card.end], abs=2)
    table = Table()
    tone = table.mouth.play(RACE_TONE, after=table.sentences(2, 0.01))
    assert table.sounding(0.02) == pytest.approx([tone.start, tone.end], abs=10)
