from collections import Counter

import pytest

from tests.support.commands import at_random, typed_game
from tests.support.games import PANDA, TIGER, Table, card
from tests.support.scripted import PLAYERS, SILENCE, ScriptedStage
from voicegm.computer import View, choose_move
from voicegm.rules.catalogue import GAMES
from voicegm.rules.common import Mine
from voicegm.rules.games.find_it import Found, Gone, Know, Read, Sought
from voicegm.table.party import Pace


class EmptyRoom(ScriptedStage):
    def listen(self, cue, listening):
        return SILENCE


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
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


def remembers(level, announcements_since):
    red_sad = card("red sad")
    told = [Sought(TIGER, red_sad), Found(TIGER, red_sad)]
    told += [
        *[Read(card("blue happy"))] * announcements_since,
        Sought(TIGER, red_sad),
        Gone(red_sad),
    ]
    view = View(PANDA, (Mine(), Know()), (), told, ask=None)
    return sum(choose_move("find-it", view, level, seed, 0) == Know() for seed in range(100))


def test_a_computer_forgets_as_the_game_goes_on_and_an_easy_one_sooner():
    assert remembers("easy", 60) < 5 < remembers("easy", 0) < remembers("hard", 0)
    assert 50 < remembers("hard", 60) < remembers("hard", 0)


def test_a_computer_that_was_not_told_cannot_know():
    view = View(PANDA, (Know(),), (), [Sought(TIGER, card("red sad")), Gone(card("red sad"))], None)
    assert {choose_move("find-it", view, "hard", seed, 0) for seed in range(50)} == {None}
