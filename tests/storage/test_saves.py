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
from voicegm.storage.saves import MOST_SAVES, read_save, save_file, used_slots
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


def seeds():
    return [read_save(slot).progress.match.setup.seed for slot in used_slots()]


def typed(*lines, flags=("--players=tiger,panda",)):
    return voicegm("play", "--text", "--json", *flags, typed="".join(f"{x}\n" for x in lines))


def test_a_game_that_the_flags_settle_is_saved_beside_the_earlier_one_which_still_resumes():
    first = typed_game("call-out", "", "", seed=1)
    typed_game("call-out", seed=2)
    assert seeds() == [2, 1]
    voicegm("play", "--resume", "--text", typed="\n" * 36)
    assert resumed("call-out").of_type("dealt") == first.of_type("dealt")[-1:]


def test_picking_a_game_that_was_left_offers_to_carry_on():
    lines = ("", "", "play last", "yes", "play call out", "yes")
    asked = typed_game("call-out", *lines, players="tiger,panda")
    assert "That one is saved, for Tiger and Panda. Carry on, or a new one?" in asked.said
    run = typed("call out", "carry on")
    assert run.of_type("dealt") == asked.of_type("dealt")[-1:]


@pytest.mark.parametrize(
    ("players", "answer", "left"),
    [
        ("tiger,panda", "a new one", [7]),
        ("tiger,koala", "a new one", [7, 1]),
        ("tiger,panda", "never mind", [1]),
    ],
)
def test_only_its_own_table_gives_up_a_save_and_only_when_asked(players, answer, left):
    typed_game("call-out", "", players="tiger,panda")
    typed("call out", answer, flags=[f"--players={players}", "--seed=7"])
    assert seeds() == left


def test_a_game_that_the_flags_name_is_offered_before_anyone_is_seated():
    typed_game("call-out", "")
    assert "Back to Call Out" in typed("yes", flags=["call-out"]).said


def test_an_earlier_save_is_reached_by_voice():
    typed_game("call-out", "", players="ann,bob")
    typed_game("call-out", "", seed=2)
    run = typed("call out", "an earlier one", "carry on")
    assert "That one is saved, for Ann and Bob." in run.said
    assert seeds() == [1, 2]


def test_start_again_gives_up_the_game_under_way():
    typed_game("call-out", "", "start again", "yes")
    assert len(seeds()) == 1 != seeds()[0]


def test_past_the_most_saves_one_that_never_began_goes_first_and_any_other_is_told_of():
    runs = [
        typed_game("call-out", *[""] * (seed != 3), seed=seed) for seed in range(MOST_SAVES + 2)
    ]
    assert sorted(seeds()) == [seed for seed in range(1, MOST_SAVES + 2) if seed != 3]
    assert [bool(run.of_type("warning")) for run in runs] == [False] * (MOST_SAVES + 1) + [True]


def test_a_deal_with_no_seed_is_one_of_too_many_to_search():
    for _ in range(2):
        voicegm("play", "domino", "--text", "--players=tiger,panda")
    assert min(seeds()) > 2**90
    assert resumed().status == 0


def test_a_save_that_lacks_a_players_fines_is_named_as_damaged():
    typed_game("thats-mine", "")
    document = json.loads(save_file().read_text())
    document["game"]["state"]["bench"]["fines"].pop()
    save_file().write_text(json.dumps(document))
    assert (resumed().status, f"{save_file()} is damaged" in resumed().err) == (1, True)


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
    assert seeds() == [2, 1]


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
