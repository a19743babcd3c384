"""On Windows both recognisers open files by narrow path, which fails in a Hebrew user's folder."""

from pathlib import Path

import pocketsphinx
import vosk

from voicegm.hearing.recognisers import kaldi, open_recogniser


def narrow(*paths):
    assert all(path.isascii() and Path(path).exists() for path in paths if path)


def test_vosk_is_given_no_path_that_windows_cannot_open(tmp_path, monkeypatch):
    (folder := tmp_path / "נועה").mkdir()
    (folder / "final.mdl").touch()
    monkeypatch.setattr(kaldi, "is_usable", lambda folder, kind: True)
    monkeypatch.setattr(vosk, "Model", lambda path: narrow(f"{path}/final.mdl"))
    before = Path.cwd()
    assert open_recogniser("vosk", "en", folder).name == "vosk"
    assert Path.cwd() == before


def test_pocketsphinx_is_given_no_path_that_windows_cannot_open(tmp_path, monkeypatch):
    class Decoder(pocketsphinx.Decoder):
        def __init__(self, **settings):
            super().__init__(**settings)
            narrow(*(self.config[key] for key in ("hmm", "dict", "lm", "mdef", "fdict")))

        def add_allphone_file(self, name, path):
            narrow(path)
            return super().add_allphone_file(name, path)

    (tmp_path / "נועה").symlink_to(pocketsphinx.get_model_path())
    monkeypatch.setenv("POCKETSPHINX_PATH", str(tmp_path / "נועה"))
    monkeypatch.setattr(pocketsphinx, "Decoder", Decoder)
    assert "נועה" in pocketsphinx.get_model_path("en-us")
    assert open_recogniser("pocketsphinx", "en", None).knows("panda")
