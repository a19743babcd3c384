"""Files as recorders really write them: joined, with gaps, and with several tracks."""

import subprocess

import numpy as np
import pytest
import soundfile

from tests.support.commands import FIXTURES
from voicegm import Problem, RaceJudge
from voicegm.devices.audio_files import load_audio, read_audio, stream_audio, write_audio
from voicegm.sound import RATE

RACE = FIXTURES / "races" / "one-caller.flac"
ONSET = 0.5


@pytest.fixture(scope="module")
def judge():
    return RaceJudge(FIXTURES / "voices")


@pytest.fixture
def quiet(tmp_path):
    """A second of the race's own room."""
    room = read_audio(RACE, 10)[: RATE // 4]
    write_audio(tmp_path / "quiet.wav", np.concatenate([room, room[::-1]] * 2))
    return tmp_path / "quiet.wav"


def ffmpeg(*words):
    subprocess.run(["ffmpeg", "-y", "-v", "fatal", *words], check=True)
    return words[-1]


def assert_is_the_race(verdict, onset):
    assert (verdict.kind, verdict.player, verdict.phrase) == ("call", "tiger", "panda")
    assert verdict.onset == pytest.approx(onset, abs=0.04)


def joined(suffix, *parts):
    """Each part is a file and the options that it is encoded with."""
    folder = parts[0][0].parent
    encoded = (
        ffmpeg("-i", file, *options.split(), folder / f"part.{suffix}").read_bytes()
        for file, options in parts
    )
    (folder / f"joined.{suffix}").write_bytes(b"".join(encoded))
    return folder / f"joined.{suffix}"


@pytest.mark.parametrize("suffix", ["ogg", "opus"])
@pytest.mark.parametrize("second", ["", "-ar 48000", "-ac 2"])
def test_ogg_files_joined_end_to_end_are_one_recording(suffix, second, judge, quiet):
    assert_is_the_race(judge.judge(joined(suffix, (quiet, ""), (RACE, second))), 1 + ONSET)


def test_a_chain_may_change_its_form_many_times(judge, quiet):
    forms = [(quiet, "-ar 44100"), (quiet, "-ac 2"), (quiet, "-ac 2"), (RACE, "-ar 22050")]
    assert_is_the_race(judge.judge(joined("ogg", *forms)), 3 + ONSET)


@pytest.mark.parametrize("suffix", ["mp3", "aac"])
@pytest.mark.parametrize(
    ("first", "second"), [("", ""), ("-ar 44100", "-ar 48000"), ("", "-ar 48000 -ac 2")]
)
def test_joined_streams_have_the_onset_that_a_player_gives_them(
    suffix, first, second, judge, quiet
):
    file = joined(suffix, (quiet, first), (RACE, second))
    played = judge.judge(ffmpeg("-i", file, "-ac", "1", quiet.with_name("played.wav")))
    assert 1 + ONSET < played.onset < 1.2 + ONSET, "a player plays the padding at the joint"
    assert_is_the_race(judge.judge(file), played.onset)


@pytest.mark.parametrize(
    "form",
    [
        "libopus a.webm",
        "libvorbis a.webm",
        "pcm_u8 a.mkv",
        "aac a.m4a",
        "libopus -page_duration 20000 a.ogg",
    ],
)
def test_time_passes_while_a_recorder_writes_nothing(form, judge, quiet):
    *codec, name = form.split()
    whole = quiet.with_name("whole.wav")
    write_audio(whole, np.concatenate([*[read_audio(quiet, 2)] * 3, read_audio(RACE, 10)]))
    without = ("-af", "aselect='not(between(t,0.5,2.5))'", "-c:a", *codec)
    assert_is_the_race(judge.judge(ffmpeg("-i", whole, *without, quiet.with_name(name))), 3 + ONSET)


def test_sound_that_starts_after_the_picture_is_timed_from_the_picture(judge, tmp_path):
    picture = ("-f", "lavfi", "-i", "color=size=16x16:duration=4:rate=1")
    film = ffmpeg(*picture, "-itsoffset", "2", "-i", RACE, "-c:v", "mpeg4", tmp_path / "film.mkv")
    assert_is_the_race(judge.judge(film), 2 + ONSET)


def test_a_gap_of_days_is_refused_as_too_long(tmp_path):
    late = ("-af", "asetpts='PTS+gte(T,0.5)*100000/TB'", "-c:a", "flac")
    with pytest.raises(Problem, match="long_audio"):
        read_audio(ffmpeg("-i", RACE, *late, tmp_path / "late.mkv"), 120)


@pytest.mark.parametrize("suffix", ["m4a", "webm"])
@pytest.mark.parametrize("default", [0, 1])
def test_the_default_track_is_the_one_that_is_heard(suffix, default, judge, quiet):
    first, second = (quiet, RACE) if default else (RACE, quiet)
    tracks = ("-i", first, "-i", second, "-map", "0", "-map", "1")
    marks = (f"-disposition:a:{default}", "default", f"-disposition:a:{1 - default}", "0")
    file = ffmpeg(*tracks, *marks, quiet.with_name(f"tracks.{suffix}"))
    assert_is_the_race(judge.judge(file), ONSET)


@pytest.mark.parametrize("suffix", ["m4a", "webm", "ogg"])
def test_a_title_that_is_not_utf_8_does_no_harm(suffix, judge, tmp_path):
    file = ffmpeg("-i", RACE, "-metadata", b"title=caf\xe9", tmp_path / f"race.{suffix}")
    assert b"caf\xe9" in file.read_bytes()
    assert_is_the_race(judge.judge(file), ONSET)


def test_the_narrowest_part_gives_a_file_its_rate(quiet):
    assert load_audio(joined("ogg", (quiet, ""), (RACE, "-ar 8000")), 10).file_rate == 8000


def test_a_compressed_recording_is_replayed_from_the_same_samples_on_every_python():
    track = FIXTURES / "formats" / "v1" / "recording" / "input.ogg"
    samples, _ = soundfile.read(track, dtype="float32", always_2d=True)
    assert np.array_equal(np.concatenate(list(stream_audio(track))), samples)
