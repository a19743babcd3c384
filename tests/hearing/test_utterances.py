import tracemalloc

import numpy as np
import pytest

from lab.benchmarks.echo import SENTENCES, say
from lab.simulation import corpus, noises
from voicegm.hearing.ear import Ear
from voicegm.sound import RATE, to_samples, to_seconds


def room(seconds, level=1e-3):
    return np.random.default_rng(0).normal(0, level, to_samples(seconds)).astype(np.float32)


def add(sound, at, said):
    sound[to_samples(at) :][: len(said)] += said
    return sound


def word(text="panda"):
    return corpus.prepare(say(text, "rms"))[to_samples(corpus.LEAD_IN) :]


def listen(sound, ear=None):
    return (ear or Ear(1)).feed(sound[:, None], np.zeros_like(sound))


@pytest.mark.parametrize("noise", [0, 1e-3])
@pytest.mark.parametrize("gain", [0.02, 1, 8])
@pytest.mark.parametrize("text", ["panda", "speak"])
def test_finds_a_word_with_its_lead_in_at_any_level(noise, gain, text):
    sound = add(room(3, noise), 1, word(text)) * gain
    [heard] = listen(sound)
    assert to_seconds(heard.start) == pytest.approx(1, abs=0.035)
    assert to_seconds(heard.end - len(word(text))) == pytest.approx(1, abs=0.12)
    assert to_seconds(heard.start - heard.offset) == pytest.approx(0.3, abs=0.02)
    assert np.array_equal(heard.samples[:, 0], sound[heard.offset :][: len(heard.samples)])
    assert not heard.over_own_voice


def test_knows_that_someone_speaks_and_ends_soon_after_they_do():
    sound, ear = add(room(3), 1, word()), Ear(1)
    assert listen(sound[: to_samples(1.2)], ear) == []
    assert to_seconds(ear.speaking_since) == pytest.approx(1, abs=0.035)
    assert len(listen(sound[to_samples(1.2) : to_samples(1.25) + len(word())], ear)) == 1
    assert ear.speaking_since is None


def test_a_lead_in_holds_nothing_of_the_utterance_before():
    first, second = listen(add(add(room(4), 1, word()), 1.25 + len(word()) / RATE, word()))
    assert first.end <= second.offset < second.start


def test_ticks_are_no_utterance_and_move_no_start():
    sound, rng = add(room(4), 3, word()), np.random.default_rng(0)
    for at in (0.7, 1.3, 2, 2.85):
        add(sound, at, 0.02 * noises.tick(rng))
    assert [to_seconds(heard.start) for heard in listen(sound)] == pytest.approx([3], abs=0.035)


@pytest.mark.parametrize("before", [0, 1e-4])
def test_a_machine_that_starts_is_no_utterance_and_a_word_over_it_is(before):
    sound = add(add(room(8, before), 2, room(6, 3e-3)), 6, word())
    assert [to_seconds(heard.start) for heard in listen(sound)] == pytest.approx([6], abs=0.035)


def test_endless_talk_is_cut_at_eight_seconds():
    talk = np.concatenate(
        [say(sentence.replace(":", "")[:-1], "slt") for sentence in SENTENCES[3:9]]
    )
    talk = np.tile(talk, 2)[: 12 * RATE]
    heard = listen(add(room(14), 1, talk + talk[::-1]))
    assert to_seconds(heard[0].end - heard[0].start) == pytest.approx(8, abs=0.2)
    assert to_seconds(heard[-1].end) == pytest.approx(13, abs=0.2)


def test_memory_does_not_grow():
    ear, sound = Ear(1), add(room(4), 1, word())
    tracemalloc.start()
    sizes = [(listen(sound, ear), tracemalloc.get_traced_memory()[0])[1] for _ in range(6)]
    tracemalloc.stop()
    assert sizes[-1] - sizes[1] < sound.nbytes / 4
