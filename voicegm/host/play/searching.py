"""Whether a spread of cards is searched by eye or by ear."""

from collections.abc import Iterable
from typing import Any

from voicegm.host.stage import Stage
from voicegm.rules.engine import Rules
from voicegm.table.names import is_same_name
from voicegm.table.party import Player


def is_by_eye(stage: Stage, rules: Rules[Any], seats: Iterable[Player]) -> bool:
    """While the page is open, unless a rule says otherwise, or a player here cannot see it."""
    people = [player.nickname for player in seats if not player.level]
    if not rules.has_a_spread or any(is_among(name, people) for name in stage.settings.by_ear):
        return False
    return stage.is_watched if rules.house.search == "auto" else rules.house.search == "eyes"


def is_among(name: str, names: Iterable[str]) -> bool:
    return any(is_same_name(name, other) for other in names)
