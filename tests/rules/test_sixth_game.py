"""A game is one folder and one grammar file. These are put into a copy of voicegm, and played."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import ROOT, Run

SAMPLE = Path(__file__).parent / "sixth_game"
CALLS_AT_EVERY_CARD = "tiger: snap\n" * 35


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with_snap")
    for part in ("voicegm", "grammars"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copytree(SAMPLE / "snap", folder / "voicegm" / "rules" / "games" / "snap")
    shutil.copy(SAMPLE / "snap.toml", folder / "grammars" / "en" / "games")
    return folder


@pytest.fixture
def voicegm(copy):
    def run(*words, typed=""):
        command = [sys.executable, "-m", "voicegm", *map(str, words), "--json"]
        where = {"cwd": copy, "env": os.environ | {"PYTHONPATH": str(copy)}}
        done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", **where)
        assert (done.returncode, done.stderr) == (0, "") or "--record" in words, done.stderr
        return Run(done.returncode, done.stdout, done.stderr)

    return run


def play(voicegm, *flags, typed):
    return voicegm("play", "snap", "--text", "--seed=1", *flags, typed=typed)


def test_it_is_played_to_its_end_recorded_and_replayed(voicegm, tmp_path):
    run = play(
        voicegm, "--players=tiger,panda", "--record", tmp_path / "r", typed=CALLS_AT_EVERY_CARD
    )
    ending = {"game": "snap", "winners": ["tiger"], "cards": {"tiger": 3, "panda": 0}}
    assert run.of_type("game_over") == [{"type": "game_over"} | ending]
    assert run.said.startswith("Let's play Snap!")
    assert run.said.count("Snap, Tiger!") == 3
    types = ("flipped", "heard", "snapped", "game_over")
    assert voicegm("replay", tmp_path / "r").of_type(*types) == run.of_type(*types)


def test_it_has_the_standing_commands_and_is_saved_and_resumed(voicegm):
    first = play(voicegm, "--players=tiger,panda", typed="rules\nscore\n\n\n")
    assert "Three snaps win." in first.said
    assert first.of_type("score")
    resumed = voicegm("play", "snap", "--resume", "--text", typed=CALLS_AT_EVERY_CARD)
    assert resumed.of_type("flipped")[0] == first.of_type("flipped")[-1]
    assert resumed.of_type("game_over")


def test_its_computer_player_beats_a_person_who_never_calls(voicegm):
    run = play(voicegm, "--players=tiger", "--computer=hard", typed="\n" * 35)
    assert run.of_type("game_over")[0]["winners"] == ["Robo"]


def test_the_menu_offers_it(voicegm):
    run = voicegm("play", "--text", "--players=tiger,panda", typed="snap\nno\n")
    assert "snap" in [option["words"] for option in run.of_type("listen")[0]["options"]]
    assert run.of_type("flipped")


def test_a_table_with_real_cards_gets_the_game_masters_for_this_game(voicegm):
    run = play(voicegm, "--players=tiger,panda", "--real-cards", typed=CALLS_AT_EVERY_CARD)
    assert run.of_type("game_over")[0]["winners"] == ["tiger"]
