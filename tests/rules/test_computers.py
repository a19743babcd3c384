from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tests.support.commands import FIXTURES, at_random, read_lines, typed_game, voicegm
from tests.support.games import PANDA, TIGER, Table, card, find_it
from tests.support.marks import quick_only
from tests.support.random_play import play_at_random
from tests.support.scripted import PLAYERS, SILENCE, ScriptedStage
from voicegm.rules.cards import BASE_CARDS
from voicegm.rules.catalogue import GAMES
from voicegm.rules.computer import choose_move
from voicegm.rules.engine import Game
from voicegm.rules.games.find_it.calls import Found, Know, Read, Sought
from voicegm.table.party import Pace


class EmptyRoom(ScriptedStage):
    def listen(self, cue, listening):
        return SILENCE


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("level", quick_only(("easy", "medium", "hard"), "medium"))
def test_one_person_finishes_each_game_against_computers(name, level):
    flags = ["--computer", level, "--computer", level]
    run = typed_game(name, at_random(1)[0], players="tiger", flags=flags)
    assert list(run.of_type("game_over")[0]["cards"]) == ["tiger", "Robo", "Pixel"]
    assert {record["player"] for record in run.of_type("heard")} > {"tiger"}
    assert {o["player"] for r in run.of_type("listen") for o in r["options"]} == {"tiger"}


@pytest.mark.parametrize("name", ["find-it", "thats-mine", "call-out", "last"])
def test_hard_beats_easy(name):
    wins, levels = Counter(), {"tiger": {"level": "easy"}, "panda": {"level": "hard"}}
    for seed in range(16 if name == "last" else 5):
        stage = EmptyRoom().host(Table(name, 2, seed, target=5), Pace(auto_pause=None), **levels)
        wins.update(stage.of_type("game_over")[0]["winners"])
    assert wins[PLAYERS[1]] > wins[PLAYERS[0]]


def knows(level, told):
    """In how many of 100 games Panda calls "I know!" for the red sad card, which Tiger holds."""
    calls = 0
    for seed in range(100):
        game = find_it("red sad", "", dice="red sad", seed=seed).game
        game = replace(game, notes=game.rules.note(game.notes, told))
        calls += choose_move(game, PANDA, level) == Know()
    return calls


def remembers(level, announcements_since):
    since = [Read(card("blue happy"))] * announcements_since
    return knows(level, [Found(TIGER, card("red sad")), *since, Sought(TIGER, card("red sad"))])


def test_a_computer_forgets_as_the_game_goes_on_and_an_easy_one_sooner():
    assert remembers("easy", 60) < 5 < remembers("easy", 0) < remembers("hard", 0)
    assert 50 < remembers("hard", 60) < remembers("hard", 0)


def test_a_computer_that_was_not_told_cannot_know():
    assert knows("hard", [Sought(TIGER, card("red sad"))]) == 0


@pytest.mark.parametrize("name", GAMES)
def test_the_deck_limits_the_notes_however_long_the_game(name):
    table = Table(name, 4, seed=3, target=36, max_rolls=300, reminders="always")
    for game, _ in play_at_random(table.game, Random(3)):
        assert len(game.notes.latest) <= 3 * len(BASE_CARDS)
    assert game.notes.announcements > (1000 if name == "find-it" else 20)


@pytest.mark.parametrize("name", GAMES)
def test_a_computer_plays_on_after_a_save_as_it_would_have(name):
    *_, (game, _) = islice(play_at_random(Table(name, 3, seed=2).game, Random(2)), 8)
    restored = Game.restore(game.rules, game.state, game.actions)
    assert restored.notes == game.notes
    assert restored.notes.announcements > len(game.actions)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_that_the_release_recorded_replays_with_the_same_computer_moves(name):
    """A journal holds no move of a computer. Never make these samples anew."""
    recording = FIXTURES / "computers" / name
    run = voicegm("replay", recording, "--json")
    assert run.of_type("heard", "game_over") == read_lines(recording / "expected.jsonl")
    assert "Gizmo" in {record["player"] for record in run.of_type("heard")}
