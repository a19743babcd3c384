"""Every game by its name."""

from typing import Any

from voicegm.rules.engine import Rules
from voicegm.rules.games.call_out import CallOut
from voicegm.rules.house import Setup

_DEALT: tuple[type[Rules[Any]], ...] = (CallOut,)
_WITH_REAL_CARDS: tuple[type[Rules[Any]], ...] = ()

GAMES = tuple(rules.name for rules in _DEALT)


def rules_for(game: str, setup: Setup) -> Rules[Any]:
    shelf = _WITH_REAL_CARDS if setup.real_cards else _DEALT
    return {rules.name: rules for rules in shelf}[game](setup)
