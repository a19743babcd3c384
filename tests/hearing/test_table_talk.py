"""Sentences with pauses in them, and speech amid table talk, as the interpreter hears them."""

import numpy as np
import pytest

from lab.simulation.mouths import flite, mix
from lab.simulation.voice_table import in_quiet
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.hearing.recognisers import Attempt, Guess, open_recogniser
from voicegm.hearing.table_talk import warily
from voicegm.language.templates import wording_of
from voicegm.sound import to_seconds
from voicegm.table.listening import Listening
from voicegm.table.window import Window

TEMPLATES = [(c, f"[i'll play] [the] {c} [one]") for c in ("green", "red")] + [("help", "help")]
TEMPLATES += [(("red", "green"), "the joker"), (("green",), "the joker make it green")]
RARE = "i shall have the green one"
COMMON, WHOLE = (wording_of(t, fillers=("um",)) for t in (TEMPLATES, [*TEMPLATES, ("green", RARE)]))
TURN = Listening("after-cue", None, wording=COMMON, whole_wording=lambda: WHOLE)
TALK = "we should really go to bed quite soon because the weather is getting colder"


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser("builtin", "en", None)


def heard_in(recogniser, *parts):
    """All that is heard in (pause, words, gain) said in turn, and when the last of it was."""
    sounds, at = [], 0
    for pause, words, gain in parts:
        sounds.append((at + pause, gain * flite(words, "rms")))
        at += pause + to_seconds(len(sounds[-1][1]))
    sound = in_quiet(mix(*sounds), before=1, after=4)

    def source(count):
        return sound[listener.now :][:count], np.zeros(count, np.float32)

    listener, interpreter = Listener(source, 1, 0), Interpreter(lambda: recogniser)
    window, found, wait = Window(0, 0, len(sound) - 3 * 16_000), [], None
    while speech := interpreter.hear(listener, window, TURN).speech:
        found.append(speech.words)
        wait = to_seconds(listener.now) - 1 - at
    return found, wait


def test_a_pause_does_not_end_a_sentence(recogniser):
    parts = (0, "I'll play", 1), (1.2, "um", 1), (1.0, "the green one", 1)
    assert heard_in(recogniser, *parts)[0] == ["i'll play the green one"]


def test_a_phrase_that_leaves_a_choice_may_go_on_after_a_comma(recogniser):
    parts = (0, "the joker", 1), (0.6, "make it green", 1)
    assert heard_in(recogniser, *parts)[0] == ["the joker make it green"]


def test_a_sound_made_in_thought_gets_no_reply(recogniser):
    assert heard_in(recogniser, (0, "um", 1))[0] == []


def test_rarer_wording_is_heard_too_but_only_from_a_quiet_table(recogniser):
    assert heard_in(recogniser, (0, RARE, 1))[0] == [RARE]
    assert heard_in(recogniser, (0, TALK, 1), (1.5, RARE, 1))[0] == []


def test_a_finished_phrase_is_not_waited_on(recogniser):
    found, wait = heard_in(recogniser, (0, "the red one", 1))
    assert found == ["the red one"]
    assert wait < 0.3  # on the clock of samples


def test_only_a_few_words_from_a_quiet_table_were_meant_for_it(recogniser):
    assert heard_in(recogniser, (0, "biscuits", 1))[0] == [None]
    assert heard_in(recogniser, (0, TALK, 1))[0] == []
    assert heard_in(recogniser, (0, TALK, 1), (1, "biscuits", 1))[0] == []


def test_amid_talk_a_word_that_opens_a_sentence_is_no_call_unless_it_is_raised(recogniser):
    def found(gain):
        return heard_in(recogniser, (0, TALK, 0.4), (1, "help", gain), (0.15, TALK, 0.4))[0]

    assert found(0.3) == []
    assert found(1.5) == ["help"]


def test_amid_talk_a_clear_phrase_still_counts(recogniser):
    parts = (0, TALK, 1), (1, "I'll play the red one", 1)
    assert heard_in(recogniser, *parts)[0] == ["i'll play the red one"]


@pytest.mark.parametrize(
    ("words", "sure", "meant", "counts"),
    [("red", True, 0.97, False), ("red one", True, 0.97, True), ("the red one", False, 1, False)],
)
def test_amid_talk_the_shorter_a_phrase_the_clearer_it_must_be(words, sure, meant, counts):
    assert bool(warily(Attempt(Guess(words, sure, (), meant))).guess) == counts
