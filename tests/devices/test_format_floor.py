"""A small seeded part of `formats.py`. Without real speech, it checks only the plumbing."""

from collections import Counter

from lab.benchmarks.formats import measure, real_tables
from tests.support.commands import FIXTURES, SPEECH
from tests.support.marks import slow_on_real_speech
from voicegm.devices.audio_files import read_audio
from voicegm.storage.voices import read_voices

FLOORS = {  # each leaves room for a race or two on the border between two verdicts
    ("WAV, 16 bits, 16 kHz", "FLAC, 16 bits, 44.1 kHz"): 0.95,
    ("MP3, 44.1 kHz", "WAV, 8 bits, 16 kHz"): 0.85,
    ("8 kHz races, 16 kHz takes", "16 kHz races, 8 kHz takes"): 0.7,
}


def synthetic_tables():
    races = (FIXTURES / "races" / f"{name}.flac" for name in ("one-caller", "silence"))
    yield read_voices(FIXTURES / "voices").takes, [read_audio(race, 10) for race in races]


@slow_on_real_speech
def test_races_keep_their_verdict_in_other_forms():
    tables = real_tables(SPEECH, 2) if SPEECH else synthetic_tables()
    tallies = measure(tables, [name for names in FLOORS for name in names])
    for names, floor in FLOORS.items():
        tally = sum((tallies[name] for name in names), Counter())
        assert tally["same"] >= floor * tally.total() > 0, names
        assert tally["other"] <= 2, names
