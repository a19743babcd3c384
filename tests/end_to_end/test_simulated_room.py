"""The live stage with real hearing and speaking, at the machine's own speed."""

import pytest

from tests.support.commands import voicegm
from tests.support.table import VoiceTable
from voicegm.host.evening import Wishes
from voicegm.host.table import Pace

PLAYERS = ("tiger", "panda")


def after(cards):
    return lambda robots: len(robots.of_type("dealt")) > cards


@pytest.mark.parametrize("latency", [0.02, 0.3])
def test_it_never_takes_its_own_voice_for_a_call(latency):
    table = VoiceTable(PLAYERS, script=[None] * 99, echo=1.5, latency=latency)
    robots = table.play(Wishes(1, "call-out", PLAYERS, pace=Pace(start="tone")), until=after(6))
    assert robots.of_type("heard", "false_start", "run_off") == []
    assert len(robots.of_type("listen")) == 6


def test_a_word_that_no_dictionary_has_is_a_nickname_and_the_game_replays(tmp_path):
    table = VoiceTable(("zimbalooka", "panda"), named=False, echo=0.5)
    robots = table.play(
        Wishes(3, "call-out"), roll_call=True, record=tmp_path / "r", until=after(9)
    )
    assert robots.players == ["Z", "panda"]
    assert list(table.stage.voices.nicknames) == ["Z"]
    assert [(r["player"], r["words"]) for r in robots.of_type("heard")] == robots.meant != []
    replay = voicegm("replay", tmp_path / "r", "--json")
    assert (replay.status, replay.of_type("heard")) == (0, robots.of_type("heard"))
