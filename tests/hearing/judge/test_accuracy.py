"""A small seeded part of the benchmark. Without VOICEGM_SPEECH, flite's voices stand in.

The floors lie just under what these six tables score. They catch a change for the worse.
"""

import numpy as np
import pytest
import soundfile

from lab.benchmarks import judge as command
from lab.benchmarks.trials import Bench
from lab.simulation.corpus import TRAIN, TUNE, Speech, speech_folder
from lab.simulation.races import Setting
from lab.simulation.voices import synthetic_speech
from voicegm.sound import RATE


@pytest.fixture(scope="module")
def bench():
    folder = speech_folder()
    return Bench(Speech.load(folder, "report") if folder else synthetic_speech(), races=90)


@pytest.mark.parametrize(
    ("name", "setting", "least_right", "most_wrong"),
    [
        ("one", Setting(), 0.85, 0.03),
        ("two", Setting(callers=2), 0.78, 0.07),
        ("quiet", Setting(callers=2, first_db=-10), 0.62, 0.1),
    ],
)
def test_accuracy_keeps_above_its_floor(bench, name, setting, least_right, most_wrong):
    result = bench.run(name, setting)
    assert result.right >= least_right
    assert result.wrong <= most_wrong
    assert np.median(result.onset_errors) <= 0.01


def test_dead_heats_are_too_close(bench):
    assert bench.run("level", Setting(callers=2, gap=(0, 0.02))).too_close >= 0.72


def test_other_words_are_seldom_calls(bench):
    assert bench.run("other", Setting(callers=0, stray="other word")).wrong <= 0.17


def test_no_speaker_is_reported_on_who_was_trained_or_tuned_on(bench):
    reported = {name for speakers in bench.speech.languages.values() for name in speakers}
    assert len(reported) >= 4
    assert not reported & (TRAIN | TUNE)
    assert not TRAIN & TUNE


def test_the_command_takes_a_corpus_of_ones_own(tmp_path, capsys):
    for speaker, words in synthetic_speech().languages["flite"].items():
        folder = tmp_path / "words" / "xx" / speaker
        folder.mkdir(parents=True)
        for word, clips in words.items():
            for index, clip in enumerate(clips[:4]):
                soundfile.write(folder / f"{word}-{index}.wav", clip, RATE)
    command.main(["--speech", str(tmp_path), "--races", "1", "--only", "strays", "fairness"])
    printed = capsys.readouterr().out
    assert "| Knock | 0.0% | 100.0% |" in printed
    assert "| A soft start, a hard one | no 4 speakers share 4 words |" in printed


def test_the_command_says_what_a_corpus_is(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        command.main(["--speech", str(tmp_path)])
    assert "words/LANGUAGE/SPEAKER" in capsys.readouterr().err
