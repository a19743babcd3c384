"""One save is kept for each game, and no copy of voicegm touches another's."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.commands import FIXTURES, typed_game, voicegm
from tests.support.games import KOALA, PANDA, TIGER
from voicegm.rules.calls import Act
from voicegm.rules.common import Name
from voicegm.rules.seats import Seat
from voicegm.storage.keeper import Keeper
from voicegm.storage.saves import read_save, save_file, used_slots
from voicegm.table.problem import Problem
from voicegm.table.progress import OpenDispute, Wish


def resumed(*game):
    return voicegm("play", *game, "--resume", "--text", "--json")


def saved_games():
    return [read_save(slot).progress.match.games for slot in used_slots()]


def test_another_game_leaves_the_saved_one_and_its_name_picks_it():
    typed_game("call-out", "", "")
    typed_game("last")
    assert resumed().said.startswith("Back to Last")
    assert resumed("Call Out").said.startswith("Back to Call Out")
    assert resumed().said.startswith("Back to Call Out")
    assert saved_games() == [("call-out",), ("last",)]


def test_a_new_game_takes_the_place_of_its_own_earlier_save_alone():
    for game, seed in (("call-out", 1), ("last", 1), ("call-out", 2)):
        typed_game(game, seed=seed)
    assert saved_games() == [("call-out",), ("last",)]
    assert read_save(1).progress.match.setup.seed == 2


def test_a_game_that_ends_removes_its_own_save_alone():
    typed_game("last")
    assert typed_game("call-out", *[""] * 36).of_type("game_over")
    assert saved_games() == [("last",)]


def test_a_tournament_is_picked_by_its_own_name_or_by_the_game_that_it_has_come_to():
    typed_game("tournament")
    typed_game("last")
    assert resumed("tournament").said.startswith("Back to Find It")
    assert resumed("find-it").said.startswith("Back to Find It")
    run = resumed("domino")
    assert (run.status, run.err.partition(".")[0]) == (1, "There is no saved game of domino")


def test_each_of_the_releases_slots_is_found_by_its_game(home):
    home.mkdir()
    for slot, game in ((1, "domino"), (2, "call-out"), (32, "thats-mine")):
        shutil.copy(FIXTURES / "formats" / "v1" / "saves" / f"{game}.json", save_file(slot))
    assert resumed("call-out").said.startswith("Back to Call Out")
    assert resumed("thats-mine").said.startswith("Back to That's Mine")
    assert sorted(used_slots()) == [1, 2, 32]


@pytest.mark.parametrize("game", [(), ("call-out",)])
def test_a_game_that_another_copy_plays_is_open_elsewhere(game):
    typed_game("call-out")
    with closing(Keeper()) as other:
        other.resume()
        run = resumed(*game)
    assert (run.status, run.out) == (1, "")
    assert "is open elsewhere" in run.err
    assert resumed(*game).status == 0


def test_when_the_newest_is_open_elsewhere_it_says_so_and_takes_an_earlier_one():
    typed_game("last")
    typed_game("call-out")
    with closing(Keeper()) as other:
        other.resume()
        run = resumed()
    assert run.said.startswith("Back to Last")
    assert "is open elsewhere" in run.err


def test_two_copies_that_play_the_same_game_each_keep_their_own():
    typed_game("call-out", seed=1)
    with closing(Keeper()) as other:
        other.resume()
        typed_game("call-out", seed=2)
    assert [read_save(slot).progress.match.setup.seed for slot in used_slots()] == [2, 1]


def keep_changed(**change):
    typed_game("call-out", "")
    with closing(Keeper()) as keeper:
        progress = replace(keeper.resume().progress, **change)
        keeper.keep(progress)
    return progress


def test_an_open_dispute_and_the_promises_are_saved():
    dispute = OpenDispute((TIGER, PANDA), Act(TIGER, Name(KOALA)))
    kept = keep_changed(open_dispute=dispute, promises=(Wish("leaving", "koala"),))
    read = read_save().progress
    assert (read.open_dispute, read.promises) == (dispute, kept.promises)
    assert read.match.game.state == kept.match.game.state


@pytest.mark.parametrize(
    "dispute",
    [
        OpenDispute((TIGER, Seat(7)), Act(TIGER, Name(KOALA))),
        OpenDispute((TIGER,), Act(TIGER, Name(KOALA))),
        OpenDispute((TIGER, PANDA), Act(TIGER, Name(Seat(7)))),
    ],
)
def test_a_dispute_that_cannot_be_run_off_is_damage(dispute):
    keep_changed(open_dispute=dispute)
    with pytest.raises(Problem, match="damaged_file"):
        read_save()


def fields(value, path=""):
    if not isinstance(value, dict | list):
        return {path}
    parts = value.items() if isinstance(value, dict) else (("[]", part) for part in value)
    return {path}.union(*(fields(part, f"{path}/{name}") for name, part in parts))


def test_a_new_save_has_every_field_of_the_releases(home):
    home.mkdir()
    released = FIXTURES / "formats" / "v1" / "saves" / "call-out.json"
    shutil.copy(released, save_file())
    resumed()
    assert fields(json.loads(released.read_text())) < fields(json.loads(save_file().read_text()))
