"""Each system is given a remedy that it has."""

import sys
from contextlib import closing
from unittest import mock

import pytest

from tests.support.commands import FIXTURES, voicegm
from voicegm.devices.portaudio import sounddevice
from voicegm.language.narrator import Narrator
from voicegm.language.pack import load_language, load_pack
from voicegm.speaking.engine import Engine
from voicegm.table.problem import Problem
from voicegm.worker import WorkerGoneError

NO_DLL = "DLL load failed while importing onnxruntime_pybind11_state: The module was not found."


@pytest.fixture
def broken(monkeypatch, tmp_path):
    def library(name, error):
        (tmp_path / f"{name}.py").write_text(f"raise {error!r}")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, name, raising=False)

    return library


def speak_with_a_mute_engine():
    with mock.patch("voicegm.speaking.engine.Worker") as worker, closing(Engine([])) as engine:
        worker.return_value.receive.side_effect = WorkerGoneError
        engine.render("Hello.", 170)


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
@pytest.mark.parametrize("attempt", [sounddevice, speak_with_a_mute_engine])
def test_only_linux_is_told_to_run_apt_even_by_an_old_pack(system, attempt, broken):
    broken("sounddevice", OSError("cannot load library"))
    with mock.patch("sys.platform", system), pytest.raises(Problem) as raised:
        attempt()
    old_packs = [load_pack(FIXTURES / "packs" / version) for version in ("v1", "v2")]
    for pack in (load_language("en"), load_language("he"), *old_packs):
        assert ("apt " in Narrator(pack).problem(raised.value.key, {}).text) == (system == "linux")


def test_the_doctor_names_a_missing_visual_cpp_runtime_once_and_checks_on(broken):
    broken("onnxruntime", ImportError(NO_DLL))
    with (
        mock.patch("voicegm.cli.doctor._Doctor.check_voice", return_value=()),
        mock.patch("voicegm.cli.doctor._Doctor.check_sound", return_value=()),
    ):
        checks = voicegm("doctor", "--json", "--language=en").of_type("check")
    (found,) = (check for check in checks if check["status"] == "fault")
    assert (found["check"], checks[-1]["check"]) == ("runtime", "report")
    assert "Visual C++" in found["text"]
