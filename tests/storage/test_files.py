"""Stored files are private, have names that every system takes, and hold values in range."""

import json
import os
import shutil
from contextlib import closing
from pathlib import PureWindowsPath

import numpy as np
import pytest

from tests.support.commands import FIXTURES, typed_game
from voicegm.storage.journal import Hardware
from voicegm.storage.keeper import Keeper
from voicegm.storage.recording import Recorder
from voicegm.storage.settings import read_settings, settings_file
from voicegm.storage.voices import read_voices, write_take
from voicegm.table.settings import Settings
from voicegm.table.verdict import Verdict
from voicegm.table.voices import Take, Voices

SOUND = np.full((800, 1), 0.1, np.float32)


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(paths):
    return [path for path in paths if path.stat().st_mode & 0o077 and path.suffix != ".lock"]


def test_all_that_is_stored_is_private_to_its_owner(usual_umask, tmp_path):
    typed_game("call-out", "slower", "", flags=["--record", tmp_path / "typed" / "recording"])
    with closing(Keeper()) as keeper:
        takes = [Take("tiger", "mine", SOUND), Take("tiger", "mine", SOUND, learned=True)]
        keeper.store_voice("tiger", Voices(takes, {"tiger": SOUND}))
    with closing(Recorder(tmp_path / "live", Hardware(1, 0, "none", "en"))) as recorder:
        recorder.race(SOUND, Verdict("none"))
    stored = list(tmp_path.rglob("*"))
    some = {"saved-game.json", "settings.json", "mine-1.wav", "input.wav", "expected.jsonl"}
    assert some < {path.name for path in stored}
    assert open_to_others(stored) == []


def test_what_the_release_left_open_is_made_private(home):
    shutil.copytree(FIXTURES / "formats" / "v1", home)
    shutil.copy(home / "saves" / "last.json", home / "saved-game-2.json")
    stored = [home / "voices", home / "settings.json", home / "saved-game-2.json"]
    for path in stored:
        path.chmod(0o755)
    Keeper().close()
    assert open_to_others(stored) == []


@pytest.mark.parametrize(
    "name", ["con", "Con.1", "nul .x", "conin$", "CONOUT$", "COM¹", "lpt3.a.b"]
)
def test_no_file_gets_a_name_that_windows_reserves(name, tmp_path):
    file = write_take(tmp_path, Take(name, name, SOUND))
    assert PureWindowsPath(name).is_reserved()
    assert not any(PureWindowsPath(part).is_reserved() for part in (file.parent.name, file.name))
    assert [(take.player, take.phrase) for take in read_voices(tmp_path).takes] == [(name, name)]


@pytest.mark.parametrize(
    ("field", "value", "shown"),
    [
        ("speed", 99, "99"),
        ("speed", -5, "-5"),
        ("volume", 3, "3"),
        ("detail", 2, "2"),
        ("house_rules", ["target=3", "time=99"], '["target=3", "time=99"]'),
        ("speed", "fast", '"fast"'),
        ("natural_voice", None, "null"),
    ],
)
def test_a_setting_out_of_range_is_named_with_its_line_and_not_used(field, value, shown, home):
    home.mkdir()
    content = json.dumps({"version": 1, "real_cards": False, field: value}, indent=2)
    settings_file().write_text(content)
    run = typed_game("call-out", "")
    assert run.status == 0
    assert run.err.startswith(
        f"The file {settings_file()} is damaged at line 4: {field} cannot be {shown}."
    )
    assert settings_file().read_text() == content


def test_settings_that_are_no_json_are_named_with_the_line(home):
    home.mkdir()
    settings_file().write_text('{\n"version": 1,\n"speed": 2 // faster\n}')
    assert f"{settings_file()} is damaged at line 3" in typed_game("call-out").err


@pytest.mark.parametrize(
    "words", ["slower", "faster", "quieter", "louder", "less detail", "more detail"]
)
def test_every_setting_that_a_table_can_reach_is_in_range(words):
    assert "as far as it goes" in typed_game("call-out", *[words] * 12).said
    assert read_settings() != Settings()
