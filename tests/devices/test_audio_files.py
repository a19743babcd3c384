import json
import os
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.benchmarks.formats import Form
from tests.support.commands import FIXTURES, voicegm
from voicegm import Problem, RaceJudge
from voicegm.devices.audio_files import read_audio, stream_audio, write_audio
from voicegm.sound import RATE

RACE = read_audio(FIXTURES / "races" / "one-caller.flac", 10)
VOICES = ("--voices", FIXTURES / "voices")


@pytest.fixture(scope="module")
def judge():
    return RaceJudge(FIXTURES / "voices")


def assert_is_the_race(verdict, onset=0.5):
    assert (verdict.kind, verdict.player, verdict.phrase) == ("call", "tiger", "panda")
    assert verdict.onset == pytest.approx(onset, abs=0.04)


def refusal(file, longest=10):
    with pytest.raises(Problem) as caught:
        read_audio(file, longest)
    return caught.value.key


def ffmpeg(*words):
    source = ["-v", "error", "-i", FIXTURES / "races" / "one-caller.flac"]
    return subprocess.run(["ffmpeg", *source, *words], check=True, capture_output=True).stdout


@pytest.mark.parametrize(
    "form",
    [
        *(Form("wav", RATE, kind) for kind in ("PCM_U8", "PCM_24", "PCM_32", "DOUBLE", "ULAW")),
        *(Form("wav", rate, "PCM_16") for rate in (8_000, 11_025, 22_050, 44_100, 96_000)),
        *(
            Form(suffix, 48_000)
            for suffix in ("wavex", "rf64", "flac", "ogg", "mp3", "aiff", "caf")
        ),
        Form("ogg", 48_000, "OPUS"),
        Form("m4a", 44_100),
    ],
    ids=str,
)
def test_every_form_gives_the_verdict_whatever_the_file_is_called(form, judge, tmp_path):
    file = form.save(tmp_path / "race", np.tile(RACE, 2)).rename(tmp_path / "race.WAV")
    assert_is_the_race(judge.judge(file))


@pytest.mark.parametrize(
    "words",
    [
        "-ar 44100 -q:a 2 -write_xing 0 a.mp3",
        "-c:a alac a.caf",
        "-af pan=stereo|c0=c0|c1=-1*c0 a.wav",
        "-af pan=quad|c0=-1*c0|c1=c0|c2=-0.5*c0|c3=0.5*c0 a.flac",
        "-ar 48000 a.webm",
        "-af pan=7.1|c0=c0|c1=c0|c7=c0 a.ogg",
        "-c:a adpcm_ima_wav a.wav",
        "-movflags +faststart a.m4a",
        "a.au",
        "-af pan=7.1|c0=c0|c1=c0|c7=c0 -c:a alac a.m4a",
        "-c:a flac a.ogg",
    ],
)
def test_what_ffmpeg_makes_of_the_race_is_read_whole_and_gives_its_verdict(words, judge, tmp_path):
    *options, name = words.split()
    ffmpeg(*options, tmp_path / name)
    assert len(read_audio(tmp_path / name, 10)) >= len(RACE) - 16
    assert_is_the_race(judge.judge(tmp_path / name))


@pytest.mark.parametrize("suffix", ["aac", "wma"])
def test_formats_that_shift_the_sound_still_name_the_player(suffix, judge, tmp_path):
    ffmpeg("-ar", "48000", tmp_path / f"race.{suffix}")
    assert judge.judge(tmp_path / f"race.{suffix}").player == "tiger"


def test_a_format_that_is_not_read_is_told_from_a_damaged_file(tmp_path):
    ffmpeg("-ar", "48000", "-f", "ac3", tmp_path / "cinema.wav")
    (tmp_path / "tune.mp3").write_bytes(b"MThd\0\0\0\6\0\1\0\1\0\x60MTrk" + bytes(900))
    (tmp_path / "torn.wav").write_bytes(ffmpeg("-f", "wav", "-")[:16] + b"\xff" * 900)
    files = (tmp_path / name for name in ("cinema.wav", "tune.mp3", "torn.wav"))
    errors = [record["error"] for record in voicegm("judge", *VOICES, *files).records]
    assert ["not in a sound format that I read" in error for error in errors] == [True, True, False]
    assert ["damaged" in error for error in errors] == [False, False, True]


@pytest.mark.parametrize("channels", [8, 16])
@pytest.mark.parametrize("suffix", ["wav", "ogg", "caf"])
def test_every_channel_of_many_is_kept(channels, suffix, tmp_path):
    gains = np.linspace(0.2, 1, channels)
    soundfile.write(tmp_path / f"race.{suffix}", RACE * gains, RATE)
    levels = read_audio(tmp_path / f"race.{suffix}", 10).std(axis=0)
    assert sorted(levels) == pytest.approx(gains * RACE.std(), rel=0.1)


@pytest.mark.parametrize("length", [0, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF])
@pytest.mark.parametrize("kind", ["wav", "wavex"])
def test_a_length_that_was_never_filled_in_means_the_whole_file(length, kind, tmp_path):
    file = Form(kind, RATE, "PCM_16").save(tmp_path / "race", RACE)
    whole, content = read_audio(file, 10), bytearray(file.read_bytes())
    for at in (4, content.index(b"data") + 4):
        struct.pack_into("<I", content, at, length)
    file.write_bytes(content)
    assert np.array_equal(read_audio(file, 10), whole)
    assert file.read_bytes() == content


@pytest.mark.parametrize("format", ["wav", "flac", "aiff"])
def test_a_file_that_was_written_to_a_pipe_is_read_to_its_end(format, tmp_path):
    (tmp_path / "race").write_bytes(ffmpeg("-f", format, "-"))
    assert np.allclose(read_audio(tmp_path / "race", 10), RACE, atol=1e-4)


def test_a_race_can_be_piped_in():
    command = [sys.executable, "-m", "voicegm", "judge", *VOICES, "/dev/stdin"]
    done = subprocess.run(command, input=ffmpeg("-f", "wav", "-"), capture_output=True)
    assert json.loads(done.stdout)["player"] == "tiger"


def test_a_long_mp3_has_no_click_between_blocks(tmp_path):
    tone = 0.5 * np.sin(np.arange(10 * RATE) * 0.1)[:, None]
    read = read_audio(Form("mp3").save(tmp_path / "tone", tone), 11)
    assert np.abs(read - tone)[RATE:-RATE].max() < 0.05


@pytest.mark.parametrize("name", ["-i.m4a", "pipe:0", "concat:a|b.m4a", "%d.m4a"])
def test_a_name_is_never_an_option_or_a_url_to_ffmpeg(name, judge, tmp_path, monkeypatch):
    Form("m4a").save(tmp_path / "race", RACE).rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert_is_the_race(judge.judge(name))


def test_a_playlist_is_never_followed(tmp_path):
    Form("m4a").save(tmp_path / "other", RACE)
    for start in ("", "####ftyp\n"):
        (tmp_path / "list.m4a").write_text(f"{start}ffconcat version 1.0\nfile other.m4a\n")
        assert refusal(tmp_path / "list.m4a") in ("unknown_audio", "broken_audio")


def test_no_program_is_needed(judge, tmp_path, monkeypatch):
    file = Form("m4a").save(tmp_path / "race", RACE)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert_is_the_race(judge.judge(file))


def test_a_file_with_its_index_first_that_was_cut_short_is_refused(tmp_path):
    ffmpeg("-movflags", "+faststart", file := tmp_path / "race.m4a")
    os.truncate(file, file.stat().st_size // 2)
    assert refusal(file) in ("cut_audio", "broken_audio")


@pytest.mark.parametrize("suffix", ["wav", "aiff", "flac", "m4a"])
def test_a_file_that_was_cut_short_is_refused(suffix, tmp_path):
    file = Form(suffix).save(tmp_path / "race", RACE)
    os.truncate(file, file.stat().st_size // 2)
    assert refusal(file) in ("cut_audio", "broken_audio")


def test_a_stream_gives_what_a_crash_left(tmp_path):
    write_audio(tmp_path / "input.wav", RACE)
    os.truncate(tmp_path / "input.wav", (tmp_path / "input.wav").stat().st_size - 4000)
    assert np.array_equal(np.concatenate(list(stream_audio(tmp_path / "input.wav"))), RACE[:-1000])


def test_an_empty_file_is_refused_with_or_without_a_header(tmp_path):
    (tmp_path / "bare.wav").touch()
    write_audio(tmp_path / "header.wav", RACE[:0])
    assert refusal(tmp_path / "bare.wav") == refusal(tmp_path / "header.wav") == "empty_audio"


def test_samples_that_are_no_numbers_do_not_spoil_a_race(judge, tmp_path):
    spoiled = RACE.copy()
    spoiled[100:104, 0] = np.nan, np.inf, -np.inf, 1e38
    write_audio(tmp_path / "race.wav", spoiled)
    assert_is_the_race(judge.judge(tmp_path / "race.wav"))


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3", "aiff", "caf", "m4a"])
def test_damage_gives_sound_or_a_problem_and_no_library_prints(suffix, tmp_path, capfd):
    whole = Form(suffix).save(tmp_path / "race", RACE).read_bytes()
    places = st.integers(0, 80) | st.integers(0, len(whole))

    @settings(max_examples=60)
    @given(places, st.binary(min_size=1, max_size=200), st.just(len(whole)) | places)
    def read_damaged(at, junk, end):
        (tmp_path / "damaged").write_bytes((whole[:at] + junk + whole[at + len(junk) :])[:end])
        with suppress(Problem):
            assert np.isfinite(read_audio(tmp_path / "damaged", 10)).all()

    read_damaged()
    assert tuple(capfd.readouterr()) == ("", "")


@pytest.mark.parametrize(
    ("shape", "rate", "key"),
    [
        ((11 * RATE, 1), RATE, "long_audio"),
        ((9, 17), RATE, "many_channels"),
        ((9, 1), 50, "odd_rate"),
    ],
)
def test_limits_are_refused_from_the_header(shape, rate, key, tmp_path, monkeypatch):
    soundfile.write(tmp_path / "race.wav", np.zeros(shape), rate)
    monkeypatch.delattr(soundfile.SoundFile, "read")
    assert refusal(tmp_path / "race.wav") == key


@pytest.mark.parametrize("suffix", ["mp3", "m4a"])
def test_a_length_that_no_header_vouches_for_is_refused_once_it_is_passed(suffix, tmp_path):
    assert refusal(Form(suffix).save(tmp_path / "race", RACE), longest=1) == "long_audio"


def test_a_race_may_follow_nearly_two_minutes_of_silence(judge, tmp_path):
    write_audio(tmp_path / "race.wav", np.pad(RACE, ((118 * RATE, 0), (0, 0))))
    assert_is_the_race(judge.judge(tmp_path / "race.wav"), onset=118.5)


def test_a_full_disk_is_an_error_when_sound_is_written():
    with pytest.raises(OSError, match="No space"):
        write_audio(Path("/dev/full"), RACE)


def test_what_voicegm_stores_is_read_without_loading_pyav(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    write_audio(tmp_path / "take.wav", RACE)
    assert np.array_equal(read_audio(tmp_path / "take.wav", 10), RACE)


def test_no_descriptor_is_left_open_by_a_good_file_or_a_bad_one(tmp_path):
    write_audio(tmp_path / "good.wav", RACE)
    (tmp_path / "bad.wav").write_bytes(b"RIFF" + b"\xff" * 100)
    before = set(Path("/dev/fd").iterdir())
    read_audio(tmp_path / "good.wav", 10)
    assert refusal(tmp_path / "bad.wav")
    assert set(Path("/dev/fd").iterdir()) <= before
