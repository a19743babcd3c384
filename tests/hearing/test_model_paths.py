"""On Windows Vosk opens files by narrow path, which fails in a Hebrew user's folder."""

from pathlib import Path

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
