"""Every game by its name."""

from typing import Any

from voicegm.rules.engine import Rules
from voicegm.rules.games.call_out import CallOut
from voicegm.rules.games.domino import Domino
from voicegm.rules.games.find_it import FindIt
from voicegm.rules.games.last import Last
from voicegm.rules.games.real_domino import RealDomino
from voicegm.rules.games.real_last import RealLast
from voicegm.rules.games.real_races import RealCallOut, RealFindIt, RealThatsMine
from voicegm.rules.games.thats_mine import ThatsMine
from voicegm.rules.house import Setup

_DEALT: tuple[type[Rules[Any]], ...] = (FindIt, ThatsMine, CallOut, Domino, Last)
_WITH_REAL_CARDS: tuple[type[Rules[Any]], ...] = (
    RealFindIt,
    RealThatsMine,
    RealCallOut,
    RealDomino,
    RealLast,
)

GAMES = tuple(rules.name for rules in _DEALT)


def rules_for(game: str, setup: Setup) -> Rules[Any]:
    shelf = _WITH_REAL_CARDS if setup.real_cards else _DEALT
    return {rules.name: rules for rules in shelf}[game](setup)
