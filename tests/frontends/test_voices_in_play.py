"""What a room keeps of its voices and its races, with real hearing in the simulated room."""

import shutil
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from lab.simulation.mouths import flite
from lab.simulation.robots import Robots
from lab.simulation.voice_table import VoiceTable, in_quiet, takes_of, wishes
from tests.support.commands import FIXTURES, read_lines, typed_game, voicegm
from voicegm.frontends.room.roll_call import _fault_of
from voicegm.hearing.interpreter import Interpreter
from voicegm.sound import Clip
from voicegm.speaking.voice import Voice
from voicegm.storage.keeper import Keeper
from voicegm.storage.remembered import recall_voice, remember_voice
from voicegm.storage.saves import read_save
from voicegm.table.voices import Voices

TWO = ("tiger", "panda")
BRISK = ("start=tone", "call-window=1")
MUMBLE = Voice(lambda text, speed: Clip(0.3 * np.hanning(800).astype(np.float32)))  # quick to play


def table_of(*script, robots=Robots):
    table = VoiceTable(TWO, script, robots=robots, longest=90)
    table.voice = MUMBLE
    return table


def remember(table, tiger_says, panda_says):
    for mouth, player, phrases in zip(table.mouths, TWO, (tiger_says, panda_says), strict=True):
        remember_voice(player, Voices(takes_of([mouth], [player], phrases)))


def after(kind, times=1):
    return lambda robots: len(robots.of_type(kind)) >= times


def test_every_race_is_kept_with_its_verdict_and_its_onset(tmp_path):
    table = table_of(None, [(0.3, 0, "mine")], None)
    table.play(wishes("thats-mine", TWO, 1, *BRISK), record=tmp_path, until=after("turned", 4))
    verdicts = read_lines(tmp_path / "races" / "expected.jsonl")
    assert [(v["verdict"], v["player"]) for v in verdicts] == [
        ("none", None),
        ("call", "tiger"),
        ("none", None),
    ]
    files = [tmp_path / "races" / verdict["file"] for verdict in verdicts]
    again = voicegm("judge", "--voices", tmp_path / "voices", *files).records
    assert [record["player"] for record in again] == [None, "tiger", None]
    assert again[1]["onset"] == pytest.approx(verdicts[1]["onset"], abs=0.02)


def test_an_owned_call_is_stored_for_the_next_evening_replayed_and_forgotten(
    tmp_path, monkeypatch, home
):
    hear = Interpreter.hear

    def in_doubt(interpreter, *arguments):
        heard = hear(interpreter, *arguments)
        if not (heard.verdict and heard.verdict.player):
            return heard
        doubt = {"kind": "too_close", "player": None, "contenders": TWO, "calls": (), "voices": 1}
        return replace(heard, verdict=replace(heard.verdict, **doubt))

    class Owner(Robots):
        def _answer(self, options):
            if "Who was that?" in self._last_said:
                return table.room.press("1", after=0.2)
            return super()._answer(options)

    monkeypatch.setattr(Interpreter, "hear", in_doubt)
    table = table_of([(0.3, 0, "mine")], robots=Owner)
    remember(table, ["mine"], ["mine"])
    wished = wishes("thats-mine", TWO, 1, *BRISK)
    robots = table.play(wished, roll_call=True, record=tmp_path / "r", until=after("heard"))
    assert robots.of_type("heard") == [{"type": "heard", "player": "tiger", "words": "mine"}]
    assert {take.learned for take in recall_voice("tiger").takes} == {False, True}
    assert voicegm("replay", tmp_path / "r", "--json").of_type("heard") == robots.of_type("heard")
    voicegm("play", "--text", "--players=tiger,panda", typed="forget tiger\nyes\n")
    assert {file.parent.name for file in home.rglob("*.wav")} == {"panda"}


def test_a_word_of_ones_own_works_the_next_evening_and_in_its_replay(tmp_path):
    table = table_of([(0.3, 0, "bingo")])
    remember(table, ["mine", "bingo"], ["mine"])
    wished = wishes("thats-mine", TWO, 1, *BRISK)
    robots = table.play(wished, roll_call=True, record=tmp_path / "r", until=after("heard"))
    assert robots.of_type("heard") == [{"type": "heard", "player": "tiger", "words": "mine"}]
    replay = voicegm("replay", tmp_path / "r", "--json")
    assert (replay.status, replay.of_type("heard")) == (0, robots.of_type("heard"))


def test_a_wish_is_heard_by_voice_in_a_race_and_in_a_question():
    table = table_of([(0.3, 0, "another game")])
    table.robots.answers += ["new player"]
    robots = table.play(wishes("thats-mine", TWO, 1, *BRISK), until=lambda r: "Sure," in r.said)
    assert (
        "Leave this game? I'll keep it saved. Yes or no? Sure, right after this game."
        in robots.said
    )


def test_a_shout_that_clips_is_a_good_take():
    assert _fault_of(np.clip(in_quiet(40 * flite("mine")), -1, 1)) is None
    assert _fault_of(in_quiet(0 * flite("mine"))) == "silent"


@pytest.mark.parametrize("flags", [[], ["--resume"]])
def test_a_saved_game_keeps_its_voices_folder_however_it_is_carried_on(flags):
    typed_game("call-out", players="tiger,panda", flags=["--voices", FIXTURES / "voices"])
    voicegm("play", "--text", *flags, typed="yes\n\n")
    assert read_save().progress.match.game.actions
    with closing(Keeper()) as keeper:
        assert keeper.voices_of(read_save()).players == ("panda", "tiger")


def test_a_voices_folder_that_has_gone_is_told_of_and_stops_no_game(tmp_path):
    folder = shutil.copytree(FIXTURES / "voices", tmp_path / "v")
    typed_game("call-out", players="tiger,panda", flags=["--voices", folder])
    shutil.rmtree(folder)
    with closing(Keeper()) as keeper:
        assert keeper.voices_of(read_save()) is None
        assert [problem.key for problem in keeper.warnings] == ["no_such_folder"]
