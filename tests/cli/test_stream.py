"""The one stream of events, as its readers get it."""

import json
import logging

from tests.support.commands import read_lines, typed_game, voicegm
from tests.support.games import call_out, last
from tests.support.scripted import ScriptedStage, call, words
from voicegm.frontends.records import record_of
from voicegm.rules.cards import BASE_CARDS
from voicegm.rules.common import Rolled
from voicegm.table import stage_events as events


def test_every_kind_of_event_is_a_line_of_json_with_a_type_of_its_own():
    card = BASE_CARDS[0]
    samples = [
        *(events.Said("Hi"), events.Awaited(((None, "yes"),)), events.CallHeard("tiger", "mine")),
        *(events.Happened(Rolled(card), "domino", ()), events.Joined("a"), events.Left("a")),
        events.LayoutChanged(((events.DrawnCard(card, False, "red happy"), None),)),
        *(events.Paused(), events.Interrupted(), events.Warned("Oh"), events.Whispered("Red?")),
        events.MarkedWrong(),
        *(events.HeardDifferently(1.5, "a", "b"), events.Renamed("a", "b")),
    ]
    assert {*map(type, samples)} == {*events.StageEvent.__subclasses__()}
    records = list(map(record_of, samples))
    assert json.loads(json.dumps(records)) == records
    assert len({record["type"] for record in records}) == len(samples)


def test_a_hand_and_the_options_that_give_it_away_are_for_their_player_alone():
    game = last("red sad", "red happy, blue angry", "red angry, green sad")
    stage = ScriptedStage(words("panda's cards"), words("red happy")).host(game)
    audiences = {
        record["type"]: e.audience for record, e in zip(stage.records, stage.events, strict=True)
    }
    assert (audiences["hand"], audiences["played"], audiences["heard"]) == ("panda", None, None)
    assert [listening.audience for listening in stage.listenings] == ["tiger", "tiger", "panda"]


def test_the_journal_holds_the_same_events_as_json_with_their_audience(tmp_path):
    run = typed_game("last", "my cards", "", "yes", flags=["--record", tmp_path / "r"])
    journal = read_lines(tmp_path / "r" / "journal.jsonl")
    kept = [line["event"] for line in journal if line["type"] == "event"]
    assert {event.pop("audience") for event in kept} > {None}
    assert kept == run.records


def test_the_last_line_of_a_recorded_game_says_how_to_replay_it(tmp_path):
    words = ("play", "call-out", "--text", "--players=a,b", "--record")
    assert voicegm(*words, tmp_path / "r 1").out.endswith(f"voicegm replay '{tmp_path}/r 1'\n")
    assert voicegm(*words, tmp_path / "r2", "--json").err.endswith(f"replay {tmp_path}/r2\n")


def test_the_log_tells_what_was_heard_and_why_the_host_acted(caplog):
    caplog.set_level(logging.DEBUG, "voicegm.host")
    ScriptedStage(call("tiger", "panda", -0.2)).host(call_out("red sad", "red happy"))
    assert "heard Heard(" in caplog.text
    assert "a false start: Call(player='tiger'" in caplog.text
    assert caplog.messages[-1] == "Race is in state StillOpen"
