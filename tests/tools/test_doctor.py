import errno
import json
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from lab.simulation.mouths import flite
from lab.simulation.sound_card import DEVICES
from tests.support.commands import voicegm
from voicegm.bundled import GRAMMARS
from voicegm.cli import doctor
from voicegm.devices.portaudio import Device
from voicegm.language.pack import load_language
from voicegm.sound import RATE
from voicegm.storage.keeper import Keeper
from voicegm.table.problem import Problem
from voicegm.tools.report import write_report
from voicegm.tools.sound_check import Trial, assess

DEVICE = Device(0, "USB", 1, 48_000)
QUICK = ("--json", "--asr", "none")


@cache
def played():
    return np.pad(flite(load_language("en").entry("say", "doctor_testing")), (0, RATE))


def findings(gain, noise=0.0005, delay=0.25, loudest=1, microphone=DEVICE, overflows=0):
    echo = np.clip(gain * np.roll(played(), round(delay * RATE)), -loudest, loudest)
    heard = np.clip(echo + np.random.default_rng(0).normal(0, noise, len(echo)), -1, 1)
    trial = Trial(heard[:, None].astype(np.float32), played(), 0, overflows)
    return {finding.key: finding for finding in assess(trial, microphone, DEVICE)}


@pytest.mark.parametrize(
    ("gain", "noise", "key"),
    [
        (0, 0, "microphone_zeros"),
        pytest.param(20, 0.001, "microphone_clips", marks=pytest.mark.slow),
        pytest.param(0.002, 1e-5, "microphone_faint", marks=pytest.mark.slow),
    ],
)
def test_a_microphone_that_is_dead_overloaded_or_faint_is_a_fault(gain, noise, key):
    assert [f.key for f in findings(gain, noise).values() if f.status == "fault"] == [key]


def test_a_late_echo_is_measured_and_can_be_heard_through():
    assert findings(gain=0.1)["doctor_echo_clear"].details == {"milliseconds": 250}


@pytest.mark.slow
def test_the_echo_of_a_strained_speaker_cannot_be_removed_and_is_a_note():
    assert findings(gain=5, loudest=0.2)["doctor_echo_masks"].status == "note"


def test_headphones_a_low_rate_and_lost_sound_are_notes():
    found = findings(gain=0, noise=0.003, microphone=replace(DEVICE, rate=8_000), overflows=1)
    notes = [key for key, finding in found.items() if finding.status != "ok"]
    assert notes == ["doctor_low_rate", "doctor_overflow", "doctor_no_echo"]
    assert "fault" not in {finding.status for finding in found.values()}


def test_all_is_well_on_a_sound_card_whose_silence_is_exact_zeros(sound_card):
    command = [sys.executable, "-m", "voicegm", "doctor", "--json", "--language", "en", *DEVICES]
    done = subprocess.run(command, env=sound_card.environment, capture_output=True, text=True)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    checks = {record["check"]: record["text"] for record in records if record["type"] == "check"}
    assert (done.returncode, done.stderr) == (0, "")
    assert "comes back after" in checks["echo"]
    assert "builtin works" in checks["recogniser"]
    lists = [record["devices"] for record in records if record["type"] == "devices"]
    assert [any(device["name"] == "pulse" for device in side) for side in lists] == [True, True]
    assert records[-1] == {"type": "summary", "faults": 0, "text": "All is well."}


@pytest.fixture
def no_portaudio(monkeypatch):
    monkeypatch.setattr(doctor, "sounddevice", mock.Mock(side_effect=Problem("no_portaudio")))


@pytest.fixture
def examine(no_portaudio, monkeypatch):
    """Gives the faults other than PortAudio's, as text by check."""
    monkeypatch.setattr(doctor._Doctor, "check_voice", lambda self: ())

    def faults(*flags):
        run = voicegm("doctor", *QUICK, "--language", "en", *flags)
        assert (run.status, run.err) == (1, "")
        found = {}
        for record in run.of_type("check"):
            if record["status"] == "fault" and record["check"] != "portaudio":
                found[record["check"]] = found.get(record["check"], "") + record["text"]
        return found

    return faults


def test_with_no_portaudio_the_rest_is_checked_and_the_faults_are_said(no_portaudio, capsys):
    arguments = SimpleNamespace(
        json=False, language=None, asr="none", vosk_model=None, output_device=None, report=None
    )
    with mock.patch("voicegm.cli.messages.say_aloud") as say:
        assert doctor.run(arguments) == 1
    printed = capsys.readouterr().out
    assert "Fault. I cannot reach a microphone" in printed
    assert "The language pack en is complete." in printed
    assert say.call_args.args[0].text.startswith("I found one fault. I cannot reach")


def test_a_device_that_is_not_there_is_a_fault_that_lists_those_that_are(examine, monkeypatch):
    monkeypatch.setattr(doctor, "sounddevice", mock.Mock())
    for module in ("voicegm.cli.doctor", "voicegm.devices.portaudio"):
        monkeypatch.setattr(f"{module}.devices", lambda direction: [DEVICE])
    faults = examine("--input-device", "webcam", "--output-device", "usb")
    assert list(faults) == ["microphone"]
    assert "USB" in faults["microphone"]


def test_a_mute_speech_engine_is_a_fault(no_portaudio):
    with mock.patch("voicegm.cli.doctor.Engine") as engine:
        engine.return_value.render.side_effect = Problem("no_voice")
        first = voicegm("doctor", *QUICK).records[0]
    assert (first["check"], first["status"]) == ("voice", "fault")


def test_damaged_and_newer_files_are_named_and_left_alone(examine, home):
    files = {"settings.json": "{", "saved-game.json": '{"version": 99}', "voices/a/b-1.wav": "?"}
    files["records.json"] = "[]"
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(content)
    told = examine()["stored"]
    for name, content in files.items():
        assert str(home / name) in told
        assert (home / name).read_text() == content


@pytest.mark.parametrize(
    ("code", "message"), [(errno.EROFS, "I cannot write to"), (errno.ENOSPC, "is full")]
)
def test_a_data_folder_that_takes_no_file_is_a_fault(code, message, examine):
    with mock.patch("voicegm.tools.stored_check.TemporaryFile", side_effect=OSError(code, "No")):
        assert message in examine()["data"]


def test_a_disk_that_is_nearly_full_or_a_file_in_the_folders_place_is_a_fault(examine, home):
    with mock.patch("shutil.disk_usage", return_value=SimpleNamespace(free=5_000)):
        assert "is full" in examine()["data"]
    shutil.rmtree(home)
    home.touch()
    assert "I cannot write to" in examine()["data"]


def test_another_copy_is_found_while_it_plays(examine):
    with closing(Keeper()):
        assert list(examine()) == ["copies"]
    assert examine() == {}


def test_broken_models_are_named(examine, home):
    for name in ("vosk-model-small-en-us-0.15", "en_US-test-low"):
        (home / "models" / name).mkdir(parents=True)
    assert list(examine("--asr", "vosk")) == ["recogniser", "models"]
    for name in ("voice.onnx", "voice.onnx.json"):
        (home / "models" / "en_US-test-low" / name).write_text("junk")
    with mock.patch("voicegm.cli.doctor.has_piper", return_value=False):
        assert "pip install piper-tts" in examine()["natural_voice"]
    with mock.patch("voicegm.cli.doctor.has_piper", return_value=True):
        assert "makes no sound" in examine()["natural_voice"]


def test_a_named_pack_is_checked_and_an_unknown_one_is_wrong_usage(examine, tmp_path, monkeypatch):
    assert voicegm("doctor", "--language", "../en").status == 2
    pack = shutil.copytree(GRAMMARS / "en", tmp_path / "grammars" / "xx")
    (pack / "games" / "last.toml").unlink()
    monkeypatch.setattr("voicegm.tools.stored_check.GRAMMARS", pack.parent)
    assert "xx lacks games/last.toml" in examine("--language", "XX")["language"]


def test_the_report_has_every_finding_and_the_versions_but_not_the_users_name(
    examine, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    examine()
    report = (tmp_path / "home" / "doctor-report.txt").read_text()
    assert f"numpy {np.__version__}" in report
    assert '"check": "portaudio", "status": "fault"' in report
    assert "Games can be saved, in ~/home" in report
    assert str(tmp_path) not in report
    assert "cannot write" in examine("--report", tmp_path)["report"]


@pytest.mark.parametrize(("accents", "status"), [(["he"], "ok"), (["tlh"], "note")])
def test_a_language_that_no_voice_speaks_is_a_note(accents, status, no_portaudio, monkeypatch):
    monkeypatch.setattr(doctor, "Engine", lambda _, real=doctor.Engine: real(accents))
    first = voicegm("doctor", *QUICK, "--language", "en").records[0]
    assert (first["check"], first["status"]) == ("voice", status)


def test_the_report_hides_a_windows_users_folder_too(tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: "C:\\Users\\נועה")
    line = json.dumps({"text": "Saved in C:\\Users\\נועה\\AppData"}, ensure_ascii=False)
    write_report(tmp_path / "report.txt", [line])
    last = (tmp_path / "report.txt").read_text("utf-8").splitlines()[-1]
    assert json.loads(last) == {"text": "Saved in ~\\AppData"}
