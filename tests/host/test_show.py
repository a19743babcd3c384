"""Commentary, family records, head starts that adapt, and the offers after a first game."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from lab.simulation.family import CHILD, SHOUTER, share_of_wins
from tests.support.commands import at_random, typed_game, voicegm
from tests.support.games import find_it, thats_mine
from tests.support.scripted import ScriptedStage, call, words
from tests.support.scripted_evening import ScriptedEvening, presets
from voicegm.host.evening import Evening
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.rules.match import Match
from voicegm.storage.family_records import read_records, records_file
from voicegm.table.catching_up import STEP
from voicegm.table.family_records import ClosestRace, FamilyRecords, FastestCall, GameResult, Wins
from voicegm.table.names import renaming
from voicegm.table.party import Pace, Party, Player
from voicegm.table.progress import Progress

YES, NO = words("yes"), words("no")
TIGER, PANDA = call("tiger", "mine"), call("panda", "mine")
CLOSE = call("tiger", "mine", 0.25, later=[("panda", "mine", 0.31)])
REDS = "red angry, red winking, red happy, red surprised, blue sad, green sad, yellow sad"


def anyones(deck=REDS, **options):
    """Either player may take any of these cards."""
    both = "red joker, sad joker"
    return thats_mine(both, both, centre="red sad", deck=deck, **options)


def said(*script):
    return ScriptedStage(*script).host(anyones()).said


def test_a_photo_finish_has_its_margin_and_is_never_said_the_same_way_twice():
    text = said(CLOSE, PANDA, CLOSE, PANDA, CLOSE)
    assert text.count("Photo finish! By 6 hundredths of a second.") == text.count("whisker") == 1
    assert "Photo" not in said(call("tiger", "mine", later=[("panda", "mine", 0.6)]))


def test_a_streak_is_three_races_in_a_row():
    assert "3 in a row!" in said(TIGER, TIGER, TIGER)
    assert "in a row" not in said(TIGER, TIGER, PANDA, TIGER)
    assert "in a row" not in said(TIGER, TIGER, words("undo"), YES, TIGER)


def test_a_comeback_is_the_lead_from_three_cards_behind():
    assert "What a comeback! Panda leads." in said(*[TIGER] * 3, *[PANDA] * 4)
    assert "comeback" not in said(*[TIGER] * 2, *[PANDA] * 3)


def test_match_point_is_one_card_from_the_target():
    game = find_it("blue sad", "", dice="red sad", search="red sad", target=3)
    assert "Match point, Tiger!" in ScriptedStage(TIGER).host(game).said


def test_commentary_can_be_turned_off_and_on():
    assert "Photo" not in said(words("no commentary"), CLOSE)
    assert "Photo" in said(words("no commentary"), words("commentary on"), CLOSE)


def test_a_finished_game_enters_the_records_but_a_call_that_was_undone_does_not():
    script = (call("panda", "mine", 0.2), words("undo"), YES, CLOSE, TIGER)
    records = ScriptedStage(*script).host(anyones("red angry")).family_records()
    fastest, closest = FastestCall("tiger", 0.25), ClosestRace("tiger", "panda", 0.06)
    assert replace(records, counted=()) == FamilyRecords((Wins("tiger", 1),), fastest, closest)
    assert records.renamed(renaming("Panda", None)) == replace(records, closest=None)
    stage = ScriptedStage(words("who's the champion"))
    stage.enter_game(GameResult("", (), records))
    assert "Closest race: Tiger beat Panda by 6 hundredths" in stage.host(anyones()).said


def test_a_record_call_stands_and_a_remark_is_not_repeated_when_the_game_is_broken_off():
    stage = ScriptedStage(CLOSE).host(anyones())
    assert stage.family_records().closest == ClosestRace("tiger", "panda", 0.06)
    stage = ScriptedStage(CLOSE, PANDA).host(anyones())
    resumed = ScriptedEvening(YES, CLOSE).evening(presets(), stage.progress)
    assert resumed.heard == ["tiger: mine"]
    assert ("Photo finish" in stage.said, "Photo finish" in resumed.said) == (True, False)


def lobby(*lines):
    return voicegm("play", "--text", "--json", typed="".join(f"{line}\n" for line in lines))


def test_wins_last_across_evenings_until_that_player_is_forgotten():
    assert "No champion yet" in lobby("who's the champion").said
    first, second = (typed_game("call-out", at_random(1)[0]) for _ in range(2))
    (winner,) = first.records[-1]["winners"]
    assert ("first win" in first.said, "first win" in second.said) == (True, False)
    assert f"{winner.title()} is the champion, with 2 wins!" in lobby("who's the champion").said
    assert json.loads(records_file().read_text())["version"] == 1
    lobby(f"forget {winner}", "yes")
    assert read_records() == FamilyRecords()


@pytest.mark.parametrize(
    "content",
    ["{", '{"version": 2}', '{"version": 1, "fastest": {"player": "a", "seconds": NaN}}'],
)
def test_records_that_cannot_be_read_are_named_and_left_as_they_are(content, home):
    home.mkdir()
    records_file().write_text(content)
    run = typed_game("call-out", at_random(1)[0])
    assert run.records[-1]["type"] == "game_over"
    assert ["records.json" in warning["text"] for warning in run.of_type("warning")] == [True]
    assert records_file().read_text() == content


def test_head_starts_adapt_only_when_asked_for_and_are_told_openly():
    script = (TIGER, words("score"))
    stage = ScriptedStage(*script).host(anyones(), Pace("tone", catch_up=True))
    assert [player.head_start for player in stage.progress.party.seats] == [0, STEP]
    assert "Head starts are on" in stage.said
    assert "Panda's head start is" in stage.said
    assert "ead start" not in said(*script)


def test_head_starts_that_stop_adapting_are_taken_away():
    turn_off = tuple(map(words, ("house rules", "catching up", "no")))
    stage = ScriptedStage(TIGER, *turn_off).host(anyones(), Pace("tone", catch_up=True))
    assert [player.head_start for player in stage.progress.party.seats] == [0, 0]
    for rules, left in ((("catch-up=on",), 0), ((), 0.4)):
        stage = ScriptedEvening(*turn_off)
        stage.settings = replace(stage.settings, house_rules=rules)
        stage.evening(presets(None, (Player("tiger", head_start=0.4), "panda")))
        assert stage.settings.players[0].head_start == left


def test_after_the_first_game_come_the_download_and_the_head_starts_and_each_only_once():
    game = anyones("").game
    match = replace(Match(("thats-mine",), game.rules.setup), game=game)
    saved = Progress(Party((Player("tiger"), Player("panda")), "en", Pace("tone")), match)
    stage, games_before = ScriptedEvening(YES, TIGER, YES, words("again")), []
    with suppress(Stop):
        Evening(
            *(stage, load_language("en"), stage, stage),
            after_first_game=lambda _: games_before.append(len(stage.of_type("game_over"))),
        ).host(presets(), saved)
    assert games_before == [1]
    assert stage.settings.catch_up_offered
    assert stage.progress.party.pace.catch_up


@pytest.mark.slow
def test_a_child_wins_a_fair_share_and_attention_still_beats_shouting():
    games = ("find-it", "thats-mine", "call-out")
    shares = (share_of_wins(game, CHILD, "medium", 20, catch_up=True) for game in games)
    assert 0.15 <= sum(shares) / 3 <= 0.35
    assert max(share_of_wins(game, SHOUTER, "medium", 8, catch_up=True) for game in games) < 0.25
