import numpy as np
import pytest

from lab.benchmarks import echo
from lab.benchmarks.turns import NAMES
from lab.simulation.voice_table import in_quiet
from voicegm.hearing.nicknames import guess_spelling, sounds_like
from voicegm.hearing.recognisers import open_recogniser

SILENCE = np.zeros((8000, 2), np.float32)


def say(text, voice):
    return in_quiet(echo.say(text, voice))


@pytest.fixture(scope="module")
def sphinx():
    return open_recogniser("auto", "en", None)


@pytest.mark.parametrize("name", ["tiger", "crocodile", "captain"])
def test_spells_a_likely_name_or_any_word_of_the_dictionary(sphinx, name):
    assert guess_spelling(say(name, "rms"), sphinx, NAMES) == name


def test_makes_no_guess_without_a_recogniser_or_a_name(sphinx):
    assert guess_spelling(say("tiger", "rms"), None, NAMES) is None
    assert guess_spelling(SILENCE, sphinx, NAMES) is None
    assert guess_spelling(say("i do not know what to say", "rms"), sphinx, NAMES) is None


def test_a_command_is_known_by_its_spelling(sphinx):
    taken = {"Help": None, "repeat": None, "panda": None}
    assert sounds_like(say("help", "slt"), taken, sphinx) == "Help"
    assert sounds_like(say("crocodile", "slt"), taken, sphinx) is None


def test_a_recording_is_known_in_another_voice_with_no_recogniser():
    taken = {"k": say("kashoomi", "awb"), "p": say("panda", "awb"), "help": None, "s": SILENCE}
    assert sounds_like(say("kashoomi", "rms"), taken, None) == "k"
    assert sounds_like(say("crocodile", "rms"), taken, None) is None
    assert sounds_like(SILENCE, taken, None) is None
