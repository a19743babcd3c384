"""What a game provides so that a computer can play it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from voicegm.rules.calls import Event, Move
from voicegm.rules.chance import Chance
from voicegm.rules.memory import Memory, Notes
from voicegm.rules.skill import Skill
from voicegm.rules.view import View

_BLUNDERS = 0.1  # of its slips are a wrong call, and not a missed one


@dataclass(frozen=True)
class Mind:
    decide: Callable[[View, Memory, Skill, Chance], Move | None]  # None keeps quiet
    # What an event is about, if it is worth a note. It replaces the last note on that topic.
    topic: Callable[[Event, Notes], Hashable | None] = lambda event, notes: None


def with_slips(view: View, move: Move | None, skill: Skill, luck: Chance) -> Move | None:
    """The call that it means to make in a race, missed now and then, or one made in error."""
    if move:
        return None if luck.fraction() < skill.slips else move
    return luck.pick(view.moves) if luck.fraction() < skill.slips * _BLUNDERS else None
