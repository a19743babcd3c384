"""A computer player of Last!. It keeps its wilds, and stays in the colour that it has most of."""

from collections import Counter

from voicegm.rules.calls import Move
from voicegm.rules.cards import Cards
from voicegm.rules.chance import Chance
from voicegm.rules.common import Hand, Play
from voicegm.rules.games.last.calls import CallLast, PlayWild
from voicegm.rules.memory import Memory
from voicegm.rules.mind import Mind
from voicegm.rules.skill import Skill
from voicegm.rules.view import View


def _decide(view: View, memory: Memory, skill: Skill, luck: Chance) -> Move | None:
    if not view.offers:  # it is not its turn, so it owes "Last!"
        return CallLast() if luck.fraction() >= skill.slips else None
    plays = [move for offer in view.offers for move in offer.moves]
    if luck.fraction() < skill.slips:
        return luck.pick(plays)
    hand = view.sees(Hand)[0].cards
    return max(luck.shuffle(plays), key=lambda move: worth(move, hand))


def worth(move: Move, hand: Cards) -> tuple[bool, int]:
    held = Counter(card.colour for card in hand)
    if isinstance(move, PlayWild):
        return False, held[move.colour]
    assert isinstance(move, Play)
    return True, held[move.card.colour]


MIND = Mind(_decide)
