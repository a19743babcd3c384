"""A small seeded part of the benchmark. Without VOICEGM_SPEECH, flite's voices stand in.

The floors lie just under what these six tables score. They catch a change for the worse.
The speakers are the tuning ones, so that those who are reported on never steer a change.
"""

from dataclasses import replace

import numpy as np
import pytest
import soundfile
from scipy.signal import fftconvolve

from lab.benchmarks import judge as command
from lab.benchmarks.trials import Bench
from lab.simulation.corpus import (
    SPEECH_RMS,
    Speech,
    load_actors,
    prepare,
    speech_folder,
    speech_level,
)
from lab.simulation.races import Setting
from lab.simulation.surroundings import load_rooms
from lab.simulation.voices import synthetic_speech
from tests.support.marks import needs_real_speech
from voicegm.sound import RATE


@pytest.fixture(scope="module")
def bench():
    if not (folder := speech_folder()):
        return Bench(synthetic_speech(), races=90)
    speech = Speech.load(folder, "tune")
    # The calm floors were set on the speakers of `words/`.
    words = {language: speech.languages[language] for language in ("ar", "en")}
    return Bench(replace(speech, languages=words), races=90)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "setting", "least_right", "most_wrong"),
    [
        ("one", Setting(), 0.91, 0.02),
        ("two", Setting(callers=2), 0.78, 0.07),
        ("quiet", Setting(callers=2, first_db=-10), 0.68, 0.1),
    ],
)
def test_accuracy_keeps_above_its_floor(bench, name, setting, least_right, most_wrong):
    result = bench.run(name, setting)
    assert result.right >= least_right
    assert result.wrong <= most_wrong
    assert np.median(result.onset_errors) <= 0.01


@pytest.mark.slow
@needs_real_speech
@pytest.mark.parametrize(
    ("name", "least_right", "most_wrong", "most_ignored"),
    [
        ("Excited, with a warm-up take, one caller", 0.82, 0.03, 0.04),
        ("Excited, with a warm-up take, two callers", 0.52, 0.06, 0.03),
        ("Excited, calm takes only, one caller", 0.75, 0.02, 0.03),
        ("Shouted, calm takes only, stereo", 0.93, 0.02, 0.03),
        ("Calm, a ticking machine 10 dB down", 0.75, 0.04, 0.05),
        ("Calm, household sounds 10 dB down", 0.64, 0.06, 0.1),
    ],
)
def test_excited_and_noisy_races_keep_above_their_floors(
    bench, name, least_right, most_wrong, most_ignored
):
    result = bench.run(name, command.LIVELY[name])
    assert result.right >= least_right
    assert result.wrong <= most_wrong
    assert result.ignored <= most_ignored


@pytest.mark.slow
def test_dead_heats_are_too_close(bench):
    assert bench.run("level", Setting(callers=2, gap=(0, 0.02))).too_close >= 0.77


@pytest.mark.slow
def test_other_words_are_seldom_calls(bench):
    assert bench.run("other", Setting(callers=0, stray="other word")).wrong <= 0.07


@pytest.mark.slow
@needs_real_speech
@pytest.mark.parametrize("kind", command.NOISY)
def test_real_noise_alone_is_no_call(bench, kind):
    assert bench.run(kind, replace(command.NOISY[kind], callers=0)).wrong == 0


@pytest.mark.slow
@needs_real_speech
def test_nobody_and_no_room_is_reported_on_that_was_trained_or_tuned_on():
    def names(split):
        speech = Speech.load(speech_folder(), split)
        groups = [
            *speech.languages.values(),
            load_actors(speech.folder, split),
            load_rooms(speech.folder, split),
        ]
        assert all(groups)
        return {name for group in groups for name in group}

    train, tune, report = map(names, ("train", "tune", "report"))
    assert not train & tune
    assert not report & (train | tune)


@pytest.mark.slow
@needs_real_speech
@pytest.mark.parametrize("split", ["train", "tune", "report"])
def test_speech_keeps_its_level_in_every_measured_room(split):
    """Or a noise would be louder against it than a benchmark says."""
    actors = load_actors(speech_folder(), split).values()
    clips = [prepare(next(iter(actor.values()))[0].clip) for actor in actors][:10]
    for name, places in load_rooms(speech_folder(), split).items():
        gains = [
            max(map(speech_level, fftconvolve(clip[:, None], place, axes=0).T)) / SPEECH_RMS
            for place in places
            for clip in clips
        ]
        assert abs(20 * np.log10(np.median(gains))) < 2, name


@pytest.mark.slow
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
