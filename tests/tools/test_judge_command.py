import json
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from unittest import mock
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.commands import FIXTURES, voicegm
from voicegm import Problem, RaceJudge
from voicegm.tools.expectations import Expectations, differences
from voicegm.tools.expected_file import read_expected

VOICES = ("--voices", FIXTURES / "voices")
CALL = {"file": "one-caller.flac", "verdict": "call", "player": "tiger", "onset": 0.5}
NONE = {"file": "silence.flac", "verdict": "none"}
TEXT = f"{json.dumps(CALL)}\n{json.dumps(NONE)}\n"
known_voices = cache(RaceJudge)


@pytest.fixture
def races(tmp_path, monkeypatch):
    monkeypatch.setattr("voicegm.cli.judge.RaceJudge", known_voices)
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(FIXTURES / "races", tmp_path / "races")


def expecting(races, lines, *words):
    (races / "list.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return voicegm("judge", *VOICES, "--expect", races / "list.jsonl", *words)


def test_what_judge_printed_is_a_list_that_it_agrees_with(races):
    files = ("races/one-caller.flac", "races/dead-heat.flac", "races/knock.flac", "gone.wav")
    printed = voicegm("judge", *VOICES, *files)
    run = expecting(races, printed.records, *files)
    assert (printed.status, run.status, run.out) == (1, 0, printed.out)
    assert run.err.endswith("As expected: 4 of 4.\n")


def test_with_no_file_named_the_listed_ones_are_judged(races):
    run = expecting(races, [CALL, NONE])
    assert (run.status, [record["verdict"] for record in run.records]) == (0, ["call", "none"])


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"player": "fox"}, 'player is "tiger", not "fox"'),
        ({"phrase": None}, 'phrase is "panda", not null'),
        ({"verdict": "Too close"}, 'verdict is "call", not "too_close"'),
        ({"onset": 0.6}, "not 0.6"),
        ({"confidence": 0.2}, "not 0.2"),
        ({"calls": []}, "not []"),
        ({"calls": [{"player": "fox"}]}, 'calls[0].player is "tiger", not "fox"'),
        ({"error": True}, "error is false, not true"),
        ({"file": "gone.wav"}, "error is true, not false"),
    ],
)
def test_a_difference_is_named_and_fails(change, told, races):
    run = expecting(races, [CALL | change, NONE])
    assert run.status == 1
    assert told in run.err
    assert "As expected: 1 of 2." in run.err


def test_the_tolerance_can_be_widened_and_names_match_in_any_case(races):
    line = CALL | {"onset": "0.6", "player": " TIGER ", "note": "from Sunday"}
    assert expecting(races, [line], "--tolerance", "0.2").status == 0
    assert expecting(races, [line], "--tolerance", "nan").status == 2


def test_a_file_that_is_not_listed_fails_and_a_line_that_is_not_judged_is_counted(races):
    run = expecting(races, [CALL, NONE], races / "silence.flac", races / "knock.flac")
    assert run.status == 1
    assert "knock.flac: the list has no line" in run.err
    assert "not judged: 1." in run.err


def test_files_are_matched_by_the_end_of_their_path_and_never_by_a_guess(tmp_path):
    lines = [{"file": r"C:\Takes\Monday\Race.WAV"}, {"file": "/old/tuesday/race.wav"}]
    listed = Expectations(lines, tmp_path / "list.jsonl")
    assert listed.about("monday/race.wav") == lines[:1]
    assert listed.about("new/tuesday/race.wav") == lines[1:]
    assert listed.about("friday/race.wav") == listed.about("monday/other.wav") == []


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        f"# Sunday's races, by Zoë\r\r{TEXT}\n \n".encode("cp1252"),
        json.dumps([CALL, NONE], indent=2).encode(),
        f"```json\n{TEXT}```".encode(),
        TEXT.replace('"verdict": "call"', '"Verdict": "CALL "').encode(),
    ],
)
def test_a_list_is_read_as_windows_and_people_save_it(content, tmp_path):
    (tmp_path / "list").write_bytes(content)
    assert read_expected(tmp_path / "list") == [CALL, NONE]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("{'file': 'a.wav'}", "Line 3 of list is not a JSON object"),
        ('{"file": "a.wav"}', "Line 3 of list needs the field file, and a field to compare"),
        ('{"file": "a.wav", "playr": "fox"}', "has the field playr"),
        ('{"file": "a.wav", "verdict": "tie"}', 'verdict cannot be "tie"'),
        ('{"file": "a.wav", "onset": NaN}', "onset cannot be NaN"),
    ],
)
def test_a_mistake_in_the_list_is_named_before_anything_is_judged(line, told, races):
    (races.parent / "list").write_text(TEXT + line)
    run = voicegm("judge", *VOICES, "--expect", "list")
    assert (run.status, run.out) == (1, "")
    assert told in run.err


def test_an_empty_list_or_no_race_at_all_is_no_success(races):
    assert expecting(races, []).status == 1
    assert voicegm("judge", *VOICES).status == 2


def test_any_list_is_compared_or_refused(tmp_path):
    fields = st.sampled_from([*CALL, "calls", "error", "confidence"])
    values = st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(fields, inner, max_size=2),
        max_leaves=4,
    )

    @settings(max_examples=150)
    @given(fields, values)
    def compare(field, value):
        (tmp_path / "list").write_text(json.dumps(CALL | {field: value}))
        with suppress(Problem):
            lines = read_expected(tmp_path / "list")
            assert Expectations(lines, tmp_path / "list").files()
            assert len(list(differences(lines[0], CALL | {"calls": []}, 0.05))) <= 1

    compare()


def test_the_plot_shows_each_onset_and_a_nickname_stays_text(tmp_path):
    voices = shutil.copytree(FIXTURES / "voices", tmp_path / "voices")
    (voices / "tiger").rename(voices / "$x^{$ <b>虎")
    files = [FIXTURES / "races" / name for name in ("one-caller.flac", "silence.flac")]
    run = voicegm("judge", "--voices", voices, "--plot", tmp_path / "races.SVG", *files)
    texts = [
        text.strip() for text in ElementTree.parse(tmp_path / "races.SVG").getroot().itertext()
    ]
    assert (run.status, run.err) == (0, "")
    assert f"$x^{{$ <b>虎: panda, {run.records[0]['onset']:.3f} s" in texts
    assert f"{files[1]}: no call" in texts


def test_a_plot_never_takes_the_place_of_a_race(races):
    before = (races / "knock.flac").read_bytes()
    run = voicegm("judge", *VOICES, "--plot", races / "knock.flac", races / "silence.flac")
    assert (run.status, (races / "knock.flac").read_bytes()) == (2, before)
    assert voicegm("judge", *VOICES, "--plot", "a.png", *["a.wav"] * 31).status == 2


def test_a_plot_that_cannot_be_written_is_named_after_the_verdicts(races):
    run = voicegm("judge", *VOICES, "--plot", "nowhere/a.png", races / "silence.flac")
    assert (run.status, len(run.records)) == (1, 1)
    assert "I cannot write to nowhere/a.png" in run.err


@pytest.mark.parametrize("cut", [BrokenPipeError, KeyboardInterrupt])
@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["judge", *VOICES, "--expect", FIXTURES / "races" / "expected.jsonl"], 1),
        (["replay", FIXTURES / "formats" / "v1" / "recording", "--json"], 1),
        (["doctor", "--json"], 1),
        (["judge", *VOICES, FIXTURES / "races" / "silence.flac"], 0),
    ],
    ids=["expect", "replay", "doctor", "no check"],
)
def test_a_check_that_is_cut_short_never_exits_0(cut, words, status, races, monkeypatch):
    monkeypatch.setattr("voicegm.devices.terminal.Terminal.report", mock.Mock(side_effect=cut))
    monkeypatch.setattr("voicegm.cli.main.discard_output", mock.Mock())
    assert voicegm(*words).status == status


def test_differences_that_are_piped_to_a_reader_who_leaves_fail(races):
    (races / "list.jsonl").write_text(json.dumps(NONE | {"verdict": "call"}))
    command = [sys.executable, "-m", "voicegm", "judge", *VOICES, "--expect", races / "list.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as judge:
        judge.stdout.close()
        assert (judge.stderr.read(), judge.wait()) == (b"", 1)
