import os
import re
from contextlib import closing
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from tests.support.commands import ROOT
from voicegm.cli.recogniser import recogniser_for
from voicegm.models.catalogue import known_models
from voicegm.models.download import download_model
from voicegm.models.finding import find_model
from voicegm.sound import RATE
from voicegm.speaking.engine import Engine, Patience
from voicegm.speaking.natural import open_engine
from voicegm.table.problem import Problem

RUNTIME = """
import os
from unittest.mock import Mock

assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
disable_telemetry_events = SessionOptions = InferenceSession = Mock()
"""
STAND_IN = """
import types
import onnxruntime

PhonemeType = types.SimpleNamespace(ESPEAK="espeak")
SynthesisConfig = types.SimpleNamespace
PiperConfig = types.SimpleNamespace(from_dict=lambda _: SynthesisConfig(phoneme_type="espeak"))

class PiperVoice(types.SimpleNamespace):
    def synthesize_wav(self, text, out, pace):
        assert text != "Fail."
        out.setparams((1, 2, 16000, 0, "NONE", ""))
        out.writeframes(b"\\0\\x40" * round(16000 * pace.length_scale))
"""


@pytest.fixture
def faulty(tmp_path):
    def engine(plan):
        (tmp_path / "plan").write_text(plan)
        patience = Patience(start=20, sentence=1.5)
        return closing(Engine([str(tmp_path / "plan")], "tests.speaking.faulty_engine", patience))

    return engine


def test_an_engine_that_fails_once_is_started_again(faulty, capfd):
    faults = ("hang", "die", "empty", "silent", "nothing")
    with faulty(" speak ".join(("", *faults, ""))) as engine:
        assert [engine.render("Go.", 165).length for _ in range(6)] == [RATE] * 6
    assert tuple(capfd.readouterr()) == ("", "")


def test_an_engine_that_fails_twice_is_a_problem_and_may_yet_recover(faulty):
    with faulty("empty die speak") as engine:
        with pytest.raises(Problem, match="no_voice"):
            engine.render("Go.", 165)
        assert engine.render("Go.", 165).length == RATE


def test_a_users_own_program_in_the_current_folder_is_not_imported(faulty, tmp_path, monkeypatch):
    for name in ("random", "signal", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with faulty("speak") as engine:
        assert engine.render("Go.", 165).length == RATE


@pytest.fixture
def voice(tmp_path, monkeypatch):
    """With a stand-in for Piper, which the worker finds first."""
    (tmp_path / "piper.py").write_text(STAND_IN)
    (tmp_path / "onnxruntime.py").write_text(RUNTIME)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    (tmp_path / "voice.onnx").touch()
    (tmp_path / "voice.onnx.json").write_text("{}")
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_piper_speaks_until_it_fails_and_then_the_system_voice_does_for_good(voice):
    told = mock.Mock()
    with closing(open_engine(["en"], voice, told)) as engine:
        assert [engine.render("Go.", pace).length for pace in (165, 330)] == [RATE, RATE / 2]
        assert not told.called
        assert all(engine.render(text, 165).samples.min() < -0.1 for text in ("Fail.", "Go."))
    told.assert_called_once_with()


@pytest.mark.parametrize(
    "piper",
    ["raise ImportError", STAND_IN.replace('type="espeak"', 'type="pinyin"')],
    ids=["missing", "a voice that would download"],
)
def test_the_system_voice_steps_in_from_the_start(piper, voice):
    (voice / "piper.py").write_text(piper)
    told = mock.Mock()
    with closing(open_engine(["en"], voice, told)) as engine:
        assert engine.render("Go.", 165).samples.min() < -0.1
    told.assert_called_once_with()


def test_the_best_voice_at_hand_is_understood_and_obeys_the_pace(monkeypatch):
    """Piper's real voice where VOICEGM_TEST_MODELS names a folder to keep it in, else eSpeak."""
    voice, told = None, mock.Mock()
    if kept := os.environ.get("VOICEGM_TEST_MODELS"):
        monkeypatch.setenv("VOICEGM_HOME", str(Path(kept).absolute()))
        model = next(model for model in known_models() if model.kind == "piper")
        voice = find_model(model) or download_model(model, lambda share: None)
    sentence = "Shout last when you are down to one card."
    with closing(open_engine(["en-us"], voice, told)) as engine:
        usual, slow = (engine.render(sentence, pace).at(RATE) for pace in (165, 80))
    assert not told.called
    assert RATE < len(usual) < len(slow) / 1.2
    assert np.abs(usual).max() > 0.1
    if voice:
        phrases = ["shout last when you are down to one card", "shout mine when you see the dice"]
        heard = recogniser_for("builtin", "en").hear(np.pad(usual, RATE // 4), phrases)
        assert heard.words == phrases[0]


def test_onnxruntime_is_imported_only_where_its_telemetry_is_turned_off():
    imports = re.compile(r"(import|from) onnxruntime|import_module\(.onnxruntime")
    files = [file for file in ROOT.glob("voicegm/**/*.py") if imports.search(file.read_text())]
    assert files == [ROOT / "voicegm" / "models" / "running.py"]
