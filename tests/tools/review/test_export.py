import json
from dataclasses import replace

import pytest

from lab.benchmarks.games import print_tables
from tests.support.commands import FIXTURES, read_lines, voicegm
from tests.support.reviews import as_ruled, calls_in, write_labels
from voicegm.hearing.judge import shipped_judge
from voicegm.table.problem import Problem
from voicegm.tools.review import export
from voicegm.tools.review.table import rejudged

SYNTHETIC = FIXTURES / "tables" / "synthetic"


def judge(out):
    return voicegm("judge", "--voices", out / "voices", "--expect", out / "labels.jsonl")


@pytest.mark.parametrize("version", ["old", "new"])
def test_an_export_holds_only_the_takes_and_the_labelled_clips(version, request, tmp_path):
    folder, out = request.getfixturevalue(version), tmp_path / "out"
    labels = dict(list(calls_in(folder).items())[:2])
    write_labels(folder, {file: label | {"note": "private"} for file, label in labels.items()})
    run = voicegm("review", folder, "--export", out)
    assert (run.status, run.err) == (0, "")
    assert run.out.startswith("The export holds the voices of tiger and panda")
    names = {entry.name for entry in out.iterdir()} - {"learned"}
    assert names == {"voices", "races", "labels.jsonl", "table.json"}
    assert sorted(file.name for file in (out / "races").iterdir()) == list(labels)
    assert read_lines(out / "labels.jsonl") == [{"file": f"races/{f}"} | labels[f] for f in labels]
    assert not list((out / "voices").rglob("_learned"))
    assert judge(out).status == 0
    text = (out / "labels.jsonl").read_text()
    (out / "labels.jsonl").write_text(text.replace("tiger", "panda"))
    assert judge(out).status == 1


def test_each_race_is_judged_with_the_cards_and_the_learned_calls_of_its_moment(new, tmp_path):
    write_labels(new, as_ruled(new))
    voicegm("review", new, "--export", tmp_path / "out")
    races = list(rejudged(tmp_path / "out"))
    assert [race.now for race in races] == [race.record.in_the_game for race in races]
    assert len(races) == len(as_ruled(new))
    assert len(races[0].record.takes) < len(races[-1].record.takes)
    effects = {stake.effect for race in races for _, _, stake in race.record.stakes.calls}
    assert effects >= {"wins", "is_fined"}


def test_replaced_names_are_in_no_file_and_no_file_name(new, tmp_path):
    voicegm("review", new, "--output-device", "none", typed="\n" * 60)
    run = voicegm("review", new, "--export", out := tmp_path / "out", "--replace-names")
    assert "player1 and player2" in run.out
    for file in out.rglob("*"):
        written = file.read_text("utf-8") if file.suffix in (".json", ".jsonl", ".txt") else ""
        assert not any(name in f"{file.name}{written}".lower() for name in ("tiger", "panda"))
    races = list(rejudged(out))
    assert all(race.now.ending(race.truth) == "right" for race in races)
    assert {race.truth.player for race in races} == {None, "player1", "player2"}


def test_an_export_writes_over_nothing_and_leaves_no_half(old, tmp_path, monkeypatch):
    out = tmp_path / "out"
    assert voicegm("review", old, "--export", out).status == 1
    write_labels(old, calls_in(old))
    assert voicegm("review", old, "--export", old).status == 2
    assert voicegm("review", old, "--replace-names").status == 2

    def full_disk(file, record):
        raise Problem("cannot_write", file=str(file), cause="No space left on device")

    monkeypatch.setattr(export, "write_document", full_disk)
    assert (voicegm("review", old, "--export", out).status, out.exists()) == (1, False)


def test_a_judge_that_has_got_worse_fails_a_table():
    def swapping(takes):
        other = {"tiger": "panda", "panda": "tiger"}
        return shipped_judge(replace(take, player=other[take.player]) for take in takes)

    assert any(race.has_regressed for race in rejudged(SYNTHETIC, swapping))


def test_a_table_cannot_name_files_outside_itself(old, tmp_path):
    write_labels(old, calls_in(old))
    voicegm("review", old, "--export", out := tmp_path / "out")
    table = json.loads((out / "table.json").read_text())
    table["takes"][0] = "../old/voices/tiger/mine-1.wav"
    (out / "table.json").write_text(json.dumps(table))
    with pytest.raises(Problem, match="damaged_file"):
        list(rejudged(out))


def test_the_benchmark_of_whole_games_takes_a_table(capsys):
    print_tables([SYNTHETIC])
    assert "| synthetic | 4 | In the game | 100.0% |" in capsys.readouterr().out
