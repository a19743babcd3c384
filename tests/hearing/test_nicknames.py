import numpy as np
import pytest

from lab.benchmarks import echo
from lab.benchmarks.nicknames import NAMES
from lab.simulation.voice_table import in_quiet
from voicegm.hearing.nicknames import guess_spelling, sure_name
from voicegm.hearing.recognisers import open_recogniser

SILENCE = np.zeros((8000, 2), np.float32)


def say(text, voice):
    return in_quiet(echo.say(text, voice))


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser("builtin", "en", None)


@pytest.mark.parametrize("name", ["tiger", "crocodile", "captain"])
def test_spells_a_likely_name_or_any_word_of_the_dictionary(recogniser, name):
    assert guess_spelling(say(name, "rms"), recogniser, NAMES) == name


def test_makes_no_guess_without_a_recogniser_or_a_name(recogniser):
    assert guess_spelling(say("tiger", "rms"), None, NAMES) is None
    assert guess_spelling(SILENCE, recogniser, NAMES) is None
    assert guess_spelling(say("i do not know what to say", "rms"), recogniser, NAMES) is None


@pytest.mark.parametrize("said", ["tiger", "I'm tiger", "my name is tiger"])
def test_a_likely_name_is_taken_out_of_its_sentence(recogniser, said):
    assert sure_name(say(said, "rms"), recogniser, NAMES, ("i'm", "my name is")) == "tiger"


def test_a_command_or_silence_is_no_sure_name(recogniser):
    assert sure_name(say("help", "slt"), recogniser, NAMES, rivals=["help"]) is None
    assert sure_name(SILENCE, recogniser, NAMES) is None
    assert sure_name(say("tiger", "rms"), None, NAMES) is None
