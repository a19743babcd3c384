import os
import shutil
import unicodedata

import numpy as np
import pytest

from lab.benchmarks.formats import Form
from tests.support.commands import FIXTURES, voicegm
from tests.support.hosted import NO_SOUND
from voicegm import Problem, RaceJudge
from voicegm.devices.audio_files import read_audio, write_audio
from voicegm.hearing.voiced import holds_a_voice
from voicegm.storage import voices as voices_module
from voicegm.storage.voices import MOST_PHRASES, MOST_TAKES, MOST_VOICES, read_voices

RACE = FIXTURES / "races" / "one-caller.flac"


@pytest.fixture
def voices(tmp_path):
    return shutil.copytree(FIXTURES / "voices", tmp_path / "my voices")


def test_an_untidy_folder_gives_the_same_verdict(voices):
    tiger = (voices / "tiger").rename(voices / "נמר קטן")
    for number, form in ((1, Form("m4a", 44_100)), (2, Form("wav", 96_000))):
        take = tiger / f"panda-{number}.flac"
        saved = form.save(tiger / f"Panda - {number}", read_audio(take, 10))
        saved.rename(saved.with_suffix(saved.suffix.upper()))
        take.unlink()
    for litter in (
        ".DS_Store",
        "fox/._fox-1.wav",
        "fox/Thumbs.db",
        "__MACOSX/a-1.wav",
        "notes.txt",
    ):
        (voices / litter).parent.mkdir(exist_ok=True)
        (voices / litter).write_bytes(b"\0\5\26\7")
    (voices / "fox" / "old.wav").mkdir()
    (voices / "nobody").mkdir()
    verdict = RaceJudge(voices).judge(RACE)
    assert (verdict.player, verdict.phrase) == ("נמר קטן", "panda")


def test_names_are_text_whichever_system_wrote_them(voices):
    (voices / "tiger").rename(voices / unicodedata.normalize("NFD", "Zoë"))
    (voices / "fox").rename(voices / os.fsdecode(b"Ren\xe9"))
    assert read_voices(voices).players == ("crocodile", "panda", "Ren\ufffd", "Zoë")


def test_takes_at_8_khz_serve_a_race_at_16(voices):
    for take in list(voices.glob("*/*.flac")):
        Form("wav", 8_000).save(take.with_suffix(""), read_audio(take, 10))
        take.unlink()
    assert RaceJudge(voices).judge(RACE).player == "tiger"


def test_an_unreadable_take_is_named(voices):
    (voices / "fox" / "panda-3.wav").write_text("not sound")
    run = voicegm("judge", "--voices", voices, RACE)
    assert (run.status, run.out) == (1, "")
    assert f"{voices / 'fox' / 'panda-3.wav'} is not in a sound format" in run.err


@pytest.mark.parametrize(
    ("where", "value", "cause"),
    [(..., 0, "is nothing but silence"), (900, np.nan, "holds values"), (..., np.inf, "holds")],
)
def test_a_take_that_is_all_zeros_or_holds_no_numbers_is_named(where, value, cause, voices):
    take, file = read_audio(RACE, 10), voices / "fox" / "panda-3.wav"
    take[where] = value
    write_audio(file, take)
    run = voicegm("judge", "--voices", voices, RACE)
    assert (run.status, run.out) == (1, "")
    assert f"The take {file} {cause}" in run.err


@pytest.mark.parametrize(
    ("pattern", "most", "message"),
    [
        ("fox/mine-{}.wav", MOST_TAKES, "more than 50 takes of mine"),
        ("fox/word {}-1.wav", MOST_PHRASES, "more than 200 phrases"),
        ("player {}/mine-1.wav", MOST_VOICES, "more than 50 players"),
    ],
)
def test_too_many_files_are_refused_before_any_is_read(pattern, most, message, tmp_path):
    for file in (tmp_path / pattern.format(number) for number in range(most + 1)):
        file.parent.mkdir(exist_ok=True)
        file.touch()
    with pytest.raises(Problem, match=message):
        RaceJudge(tmp_path)


def test_a_long_take_is_refused(voices):
    Form("flac").save(voices / "fox" / "fox-3", read_audio(RACE, 10).repeat(30, axis=0))
    with pytest.raises(Problem, match=r"fox-3\.flac is longer than 30 seconds"):
        RaceJudge(voices)


def test_reading_stops_before_the_takes_fill_the_memory(voices, monkeypatch):
    monkeypatch.setattr(voices_module, "MOST_MINUTES", 0.1)
    with pytest.raises(Problem, match=r"more than 0\.1 minutes"):
        RaceJudge(voices)


SECONDS = np.arange(24_000)[:, None] / 16_000
NO_VOICE = {
    "hiss": np.random.default_rng(0).normal(0, 1e-4, SECONDS.shape),
    "loud hiss": np.random.default_rng(0).normal(0, 0.1, SECONDS.shape),
    "offset": np.full(SECONDS.shape, 0.01),
    "hum": 0.05 * np.sin(2 * np.pi * 50 * SECONDS),
    "beep": 0.3 * np.sin(2 * np.pi * 440 * SECONDS) * (abs(SECONDS - 0.75) < 0.25),
    "knock": read_audio(FIXTURES / "races" / "knock.flac", 10),
}


@pytest.mark.parametrize("sound", NO_VOICE)
@pytest.mark.parametrize("command", ["judge", "play"])
def test_a_take_with_no_voice_is_named(command, sound, voices):
    write_audio(file := voices / "fox" / "panda-3.wav", NO_VOICE[sound])
    words = [RACE] if command == "judge" else ["call-out", "--players=fox,tiger", *NO_SOUND]
    run = voicegm(command, *words, "--voices", voices)
    assert run.status == 1
    assert f"The take {file} holds no voice" in run.err


@pytest.mark.parametrize("gain", [1, 0.003])
def test_a_faint_take_or_one_that_was_trimmed_close_holds_a_voice(gain):
    take = gain * read_audio(RACE, 10)
    assert holds_a_voice(take)
    assert holds_a_voice(take[8_000:12_000])
