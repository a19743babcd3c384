import json
import shutil
from contextlib import contextmanager

import pytest

from tests.support.commands import FIXTURES, read_lines, typed_game, voicegm
from tests.support.reviews import as_ruled, calls_in, event, labels_in, rework, summary_of
from voicegm.language.check import check_pack
from voicegm.language.pack import pack_folder
from voicegm.tools.review.evening import Evening

MINE = {"verdict": "call", "phrase": "mine"}


def review(folder, *lines, flags=("--output-device", "none")):
    return voicegm("review", folder, "--json", *flags, typed="".join(f"{x}\n" for x in lines))


def asked(run):
    return [record["file"] for record in run.of_type("clip")]


def test_enter_agrees_and_nothing_else_of_the_judges_is_stored(old):
    run = review(old, *[""] * 40)
    assert (run.status, run.err) == (0, "")
    assert labels_in(old) == as_ruled(old)
    assert run.records[-1] == summary_of(old)
    assert labels_in(old, "says") == {"0001.wav": {"words": "tiger"}}


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["PANDA: Mine!"], MINE | {"player": "panda"}),
        (["2 1"], MINE | {"player": "panda"}),
        (["2", "7", "i know"], {"verdict": "call", "player": "panda", "phrase": "i know"}),
        (["koala", "x" * 600, "r", "panda", ""], {"verdict": "call", "player": "panda"}),
        (["N"], {"verdict": "none"}),
        (["t"], {"verdict": "too_close"}),
        (["n", "b", "panda mine"], MINE | {"player": "panda"}),
    ],
)
def test_a_race_is_labelled_as_it_is_typed(lines, label, old):
    first = asked(review(old, *lines))[0].removeprefix("races/")
    assert labels_in(old) == {first: label}


def test_it_is_left_and_taken_up_again(old):
    first, skipped, second, left = asked(review(old, "", "s", "", "q", ""))
    assert [f"races/{file}" for file in labels_in(old)] == [first, second]
    again = review(old, "")
    assert asked(again) == [skipped, left]
    assert "Labelled already: 2." in again.said


def test_each_clip_is_played_and_again_on_request(old, monkeypatch):
    played = []

    @contextmanager
    def loudspeaker(name):
        yield lambda clip: played.append(len(clip.samples))

    monkeypatch.setattr("voicegm.cli.review.loudspeaker", loudspeaker)
    review(old, "r", "", flags=())
    first, second, *_ = (len(item.clip.read()) for item in Evening(old).in_order())
    assert played == [first, first, second]


def test_what_was_questioned_comes_first_and_a_doubt_takes_no_enter(old):
    _, doubtful, undone, disputed, marked, *_ = calls_in(old)
    rework(old, doubtful, kind="too_close", player=None)
    call = event("heard", player="tiger", words="mine")
    rework(old, undone, [call, event("undone")])
    rework(old, disputed, [call, event("disputed", player="panda")])
    rework(old, marked, [call, event("marked_wrong")])
    run = review(old, "s", "s", "s", "")
    assert [(clip["file"][-8:], clip["flag"]) for clip in run.of_type("clip")] == [
        *((marked, "marked_wrong"), (disputed, "disputed")),
        *((undone, "undone"), (doubtful, "doubtful")),
    ]
    assert not (old / "races" / "labels.jsonl").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_labels_as_a_person_types_them_are_read_and_kept(encoding, end, old):
    one, two, *_ = calls_in(old)
    line = {"File": f"RACES\\{one.upper()}", "VERDICT": "Call", "player": "TIGER", "note": "café"}
    lines = ["# écouté", json.dumps(line, ensure_ascii=False), f'{{"file": "{two}", "player": ""}}']
    (old / "races" / "labels.jsonl").write_bytes(end.join(lines).encode(encoding))
    assert [summary_of(old)[key] for key in ("labelled", "right", "wrong")] == [2, 1, 1]
    review(old, "b", "b", "n", "s", "n")
    text = (old / "races" / "labels.jsonl").read_text("utf-8").splitlines()
    assert text[:3] == [
        lines[0],
        f'{{"file": "{one}", "verdict": "none", "note": "café"}}',
        lines[2],
    ]
    assert len(text) == 4


@pytest.mark.parametrize("flags", [(), ("--report",), ("--learn",), ("--web",)])
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('{"file": "0999.wav", "verdict": "none"}', "is about 0999.wav"),
        ('{"file": "0001.wav", "player": "Koala"}', "names Koala"),
        ('{"file": "0001.wav", "calls": [{"player": "Koala"}]}', "Write tiger or panda."),
        ('{"file": "0001.wav", "player": tiger}', "is not a JSON object"),
    ],
)
def test_a_label_for_what_does_not_exist_is_named_with_its_line(line, named, flags, old):
    file = old / "races" / "labels.jsonl"
    file.write_text(text := f'{{"file": "0002.wav", "verdict": "none"}}\n\n{line}\n')
    run = voicegm("review", old, *flags, typed="\n")
    assert (run.status, run.out, file.read_text()) == (1, "", text)
    assert run.err.startswith(f"Line 3 of {file} ")
    assert named in run.err


@pytest.mark.parametrize("version", ["old", "new"])
def test_a_labelled_say_is_heard_again_by_the_hear_command(version, request):
    folder = request.getfixturevalue(version)
    items = Evening(folder).in_order()
    (at,) = (at for at, item in enumerate(items) if getattr(item, "offered", ())[:1] == ("tiger",))
    run = review(folder, *"s" * at, "2")
    assert "I understood: tiger. On offer: 1, tiger; or 2, panda." in run.said
    ((file, label),) = labels_in(folder, "says").items()
    assert label == {"words": "panda"}
    clip = folder / "says" / file
    (heard,) = voicegm("hear", "--phrases", clip.with_suffix(".txt"), clip).records
    assert (heard["meaning"], heard["sure"]) == ("tiger", True)
    (says,) = voicegm("review", folder, "--report", "--json").of_type("says")
    assert (says["labelled"], says["wrong"]) == (1, 1)


def test_a_version_1_race_with_no_file_is_cut_from_the_tracks(tmp_path):
    folder = shutil.copytree(FIXTURES / "formats" / "v1" / "recording", tmp_path / "r")
    review(folder, "")
    labels = folder / "races" / "labels.jsonl"
    assert read_lines(labels) == [
        {"file": "0001.wav", "verdict": "call", "player": "tiger", "phrase": "panda"}
    ]
    assert voicegm("judge", "--voices", folder / "voices", "--expect", labels).status == 0


def test_a_clip_whose_sound_is_gone_is_named_and_the_others_are_asked(old):
    first = asked(review(old))[0]
    for file in (first, "input.ogg"):
        (old / file).unlink()
    run = review(old, "")
    assert (run.status, "input.wav" in run.err, len(labels_in(old))) == (0, True, 1)


def test_opening_an_evening_reads_no_sound(old, monkeypatch):
    monkeypatch.setattr("soundfile.SoundFile", pytest.fail)
    for file in old.rglob("*.wav"):
        file.write_bytes(b"")
    assert summary_of(old)["races"] == len(as_ruled(old))


def test_a_typed_game_has_nothing_to_label(tmp_path):
    typed_game("call-out", "tiger: panda", flags=["--record", tmp_path / "r"])
    assert "nothing to label" in review(tmp_path / "r").said
    assert summary_of(tmp_path / "r")["races"] == 0


def test_a_hebrew_evening_is_reviewed_in_hebrew(old):
    journal = old / "journal.jsonl"
    journal.write_text(journal.read_text().replace('"language": "en"', '"language": "he"', 1))
    assert check_pack(pack_folder("he")) == []
    assert "סיבוב" in review(old, "א").said
    assert list(labels_in(old).values()) == [{"verdict": "none"}]
    assert "אדם סימן 1" in voicegm("review", old, "--report").out
