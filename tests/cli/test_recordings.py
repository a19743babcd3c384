import json
import shutil

import numpy as np
import pytest
import soundfile

from tests.support.commands import FIXTURES, read_lines, voicegm
from tests.support.marks import quick_only

RECORDINGS = sorted(file.parent for file in FIXTURES.glob("*/*/journal.jsonl"))
VOICES = ("--voices", FIXTURES / "voices")


@pytest.mark.parametrize(
    "expected", read_lines(FIXTURES / "races" / "expected.jsonl"), ids=lambda line: line["file"]
)
def test_each_recorded_race_gets_its_verdict(expected):
    file = FIXTURES / "races" / expected["file"]
    (verdict,) = voicegm("judge", *VOICES, file).records
    keys = ["file", "verdict", "player", "phrase", "onset", "confidence", "voices", "calls"]
    assert list(verdict) == keys
    assert verdict["file"] == str(file)
    assert verdict["verdict"] == expected["verdict"]
    assert verdict["player"] == expected.get("player")
    if expected["verdict"] == "call":
        assert verdict["phrase"] == expected["phrase"]
        assert verdict["onset"] == pytest.approx(expected["onset"], abs=0.03)
        assert verdict["calls"][0]["player"] == expected["player"]


def test_a_broken_file_gets_an_error_and_the_others_are_still_judged(tmp_path):
    (tmp_path / "broken.wav").write_bytes(b"RIFF and then nothing of use")
    files = [tmp_path / "broken.wav", tmp_path / "gone.wav", tmp_path]
    run = voicegm("judge", *VOICES, *files, FIXTURES / "races" / "one-caller.flac")
    assert run.status == 1
    assert [list(record) for record in run.records[:3]] == [["file", "error"]] * 3
    assert "Save it again as WAV" in run.records[0]["error"]
    assert run.records[3]["player"] == "tiger"


@pytest.mark.parametrize(
    "folder", quick_only(RECORDINGS, *FIXTURES.glob("scenes/*")), ids=lambda folder: folder.name
)
def test_each_recording_replays_to_its_expected_result(folder):
    run = voicegm("replay", folder, "--json")
    expected = read_lines(folder / "expected.jsonl")
    assert (run.status, run.err) == (0, "")
    assert run.of_type("heard", *(record["type"] for record in expected)) == expected


def test_the_recorded_games_hold_each_shout_both_in_time_and_too_late():
    journal = read_lines(FIXTURES / "games" / "find-it" / "journal.jsonl")
    verdicts = [entry["heard"]["verdict"] for entry in journal if entry["type"] == "listened"]
    phrases = [[call["phrase"] for call in verdict["calls"]] for verdict in verdicts if verdict]
    assert ["i know", "i know"] in phrases
    events = read_lines(FIXTURES / "games" / "last" / "expected.jsonl")
    assert {event["type"] for event in events} >= {"called_last", "late_last"}


@pytest.fixture
def scene(tmp_path):
    return shutil.copytree(FIXTURES / "scenes" / "wrong-name", tmp_path / "scene")


def test_replay_listens_anew_says_what_differs_follows_the_recording_and_exits_1(scene):
    soundfile.write(
        scene / "input.wav", np.zeros(soundfile.info(scene / "input.ogg").frames), 16000
    )
    run = voicegm("replay", scene, "--json")
    assert run.status == 1
    assert 'has "call tiger panda", but now I hear "none"' in run.err
    assert run.of_type("heard") == [{"type": "heard", "player": "tiger", "words": "panda"}]


def test_a_recording_that_a_crash_cut_short_still_replays(scene):
    with (scene / "journal.jsonl").open("a") as journal:
        journal.write('{"type": "listened", "hea')
    assert voicegm("replay", scene).status == 0


def test_a_recording_cannot_name_files_outside_itself(scene):
    header, match, *rest = read_lines(scene / "journal.jsonl")
    match["takes"] = ["../elsewhere/tiger-1.wav"]
    (scene / "journal.jsonl").write_text("\n".join(map(json.dumps, [header, match, *rest])))
    assert "is damaged" in voicegm("replay", scene).err
