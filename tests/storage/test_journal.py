from contextlib import closing

import pytest

from tests.support.commands import FIXTURES, read_lines, typed_game, voicegm
from voicegm.devices.audio_files import read_audio
from voicegm.race_files import RaceJudge
from voicegm.storage.journal import EchoCheck, Reported
from voicegm.storage.playback import Playback
from voicegm.storage.recording import Recorder


def test_the_races_are_kept_as_judge_expects_them(tmp_path):
    judge, races = RaceJudge(FIXTURES / "voices"), sorted((FIXTURES / "races").glob("*.flac"))
    with closing(Recorder(tmp_path, None)) as recorder:
        names = [recorder.race(read_audio(race, 60), judge.judge(race)) for race in races]
    expected = tmp_path / "races" / "expected.jsonl"
    lines = read_lines(expected)
    assert [f"races/{line['file']}" for line in lines] == names
    assert {"call", "too_close", "none"} <= {line["verdict"] for line in lines}
    assert all(line["onset"] > 0 < len(line["calls"]) for line in lines if line["player"])
    run = voicegm("judge", "--voices", FIXTURES / "voices", "--expect", expected, "--tolerance=0")
    assert (run.status, run.err) == (0, f"As expected: {len(races)} of {len(races)}.\n")


def test_the_hosts_events_are_kept_for_a_replay_to_follow(tmp_path):
    with closing(Recorder(tmp_path, None)) as recorder:
        recorder.event({"type": "say", "text": "שלום"})
        recorder.echo_check(True)
    assert read_lines(tmp_path / "journal.jsonl")[1]["event"] == {"type": "say", "text": "שלום"}
    assert list(Playback(tmp_path).entries()) == [
        Reported({"type": "say", "text": "שלום"}),
        EchoCheck(True),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"type": "dance"}', ': type cannot be "dance".'),
        ('{"type": null}', ": type cannot be null."),
        ('{"type": "listened", "heard": 7}', ", and I have left it"),
        ('{"type": "listened",', ", and I have left it"),
        ("[]", ", and I have left it"),
    ],
)
def test_a_wrong_line_is_named_by_its_file_and_number(line, cause, tmp_path):
    typed_game("call-out", "", "", flags=["--record", tmp_path / "recording"])
    journal = tmp_path / "recording" / "journal.jsonl"
    lines = journal.read_text().splitlines()
    journal.write_text("\n".join([*lines[:2], "", line, *lines[2:], ""]))
    run = voicegm("replay", tmp_path / "recording")
    assert run.status == 1
    assert run.err.startswith(f"The file {journal} is damaged at line 4{cause}")
