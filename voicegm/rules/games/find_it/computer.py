"""A computer player of Find It. It remembers who won each card, for a while."""

from collections.abc import Hashable

from voicegm.rules.calls import Event, Move
from voicegm.rules.chance import Chance
from voicegm.rules.common import Mine, Name, Rolled, Touch
from voicegm.rules.games.find_it.calls import (
    Floor,
    Found,
    Know,
    Read,
    Remembered,
    Returned,
    Sought,
    WhereIsIt,
)
from voicegm.rules.memory import Memory, Notes
from voicegm.rules.mind import Mind, with_slips
from voicegm.rules.skill import Skill
from voicegm.rules.view import View

_DICE = "dice"


def _topic(event: Event, notes: Notes) -> Hashable | None:
    match event:
        case Sought() | Rolled():
            return _DICE
        case Found(_, card) | Returned(_, card):
            return card
        case Remembered():
            roll = notes.latest[_DICE].event
            assert isinstance(roll, Sought | Rolled)
            return roll.card
    return None


def _decide(view: View, memory: Memory, skill: Skill, luck: Chance) -> Move | None:
    dice = view.sees(Rolled)[0].card
    latest = memory.recall(dice)
    holder = latest.player if isinstance(latest, Found | Remembered) else None
    if isinstance(view.cue, Floor):
        return luck.pick(view.moves) if holder is None else Name(holder)
    if isinstance(view.cue, WhereIsIt):  # it called by mistake
        return luck.pick(view.moves)
    if place := next((one.place for one in view.spread if one.card == dice), None):
        return with_slips(view, Touch(place), skill, luck)
    if view.cue == Read(dice):
        return with_slips(view, Mine(), skill, luck)
    return None if holder is None else with_slips(view, Know(), skill, luck)


MIND = Mind(_decide, _topic)
