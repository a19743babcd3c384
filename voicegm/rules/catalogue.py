"""Every game by its name: one for each folder of `rules/games`."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from voicegm.rules import games
from voicegm.rules.engine import Game, Rules
from voicegm.rules.entry import Entry
from voicegm.rules.house import Setup
from voicegm.rules.seats import FEWEST_PLAYERS, Seat


def _find_games() -> dict[str, Entry]:
    folders = (module.name for module in iter_modules(games.__path__) if module.ispkg)
    entries: list[Entry] = [import_module(f"{games.__name__}.{name}").GAME for name in folders]
    return {entry.dealt.name: entry for entry in sorted(entries, key=lambda entry: entry.place)}


_ENTRIES = _find_games()
GAMES = tuple(_ENTRIES)


def has_real_cards(game: str) -> bool:
    return _ENTRIES[game].real_cards is not None


def is_race_game(game: str) -> bool:
    """It opens with a race, and not with a turn."""
    rules = rules_for(game, Setup(FEWEST_PLAYERS, 0, Seat(0)))
    return Game.start(rules)[0].expects().is_race


def rules_for(game: str, setup: Setup) -> Rules[Any]:
    """A game that has no rules for real cards is dealt by the game master."""
    entry = _ENTRIES[game]
    return (entry.real_cards if setup.real_cards and entry.real_cards else entry.dealt)(setup)
