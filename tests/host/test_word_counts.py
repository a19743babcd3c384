"""How much is said between two `listen`s, in a table's first typed game of four."""

import shutil
from statistics import mean

import pytest

from lab.simulation.typed_table import PLAYERS, TypedTable
from tests.support.commands import Typist, voicegm
from tests.support.marks import quick_only
from voicegm.rules.catalogue import GAMES

SEEDS = range(1, 6)
LONGEST = 35
MEANS = {"domino": 14, "last": 9}
# For each call in version 0.1.0, with these seeds, as `python -m lab.benchmarks.talk` counts them.
RELEASED = {"find-it": 25.1, "thats-mine": 18.2, "call-out": 29.5, "domino": 40.4, "last": 16.4}


def words_of(table):
    return [len(speech.split()) for speech in table.speeches]


def first_game(table, home, arguments, answer):
    shutil.rmtree(home, ignore_errors=True)
    for record in voicegm(*arguments, typed=Typist(answer)).records:
        table.read(record)
    assert table.calls
    return table


@pytest.mark.parametrize("game", quick_only(GAMES, "thats-mine", "call-out", "domino"))
def test_the_game_master_is_brief(game, home):
    tables = [first_game(t, home, t.arguments(game), t.answer) for t in map(TypedTable, SEEDS)]
    words = [count for table in tables for count in words_of(table)]
    assert max(words) <= LONGEST
    assert mean(words) <= MEANS.get(game, LONGEST)
    assert sum(words) / sum(table.calls for table in tables) <= 2 / 3 * RELEASED[game]


@pytest.mark.parametrize("game", quick_only(GAMES, "thats-mine"))
@pytest.mark.parametrize("flags", [(), ("--language=he",), ("--real-cards",)])
def test_no_speech_is_long_from_hello_to_goodbye(game, flags, home):
    table, setting_up = TypedTable(6), ["4", *PLAYERS]

    def answer(options):
        if setting_up:
            return setting_up.pop(0)
        if options[0]["player"]:
            return table.answer(options)
        return options[0]["words"] if len(options) == 2 else None  # a yes, or the menu at the end

    first_game(table, home, ("play", game, "--text", "--json", "--seed=6", *flags), answer)
    assert max(words_of(table)) <= LONGEST, max(table.speeches, key=len)
