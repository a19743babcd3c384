"""`Rules.check` accepts every state of a game, and refuses one with an entry lost or doubled."""

from dataclasses import is_dataclass, replace
from random import Random

import pytest

from tests.support.games import PANDA, Table
from tests.support.random_play import play_at_random
from voicegm.rules.catalogue import GAMES

# These may hold any seats, or any of the cards on the table.
ANY_LENGTH = ("search", "out", "out_next_roll", "slips")


def damaged(value):
    """Each copy of it in which one tuple has lost its last entry, or has it twice."""
    if isinstance(value, tuple) and value:
        yield from (value[:-1], (*value, value[-1]))
    elif is_dataclass(value):
        for name, field in vars(value).items():
            if name not in ANY_LENGTH and not name.startswith("_"):
                yield from (replace(value, **{name: part}) for part in damaged(field))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("real_cards", [False, True])
@pytest.mark.parametrize("players", [2, 5])
def test_every_state_of_a_game_is_sound(name, real_cards, players):
    start = Table(name, players, players, real_cards, young=(PANDA,), max_rolls=20).game
    for game in (start, *(game for game, _ in play_at_random(start, Random(players)))):
        if not game.outcome:
            game.rules.check(game.state)


@pytest.mark.parametrize("seed", range(3))
def test_every_state_of_find_it_by_eye_is_sound(seed):
    table = Table("find-it", 3, seed, by_eye=True, young=(PANDA,), max_rolls=20)
    for game, _ in play_at_random(table.game, Random(seed)):
        game.rules.check(game.state)


@pytest.mark.parametrize("name", GAMES)
def test_a_state_with_an_entry_lost_or_doubled_is_refused(name):
    game, _ = list(play_at_random(Table(name, 3, 1).game, Random(1)))[8]
    states = list(damaged(game.state))
    assert len(states) >= 6
    for state in states:
        with pytest.raises(ValueError, match="it is not so"):
            game.rules.check(state)
