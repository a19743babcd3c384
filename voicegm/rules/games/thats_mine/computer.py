"""A computer player of That's Mine. The die and the jokers lie open, so it needs no memory."""

from voicegm.rules.calls import Move
from voicegm.rules.chance import Chance
from voicegm.rules.common import Mine
from voicegm.rules.games.thats_mine.calls import FaceRolled, Jokers, Turned
from voicegm.rules.memory import Memory
from voicegm.rules.mind import Mind, with_slips
from voicegm.rules.skill import Skill
from voicegm.rules.view import View


def _decide(view: View, memory: Memory, skill: Skill, luck: Chance) -> Move | None:
    assert isinstance(view.cue, Turned)
    card, die = view.cue.card, view.sees(FaceRolled)[0].face
    jokers = next(held.jokers for held in view.sees(Jokers) if held.player == view.seat)
    is_mine = not {card.colour, card.face}.isdisjoint((*jokers, die))
    return with_slips(view, Mine() if is_mine else None, skill, luck)


MIND = Mind(_decide)
