"""Setting a game up in words, so that a test reads like its rule."""

from dataclasses import replace

from voicegm.rules.calls import Act, Silence
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.catalogue import rules_for
from voicegm.rules.engine import Game
from voicegm.rules.house import HouseRules, Setup
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seat

TIGER, PANDA, KOALA, ZEBRA = map(Seat, range(4))


def card(words):
    first, second = words.replace("in love", "in-love").split()
    if second != "joker":
        return Card(Colour(first), Face(second))
    return Card(Colour(first), None) if first in list(Colour) else Card(None, Face(first))


def cards(words):
    return tuple(card(one) for one in words.split(",") if one.strip())


def piles(*hands):
    return Piles(tuple(map(cards, hands)))


class Play:
    """A game that remembers what its last step told the table."""

    def __init__(self, name, players=3, seed=0, real_cards=False, first=TIGER, **house):
        setup = Setup(players, seed, first, HouseRules(**house), real_cards)
        self.game, self.events = Game.start(rules_for(name, setup))

    def arrange(self, **state):
        self.game = replace(self.game, state=replace(self.state, **state))
        return self

    def call(self, seat, move):
        self.game, self.events = self.game.apply(Act(seat, move))
        return self

    def silence(self):
        self.game, self.events = self.game.apply(Silence())
        return self

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def moves(self, seat=None):
        return [o.act.move for o in self.expects.options if seat in (None, o.act.seat)]

    @property
    def state(self):
        return self.game.state

    @property
    def expects(self):
        return self.game.expects()

    @property
    def callers(self):
        return {option.act.seat for option in self.expects.options}

    @property
    def counts(self):
        return list(self.game.rules.counts(self.state))

    @property
    def winners(self):
        return self.game.outcome and list(self.game.outcome.winners)


def call_out(*hands, dice="purple in love", deck="orange surprised, yellow winking", **house):
    """Each hand is oldest first, and its last card is face up. Tiger's was just turned."""
    held = [cards(hand) for hand in hands]
    return Play("call-out", len(hands), **house).arrange(
        face_up=tuple(hand[-1] if hand else None for hand in held),
        face_down=Piles(tuple(hand[:-1] for hand in held)),
        dice=card(dice),
        deck=cards(deck),
        dealt_to=TIGER,
        dealer=Seat(len(hands) - 1),
    )
