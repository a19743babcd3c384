"""A computer player of Domino. It prefers a move that does not end its turn."""

from voicegm.rules.calls import Move
from voicegm.rules.chance import Chance
from voicegm.rules.games.domino.calls import CanSwap, CanThrowAway, EarnsATurn
from voicegm.rules.memory import Memory
from voicegm.rules.mind import Mind
from voicegm.rules.skill import Skill
from voicegm.rules.view import View


def _decide(view: View, memory: Memory, skill: Skill, luck: Chance) -> Move | None:
    gains = (CanSwap, CanThrowAway, EarnsATurn)
    best = [offer for offer in view.offers if isinstance(offer.reading, gains)]
    offers = best if best and luck.fraction() >= skill.slips else view.offers
    return luck.pick(luck.pick(offers).moves)


MIND = Mind(_decide)
