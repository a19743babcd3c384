"""Wishes in the middle of a game, and cancelling, typed."""

import pytest

from tests.support.commands import at_random, typed_game, voicegm
from voicegm.storage.saves import read_save
from voicegm.storage.settings import read_settings

TO_THE_END = [""] * 36  # of a game of Call Out in which nobody calls


def call_out(*lines, **options):
    return typed_game("call-out", *lines, **options)


def lobby(*lines):
    typed = "".join(f"{line}\n" for line in lines)
    return voicegm("play", "--text", "--json", "--players=tiger,panda", "--seed=1", typed=typed)


def last_question(run):
    return run.of_type("say")[-2]["text"]  # the very last line is the goodbye


@pytest.mark.parametrize("lines", [("another game", "yes", "domino"), ("let's play domino", "yes")])
def test_another_game_leaves_this_one_saved(lines):
    run = call_out("", *lines, "no")
    assert "Domino! Lay all your cards" in run.said
    resumed = voicegm("play", "call-out", "--resume", "--text", "--json")
    assert resumed.of_type("dealt") == run.of_type("dealt")[-1:]


@pytest.mark.parametrize("lines", [("no",), ("never mind",), ("yes", "never mind")])
def test_a_table_that_changes_its_mind_is_back_at_the_same_card(lines):
    run = call_out("", "another game", *lines)
    assert last_question(run) == last_question(call_out(""))


def test_start_again_deals_anew_with_the_same_flags():
    run = typed_game("find-it", "start again", "yes", flags=["--rule=target=3"])
    first, second = run.of_type("read")
    assert first != second
    assert [record["cards"] for record in run.of_type("target")] == [3, 3]


def test_a_new_player_is_promised_for_the_end_of_the_game_and_a_resume_remembers():
    assert "right after this game" in call_out("new player").said
    typed = "\n".join([*TO_THE_END, "Max", "again", ""])
    run = voicegm("play", "--resume", "--text", "--json", typed=typed)
    assert [record["type"] for record in run.of_type("game_over", "joined")] == [
        "game_over",
        "joined",
    ]
    assert read_save().progress.party.players == ("tiger", "panda", "koala", "Max")


def test_start_again_keeps_a_promise_now_and_never_mind_takes_one_back():
    call_out("new player", "start again", "yes", "Max")
    assert read_save().progress.party.players[-1] == "Max"
    run = call_out("new player", "never mind", *TO_THE_END)
    assert run.records[-1]["type"] == "game_over"


def test_a_computer_plays_on_for_a_player_who_leaves():
    (typist, _), lines = at_random(1, most_lines=12), ["tiger is leaving", "yes"]
    play = typist.choose
    typist.choose = lambda options: lines.pop(0) if lines else play(options)
    run = typed_game("last", typist)
    after = run.records[run.records.index({"type": "left", "player": "tiger"}) :]
    assert "tiger" in [record["player"] for record in after if record["type"] == "heard"]
    asked = {o["player"] for r in after if r["type"] == "listen" for o in r["options"]}
    assert asked == {"panda", "koala"}


def test_the_next_game_is_without_the_player_who_left():
    call_out("tiger is leaving", "yes", "start again", "yes")
    assert read_save().progress.party.players == ("panda", "koala")


def test_with_real_cards_leaving_waits_for_the_end_of_the_game():
    assert "right after this game" in call_out("tiger is leaving", flags=["--real-cards"]).said


def test_a_rule_about_time_counts_at_once_and_any_other_from_the_next_start():
    lines = ("house rules", "race length", "five seconds", "house rules", "cards to win", "five")
    run = typed_game("find-it", *lines, flags=["--rule=target=3"])
    assert "It counts when we start again" in run.said
    saved = read_save().progress
    assert (saved.party.pace.call_window, saved.match.setup.house.target) == (5, 3)
    again = voicegm("play", "--resume", "--text", "--json", typed="start again\nyes\n")
    assert again.of_type("target")[-1]["cards"] == 5
    assert read_settings().house_rules == ("call-window=5", "target=5")


def test_no_time_limits_outlasts_the_flag_that_set_one():
    call_out("no time limits", "start again", "yes", flags=["--rule=time=2"])
    assert read_save().progress.party.pace.time is None


@pytest.mark.parametrize(
    "lines",
    [
        ("house rules",),
        ("house rules", "cards to win"),
        ("house rules", "the jokers", "no"),
        ("tournament",),
        ("tournament", "no", "domino"),
        ("new player",),
        ("new player", ""),
        ("computer player",),
        ("rename tiger",),
    ],
    ids=" ".join,
)
def test_every_question_of_the_lobby_can_be_cancelled(lines):
    run = lobby(*lines, "cancel")
    assert last_question(run).endswith("How about Find It?")
    assert (len(read_settings().players), read_settings().house_rules) == (2, ())


def test_a_wish_breaks_into_a_question_or_a_practice_round():
    assert last_question(lobby("computer player", "house rules")).startswith("Which rule?")
    run = lobby("practice", "call out", "new player", "Max")
    assert run.said.count("Let's play Call Out") == run.said.count("Practice!") == 1
    assert read_save().progress.party.players == ("tiger", "panda", "Max")


def test_a_dispute_survives_quitting():
    call_out("tiger: panda", "panda that was me", "quit", "yes")
    run = voicegm("play", "--resume", "--text", "--json", typed="\n")
    assert run.of_type("run_off")[0]["players"] == ["tiger", "panda"]
    assert run.of_type("heard") == [{"type": "heard", "player": "tiger", "words": "panda"}]


def test_the_wishes_work_in_hebrew():
    lines = ("להוסיף שחקן", "להתחיל מחדש", "כן", "דנה", "משחק אחר", "לא חשוב")
    run = call_out(*lines, players="נמר,פנדה", flags=["--language=he"])
    assert read_save().progress.party.players == ("נמר", "פנדה", "דנה")
    assert "לא הבנתי" not in run.said


def test_a_recording_with_wishes_replays_to_the_same_games(tmp_path):
    lines = ("house rules", "reminders", "never", "koala is leaving", "yes", "tiger: panda")
    run = call_out(*lines, "start again", "yes", "panda: tiger", flags=["--record", tmp_path / "r"])
    replay = voicegm("replay", tmp_path / "r", "--json")
    assert replay.of_type("heard", "dealt", "left") == run.of_type("heard", "dealt", "left")
    assert len(run.of_type("heard")) >= 2
