import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from lab.simulation.sound_card import DEVICES
from tests.support.commands import FIXTURES, ROOT, voicegm
from voicegm import RaceJudge
from voicegm.language.pack import load_language

TYPED = ("play", "call-out", "--text")
RACE = FIXTURES / "races" / "one-caller.flac"
VOICES = ("--voices", FIXTURES / "voices")
known_voices = cache(RaceJudge)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--players", "tiger"], "2 to 10 players, not 1"),
        (["--players", ",".join("abcdefghijk")], "2 to 10 players, not 11"),
        (["--players", ""], "2 to 10 players, not 0"),
        (["--players", "tiger,TIGER"], "Two players are called TIGER"),
        (["--players", "tiger,Help"], "a word that I listen for"),
        (["--players", "tiger,!!!"], "cannot be said aloud"),
        (["--players", "tiger,\x1b[31mred"], r"'\x1b[31mred' cannot be said aloud"),
        (["--players", "tiger," + "o" * 41], "Keep it to 40 letters"),
        (["--rule", "jokers=off"], "no house rule called 'jokers'"),
        (["--rule", "reminders=often"], "It takes lap | always | off"),
        (["--rule", "call-window=nan"], "cannot be 'nan'"),
        (["--language", "../en"], "no language pack called ../en"),
        (["--players", "a,b", "--key", "a=y"], "cannot be a buzzer"),
        (["--players", "a,b", "--head-start", "c=0.2"], "Name a player and up to 2.0 seconds"),
        (["--computer", "easy"], "need somebody to play with"),
        (["--seed", "x"], "voicegm play --help"),
        (["--resume", "--seed", "1"], "Leave out --seed"),
        (["--record", FIXTURES], "will not record over it"),
        (["--voices", FIXTURES / "voices", "--players", "tiger,yak"], "no player called yak"),
    ],
)
def test_wrong_usage_names_the_remedy_and_exits_2(flags, message):
    run = voicegm(*TYPED, *flags)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["play", "--resume", "--text"], "no saved game"),
        (["play", "call-out", "--voices", "nowhere"], "no folder nowhere"),
        (["judge", "--voices", ROOT / "voicegm", "race.wav"], "holds no takes"),
        (
            ["hear", "--phrases", FIXTURES / "phrases.txt", "--asr", "vosk", "x.wav"],
            "needs a model",
        ),
        (["replay", FIXTURES], "holds no recording"),
    ],
)
def test_what_is_missing_is_named_and_exits_1(words, message):
    run = voicegm(*words)
    assert (run.status, run.out) == (1, "")
    assert message in run.err


def test_a_take_that_the_game_needs_is_named(tmp_path):
    shutil.copytree(FIXTURES / "voices", tmp_path / "v")
    for take in (tmp_path / "v").glob("*/panda-*"):
        take.unlink()
    run = voicegm("play", "call-out", "--voices", tmp_path / "v")
    assert run.status == 2
    assert "has no take of panda" in run.err


def play(*flags, environment):
    command = [sys.executable, "-m", "voicegm", "play", *flags]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def test_no_such_device_lists_those_that_there_are_and_says_so_aloud(sound_card, tmp_path):
    with (tmp_path / "heard").open("wb") as heard:
        ear = subprocess.Popen(["parec", "--raw"], env=sound_card.environment, stdout=heard)
        done = play("--input-device", "banana", *DEVICES[2:], environment=sound_card.environment)
        ear.terminate()
        ear.wait()
    assert done.returncode == 1
    assert re.match("There is no microphone called banana.*pulse", done.stderr)
    assert len((tmp_path / "heard").read_bytes().replace(b"\0", b"")) > 100_000


@pytest.fixture
def without_portaudio(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    return os.environ | {"PYTHONPATH": str(tmp_path)}


@pytest.fixture
def without_devices(tmp_path):
    (tmp_path / "sounddevice.py").write_text("def query_devices(): return []")
    return os.environ | {"PYTHONPATH": str(tmp_path)}


def test_without_portaudio_it_names_the_package(without_portaudio):
    done = play(environment=without_portaudio)
    assert done.returncode == 1
    assert "apt install libportaudio2" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_with_no_microphone_it_says_so_and_can_run_the_demo(without_devices):
    done = play("--or-demo", environment=without_devices)
    assert done.returncode == 0
    assert "I found no microphone" in done.stderr
    assert "wins!" in done.stdout


def test_every_problem_in_the_code_has_its_wording():
    source = "".join(file.read_text() for file in (ROOT / "voicegm").rglob("*.py"))
    found = re.findall(r'(Template)?Problem\(\s*"(\w+)"', source)
    keys = {f"template_{key}" if is_of_template else key for is_of_template, key in found}
    assert len(keys) > 20
    assert keys <= load_language("en").shared["problems"].keys()


def test_even_a_fault_of_its_own_is_a_plain_message(monkeypatch):
    monkeypatch.delenv("VOICEGM_DEBUG")
    monkeypatch.setattr("voicegm.host.play.race.Race.run", lambda race: 1 / 0)
    run = voicegm(*TYPED, "--players=a,b")
    assert run.status == 1
    assert run.err.startswith("Something went wrong inside voicegm: ZeroDivisionError")


@pytest.mark.parametrize(
    "words",
    [
        (*TYPED, "--players=a,b", "--record", ...),
        (*TYPED, "--voices", ...),
        ("replay", ...),
        ("judge", "--voices", ..., RACE),
        ("judge", *VOICES, ...),
        ("judge", *VOICES, RACE, "--played", ...),
        ("judge", *VOICES, "--expect", ...),
        ("hear", "--phrases", FIXTURES / "phrases.txt", RACE, "--vosk-model", ...),
        ("judge", *VOICES, RACE, "--plot", ...),
        ("judge", *VOICES, RACE, "--language", ...),
        ("voices", "split", ..., "--players=a", "--phrases=b"),
        ("voices", "split", RACE, "--players=a", "--phrases=b", "--takes=1", "--out", ...),
    ],
    ids=lambda words: " ".join(word for word in words if isinstance(word, str)),
)
def test_no_bad_path_ends_in_a_fault_of_its_own(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("voicegm.cli.judge.RaceJudge", known_voices)
    Path("loop.svg").symlink_to("loop.svg")
    Path("junk").write_bytes(bytes(range(256)))
    for name in ("journal.jsonl", "voices.json", "tiger/panda-1.wav"):
        Path("folder.svg", name).mkdir(parents=True)
    bad = ("x" * 300 + ".svg", "loop.svg", "junk/inside.svg", "folder.svg", "junk/\udcff.svg")
    for path in bad:
        run = voicegm(*(path if word is ... else word for word in words))  # a fault would raise
        assert run.status in (1, 2), path
        assert run.err


def test_output_to_a_full_disk_is_no_fault_of_its_own():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "voicegm", "models", "list"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode != 0
    assert done.stderr.startswith("The system refused me: No space left")
