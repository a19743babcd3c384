"""A replay follows what a recording says happened, whichever release made it."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from lab.simulation.voice_table import VoiceTable, wishes
from tests.support.commands import FIXTURES, at_random, read_lines, typed_game, voicegm
from voicegm.frontends.board import Board
from voicegm.frontends.replay.hearing_again import brief
from voicegm.frontends.replay.moments import moments_of
from voicegm.frontends.replay.replayer import Replayer
from voicegm.frontends.replay.showing import Showing
from voicegm.frontends.replay.story import story_of
from voicegm.frontends.web.scenes import public_scene
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import shipped_judge
from voicegm.language.pack import load_language
from voicegm.storage.journal import Hardware, Reported
from voicegm.storage.listening_record import StoredListening
from voicegm.storage.playback import Playback
from voicegm.storage.recording import Recorder
from voicegm.table.listening import Heard, Listening, Speech
from voicegm.table.stakes import Stake, Stakes
from voicegm.table.wording import Wording

V1, V3 = FIXTURES / "formats" / "v1", FIXTURES / "formats" / "v3"
TWO = ("tiger", "panda")


def rewrite(folder, change):
    journal = folder / "journal.jsonl"
    lines = filter(None, map(change, read_lines(journal)))
    journal.write_text("".join(json.dumps(line) + "\n" for line in lines))


def cards_in(rows):
    return sum(bool(spot) for row in rows for spot in row)


def scenes(folder):
    """What the table's page shows after each event of a typed recording."""
    board, shown = Board(load_language("en")), []
    showing = Showing(lambda event: None, None)
    showing.watchers += [lambda news: board.take(news, 0), lambda _: shown.append(scene())]

    def scene():
        return public_scene(board, 1) | {"counts": board.shown and board.shown.view(None).counts}

    interpreter = Interpreter(lambda: None, shipped_judge)
    playback = Playback(folder)
    Replayer(playback, playback.read, interpreter, showing, lambda _: None, pytest.fail).run()
    return shown


@pytest.mark.parametrize("name", ["recording", "typed-recording"])
def test_a_version_3_recording_gives_every_event_that_it_holds(name):
    run = voicegm("replay", V3 / name, "--json")
    assert (run.status, run.err) == (0, "")
    assert run.of_type("heard", "game_over") == read_lines(V3 / name / "expected.jsonl")
    lines = read_lines(V3 / name / "journal.jsonl")
    begins = [line["type"] for line in lines].index("match")
    events = [line["event"] for line in lines[begins:] if line["type"] == "event"]
    assert [record | {"audience": None} for record in run.records] == [
        event | {"audience": None} for event in events
    ]


def test_the_pictures_of_a_version_3_recording_follow_an_undo_to_the_end():
    shown = scenes(V3 / "typed-recording")
    lines = read_lines(V3 / "typed-recording" / "journal.jsonl")
    *_, layout = (x["event"] for x in lines if x.get("event", {}).get("type") == "layout")
    laid = [cards_in(s["game"]["layout"]) for s in shown if s["game"]]
    assert laid[-1] == cards_in(layout["rows"]) + 1  # no `layout` follows the winning card
    assert laid != sorted(laid)
    assert (shown[-1]["game"]["winners"], shown[-1]["counts"]) == (["tiger"], (0, 1))


def test_a_replay_counts_no_card_before_its_race(tmp_path):
    typed_game("call-out", "", "", flags=["--seed=7", "--record", tmp_path / "r"])
    shown = [scene for scene in scenes(tmp_path / "r") if scene["game"]]
    introduced = next(scene for scene in shown if scene["captions"])
    assert (sum(introduced["counts"]), introduced["game"]["undealt"]) == (0, 36)
    assert sum(shown[-1]["counts"]) == 2


def test_pictures_do_not_depend_on_how_a_call_was_worded(tmp_path):
    folder = shutil.copytree(V3 / "typed-recording", tmp_path / "r")

    def reworded(line):
        is_call = line.get("event", {}).get("type") == "heard"
        return line | {"event": line["event"] | {"words": "something"}} if is_call else line

    rewrite(folder, reworded)
    games = [[scene["game"] for scene in scenes(f)] for f in (folder, V3 / "typed-recording")]
    assert games[0][-1] == games[1][-1]


@pytest.mark.parametrize("folder", sorted(V1.glob("scripted-recordings/*")), ids=lambda f: f.name)
def test_version_1_calls_lead_to_what_they_led_to_in_that_release(folder):
    """That release's host was given seeded calls, doubts, undos and disputes, with no sound."""
    expected = read_lines(folder / "expected.jsonl")
    kinds = {"heard", "game_over", "false_start", "run_off", "undone", "disputed", "lot_drawn"}
    told = (entry.event for entry in story_of(Playback(folder)) if isinstance(entry, Reported))
    events = [event for event in told if event["type"] in {*kinds, "corrected"}]
    assert len(events) == len(expected) > 0
    assert [{key: e[key] for key in x} for e, x in zip(events, expected, strict=True)] == expected


def test_a_replay_loads_no_dialogue():
    check = "import sys, voicegm.frontends.replay.replayer; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    of_the_host = {name for name in loaded if name.startswith("voicegm.host.")}
    assert of_the_host - {"voicegm.host.stage"} == {
        "voicegm.host.play",
        "voicegm.host.play.rulings",
    }


def test_a_secret_hand_reaches_no_caption_and_no_picture(tmp_path):
    typed_game(
        "last", at_random(1, 4)[0], players="tiger,panda", flags=["--record", tmp_path / "r"]
    )
    whisper = {"type": "whisper", "text": "You hold the secret card.", "audience": "tiger"}
    with (tmp_path / "r" / "journal.jsonl").open("a") as journal:
        journal.write(json.dumps({"type": "event", "event": whisper}) + "\n")
    assert "secret card" not in voicegm("replay", tmp_path / "r").out
    shown = scenes(tmp_path / "r")
    assert "secret card" not in json.dumps(shown)
    facts = {fact["type"] for scene in shown if scene["game"] for fact in scene["game"]["facts"]}
    assert "top_card" in facts
    assert "hand" not in facts


def test_a_difference_names_no_card_of_a_secret_hand(tmp_path):
    folder = shutil.copytree(V3 / "typed-recording", tmp_path / "r")
    lines = read_lines(folder / "journal.jsonl")
    lines.insert([line["type"] for line in lines].index("match") + 1, PHONE)
    (folder / "journal.jsonl").write_text("\n".join(map(json.dumps, lines)))
    waits = [moment.wait for moment in moments_of(story_of(Playback(folder))) if moment.wait]
    assert {(wait.asked.audience, wait.is_secret) for wait in waits} >= {
        ("tiger", True),
        ("Zoë", False),
    }
    assert brief(Heard(Speech("red sad", sure=False)), is_secret=True) == '"...?"'


PHONE = {"type": "phones", "players": ["tiger"]}


def test_what_was_listened_for_is_stored_whole(tmp_path):
    phrases = {"red": ("red sad", "red happy"), "sad": ("red sad",), "red sad": ("red sad",)}
    listening = Listening(
        "tone",
        2.0,
        phrases,
        shouts=(("tiger", "mine"),),
        is_race=True,
        stakes=Stakes({("tiger", "mine"): Stake("is_fined", 0.02)}),
        wording=Wording.of(phrases | {"oh dear": None}, ("um",)),
    )
    with closing(Recorder(tmp_path, Hardware(1, 0, "none", "en"))) as recorder:
        recorder.listening(listening)
        recorder.listening(listening)
    stored, again = Playback(tmp_path).entries()
    assert isinstance(stored, StoredListening)
    assert [stored.grammar] == [again.grammar] == list((tmp_path / "grammars").iterdir())
    whole = stored.whole()
    bare = {"phrases": {}, "wording": None}
    assert replace(whole, **bare) == replace(listening, **bare)
    assert whole.meanings("um sad") == whole.meanings("red sad") != whole.meanings("red")
    assert (whole.leaves_a_choice("red"), whole.meanings("oh dear")) == (True, {None})


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spoken") / "r"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEGM_HOME", str(folder.parent / "home"))
        wished = wishes("find-it", TWO, 100, "target=2", "start=tone", "call-window=1.2")
        return folder, VoiceTable(TWO).play(wished, record=folder)


def test_a_new_recording_is_heard_with_what_it_stored_and_no_word_of_the_grammars(
    spoken, monkeypatch
):
    folder, robots = spoken
    waits = [moment.wait for moment in moments_of(story_of(Playback(folder))) if moment.wait]
    assert all(wait.stored for wait in waits)
    assert len(waits[-1].takes) > len(waits[0].takes)
    monkeypatch.setattr("voicegm.language.vocabulary.Vocabulary._phrases", pytest.fail)
    run = voicegm("replay", folder, "--json")
    assert (run.status, run.err) == (0, "")
    assert run.of_type("heard", "game_over") == robots.of_type("heard", "game_over")


def test_a_damaged_grammar_is_named(spoken, tmp_path):
    folder = shutil.copytree(spoken[0], tmp_path / "r")
    for file in (folder / "grammars").iterdir():
        file.write_bytes(file.read_bytes()[:100])
    run = voicegm("replay", folder)
    assert (run.status, ".json.gz is damaged" in run.err) == (1, True)


@pytest.mark.parametrize(("asr", "asked"), [("vosk", "auto"), ("pocketsphinx", "auto")])
def test_vosk_is_used_where_it_is_there_and_pocketsphinx_never(asr, asked, tmp_path, monkeypatch):
    folder, opened = shutil.copytree(V1 / "recording", tmp_path / "r"), []
    header = read_lines(folder / "journal.jsonl")[0]
    named = header | {"hardware": header["hardware"] | {"asr": asr}}
    rewrite(folder, lambda line: named if line == header else line)
    monkeypatch.setattr("voicegm.cli.replay.recogniser_for", lambda *a: opened.append(a))
    assert voicegm("replay", folder, "--json").of_type("heard")
    assert opened == [(asked, "en")]
