"""How a computer player thinks in each game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from voicegm.computer.skill import Skill
from voicegm.rules.calls import Event, Move, Offer, Question
from voicegm.rules.cards import Card
from voicegm.rules.chance import Chance
from voicegm.rules.common import AskCards, Hand, Mine, Name, Rolled
from voicegm.rules.games import call_out, domino, find_it, last_calls, thats_mine
from voicegm.rules.seats import Seat

_BLUNDERS = 0.1  # of its slips are a wrong call, and not a missed one


@dataclass(frozen=True)
class View:
    """All that a player may know."""

    seat: Seat
    moves: tuple[Move, ...]  # right or wrong
    offers: tuple[Offer, ...]
    told: Iterable[Event]
    ask: Callable[[Question], tuple[Event, ...]]


Mind = Callable[[View, Skill, Chance, Chance], Move | None]


def _with_recall(view: View, skill: Skill, memory: Chance) -> Iterator[tuple[Event, bool]]:
    """Each event, and whether it is still in mind."""
    told = list(view.told)
    for index, event in enumerate(told):
        yield event, memory.fraction() < skill.retention ** (len(told) - 1 - index)


def _in_a_race(view: View, move: Move | None, skill: Skill, luck: Chance) -> Move | None:
    if move:
        return None if luck.fraction() < skill.slips else move
    return luck.pick(view.moves) if luck.fraction() < skill.slips * _BLUNDERS else None


def _find_it(view: View, skill: Skill, luck: Chance, memory: Chance) -> Move | None:
    holders: dict[Card, Seat | None] = {}
    dice = event = None
    for event, in_mind in _with_recall(view, skill, memory):
        match event:
            case find_it.Sought(_, card) | Rolled(card):
                dice = card
            case find_it.Found(player) | find_it.Remembered(player) if dice:
                holders[dice] = player if in_mind else None
            case find_it.Returned(_, card):
                holders[card] = None
    holder = holders.get(dice) if dice else None
    if isinstance(event, find_it.Floor):
        return luck.pick(view.moves) if holder is None else Name(holder)
    if event == find_it.Read(dice or Card(None, None)):
        return _in_a_race(view, Mine(), skill, luck)
    return None if holder is None else _in_a_race(view, find_it.Know(), skill, luck)


def _thats_mine(view: View, skill: Skill, luck: Chance, memory: Chance) -> Move | None:
    *_, turned = told = list(view.told)
    assert isinstance(turned, thats_mine.Turned)
    die = [event.face for event in told if isinstance(event, thats_mine.FaceRolled)][-1]
    jokers = view.ask(AskCards(view.seat))[-1]
    assert isinstance(jokers, thats_mine.Jokers)
    is_mine = not {turned.card.colour, turned.card.face}.isdisjoint((*jokers.jokers, die))
    return _in_a_race(view, Mine() if is_mine else None, skill, luck)


def _call_out(view: View, skill: Skill, luck: Chance, memory: Chance) -> Move | None:
    showing: dict[Seat, Card | None] = {}
    dice: Card | None = None
    event = None
    for event, in_mind in _with_recall(view, skill, memory):
        match event:
            case Rolled(card):
                dice = card
            case call_out.Dealt(player, card):
                showing[player] = card if in_mind or player == view.seat else None
            case call_out.Reminder(dice, shown) if in_mind:
                showing = {one.player: one.card for one in shown}
            case call_out.TurnedDown(players):
                showing |= dict.fromkeys(players)
            case call_out.AllTurnedDown():
                showing = {}
    if isinstance(event, call_out.Dealt) and event.card == dice:
        return _in_a_race(view, Name(view.seat), skill, luck)
    mine = showing.pop(view.seat, None)
    matches = (Name(seat) for seat, card in showing.items() if mine and card and card.matches(mine))
    return _in_a_race(view, next(matches, None), skill, luck)


def _domino(view: View, skill: Skill, luck: Chance, memory: Chance) -> Move | None:
    gains = (domino.CanSwap, domino.CanThrowAway, domino.EarnsATurn)
    best = [offer for offer in view.offers if isinstance(offer.reading, gains)]
    offers = best if best and luck.fraction() >= skill.slips else view.offers
    return luck.pick(luck.pick(offers).moves)


def _last(view: View, skill: Skill, luck: Chance, memory: Chance) -> Move | None:
    if not view.offers:  # it is not its turn, so it owes "Last!"
        return last_calls.CallLast() if luck.fraction() >= skill.slips else None
    plays = [move for offer in view.offers for move in offer.moves]
    if luck.fraction() < skill.slips:
        return luck.pick(plays)
    (hand,) = view.ask(AskCards(view.seat))
    assert isinstance(hand, Hand)
    held = Counter(card.colour for card in hand.cards)

    def worth(move: Move) -> tuple[bool, int]:
        """Keep wilds for last, and stay in the colour of which most are held."""
        is_wild = isinstance(move, last_calls.PlayWild)
        return not is_wild, held[vars(move).get("colour") or vars(move)["card"].colour]

    return max(luck.shuffle(plays), key=worth)


MINDS: dict[str, Mind] = {
    "find-it": _find_it,
    "thats-mine": _thats_mine,
    "call-out": _call_out,
    "domino": _domino,
    "last": _last,
}
