import pytest

from tests.support.commands import voicegm
from tests.support.reviews import as_ruled, calls_in, question, rework, summary_of, write_labels
from voicegm.table.verdict import Verdict
from voicegm.tools.review.endings import ending_of

NONE, CLOSE = Verdict("none"), Verdict("too_close")
TIGERS, PANDAS = Verdict("call", "tiger", "mine"), Verdict("call", "panda", "mine")


@pytest.mark.parametrize(
    ("ruled", "truth", "ending"),
    [
        (TIGERS, TIGERS, "right"),
        (TIGERS, Verdict("call", "tiger"), "right"),
        (NONE, NONE, "right"),
        (CLOSE, CLOSE, "right"),
        (TIGERS, PANDAS, "wrong"),
        (TIGERS, Verdict("call", "tiger", "i know"), "wrong"),
        (TIGERS, NONE, "wrong"),
        (TIGERS, CLOSE, "wrong"),
        (CLOSE, TIGERS, "asked"),
        (Verdict("unclear", "tiger"), TIGERS, "asked"),
        (CLOSE, NONE, "asked"),
        (NONE, TIGERS, "ignored"),
    ],
)
def test_each_ending(ruled, truth, ending):
    assert ending_of(ruled, truth) == ending


def test_with_no_labels_nothing_is_counted(old):
    counts = dict.fromkeys(("labelled", "right", "wrong", "asked", "ignored"), 0)
    assert summary_of(old) == {"type": "summary", "races": len(as_ruled(old))} | counts
    assert not (old / "races" / "labels.jsonl").exists()


def test_the_table_each_player_the_waits_and_what_would_help(old):
    calls = calls_in(old)
    right, wrong, doubted, *_ = calls
    missed = [file for file in as_ruled(old) if file not in calls][:2]
    rework(old, doubted, kind="unclear", phrase=None)
    labels = {right: calls[right], wrong: {"verdict": "none"}, doubted: calls[doubted]}
    write_labels(old, labels | {file: {"player": "panda"} for file in missed})
    run = voicegm("review", old, "--report", "--json")
    counts = {"labelled": 5, "right": 1, "wrong": 1, "asked": 1, "ignored": 2}
    assert run.records[-1] == {"type": "summary", "races": len(as_ruled(old))} | counts
    assert "Tiger: 1 right, 0 wrong, 0 asked and 0 ignored." in run.said
    assert "Panda: 0 right, 0 wrong, 1 asked and 2 ignored." in run.said
    assert "Panda is missed most, 2 times: seat them nearer" in run.said
    waits = run.of_type("waits")[0]
    assert (waits["at_once"], waits["races"]) == (True, 2)
    assert 0.3 < waits["median"] <= waits["longest"] < 2


@pytest.mark.parametrize(("answer", "players"), [("tiger", ["tiger"]), ("nobody", [])])
def test_what_the_table_settled_is_counted_apart_and_a_label_comes_before_it(answer, players, old):
    file = next(iter(calls_in(old)))
    rework(old, file, question(answer, "panda"), kind="too_close", player=None, voices=1)
    run = voicegm("review", old, "--report", "--json")
    assert "Settled by the table: 0 right, 0 wrong, 1 asked" in run.said
    assert [record["player"] for record in run.of_type("player")] == players
    assert run.records[-1]["labelled"] == 0
    write_labels(old, {file: {"player": "panda"}})
    run = voicegm("review", old, "--report", "--json")
    assert [(r["source"], r["player"]) for r in run.of_type("player")] == [("labelled", "panda")]
