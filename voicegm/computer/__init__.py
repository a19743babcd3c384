"""Computer players. They hear what the table hears, and forget and slip as people do."""

from voicegm.computer.minds import MINDS, View
from voicegm.computer.skill import SKILLS, Level
from voicegm.rules.calls import Move
from voicegm.rules.chance import Chance

__all__ = ["View", "choose_move"]


def choose_move(game: str, view: View, level: Level, seed: int, step: int) -> Move | None:
    """One of the view's moves, or None to keep quiet."""
    luck = Chance(seed, f"computer/{view.seat}/{step}")
    memory = Chance(
        seed, f"memory/{view.seat}"
    )  # the same at every step: forgotten stays forgotten
    move = MINDS[game](view, SKILLS[level], luck, memory)
    return move if move in view.moves else None
