"""The live stage with real hearing and speaking, at the machine's own speed."""

import pytest

from lab.simulation.voice_table import VoiceTable, wishes
from tests.support.commands import voicegm

PLAYERS = ("tiger", "panda")


def after(cards):
    return lambda robots: len(robots.of_type("dealt")) > cards


@pytest.mark.parametrize(
    ("latency", "start"),
    [
        pytest.param(0, "start=tone", marks=pytest.mark.slow),
        pytest.param(0.3, "start=tone", marks=pytest.mark.slow),
        (0.15, "start=card"),
    ],
)
def test_it_never_takes_its_own_voice_for_a_call(latency, start):
    table = VoiceTable(PLAYERS, script=[None] * 99, echo=1.5, latency=latency)
    robots = table.play(wishes("call-out", PLAYERS, 1, start), until=after(6))
    assert robots.of_type("heard", "false_start", "run_off") == []
    assert len(robots.of_type("listen")) == 6


@pytest.mark.slow
def test_a_word_that_no_dictionary_has_is_a_nickname_and_the_game_replays(tmp_path):
    table = VoiceTable(("zimbalooka", "panda"), named=False, echo=0.5)
    robots = table.play(
        wishes("call-out", (), 3, "start=tone"),
        roll_call=True,
        record=tmp_path / "r",
        until=after(9),
    )
    assert robots.players == ["Z", "panda"]
    assert list(table.stage.voices.nicknames) == ["Z"]
    assert [(r["player"], r["words"]) for r in robots.of_type("heard")] == robots.meant != []
    replay = voicegm("replay", tmp_path / "r", "--json")
    assert (replay.status, replay.of_type("heard")) == (0, robots.of_type("heard"))
