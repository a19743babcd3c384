"""A seeded floor for each row of `lab.benchmarks.turns`, on the reporting speakers."""

import numpy as np
import pytest

from lab.benchmarks.turns import ASKED, AT_ONCE, WRONG, outcomes
from lab.simulation.room import Room, Voice
from lab.simulation.says import COLOURS, FACES, ONSET, Say, Says, turn_with
from lab.simulation.voices import FLITE_VOICES, flite
from tests.support.commands import SPEECH
from tests.support.marks import needs_real_speech
from voicegm.hearing.recognisers import open_recogniser

# Clips, the least share at once, and the greatest shares that are wrong and asked back.
FLOORS = {
    "words": (150, 0.77, 0.02, 0.18),
    "children": (60, 0.94, 0.02, 0.04),
    "chatter": (100, 0, 0.01, 0.03),
    "joined_words": (105, 0.58, 0.40, 0.03),
    "held_out_words": (60, 0.64, 0.02, 0.17),
}


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser("builtin", "en", None)


def test_synthetic_voices_name_cards_in_a_room(recogniser):
    """It needs no recordings, and shows only that nothing is broken: flite trained the network."""
    rng, room, says = np.random.default_rng(0), Room(), []
    for colour, face, voice in zip(COLOURS, FACES, FLITE_VOICES * 2, strict=False):
        sound = room.record([Voice(flite(f"the {face} {colour} one", voice), 0, ONSET)], rng)
        says.append(Say(sound, 0, turn_with(()), f"{colour} {face}"))
    assert outcomes(recogniser, says) == {AT_ONCE: len(says)}


@pytest.mark.slow
@needs_real_speech
@pytest.mark.parametrize("kind", FLOORS)
def test_real_speakers(recogniser, kind):
    count, at_once, wrong, asked = FLOORS[kind]
    tally = outcomes(recogniser, getattr(Says(SPEECH, "report"), kind)(count))
    assert tally.total() == count
    assert tally[AT_ONCE] >= at_once * count, tally
    assert tally[WRONG] <= wrong * count, tally
    assert tally[ASKED] <= asked * count, tally
