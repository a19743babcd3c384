"""Setting a game up in words, so that a test reads like its rule."""

from dataclasses import replace

from voicegm.rules import common
from voicegm.rules.calls import Act, Silence
from voicegm.rules.cards import BASE_CARDS, Card, Colour, Face, without
from voicegm.rules.catalogue import rules_for
from voicegm.rules.engine import Game
from voicegm.rules.games.domino.layout import Layout
from voicegm.rules.games.last.state import Round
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


class Table:
    """A game that remembers what its last step told the table."""

    def __init__(
        self,
        name,
        players=3,
        seed=0,
        real_cards=False,
        first=TIGER,
        young=(),
        by_eye=False,
        **house,
    ):
        setup = Setup(players, seed, first, HouseRules(**house), real_cards, young, by_eye)
        self.game, self.events = Game.start(rules_for(name, setup))

    def arrange(self, **state):
        self.game = Game.restore(self.game.rules, replace(self.state, **state), self.game.actions)
        return self

    def call(self, seat, move):
        self.game, self.events = self.game.apply(Act(seat, move))
        return self

    def plays(self, words):
        """The player whose turn it is, or with real cards anyone."""
        return self.call(self.expects.turn or TIGER, common.Play(card(words)))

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
    return Table("call-out", len(hands), **house).arrange(
        face_up=tuple(hand[-1] if hand else None for hand in held),
        face_down=Piles(tuple(hand[:-1] for hand in held)),
        dice=card(dice),
        deck=cards(deck),
        dealt_to=TIGER,
        dealer=Seat(len(hands) - 1),
    )


def find_it(*hands, dice, search="", **house):
    """Each hand is oldest first. Every other card is on the table."""
    held = piles(*hands)
    return Table("find-it", len(hands), **house).arrange(
        piles=held, table=without(BASE_CARDS, *held.cards), dice=card(dice), search=cards(search)
    )


def thats_mine(*jokers, centre, hands=None, die="in-love", deck="red angry, red winking", **house):
    return Table("thats-mine", len(jokers), **house).arrange(
        jokers=piles(*jokers),
        piles=piles(*(hands or [""] * len(jokers))),
        centre=cards(centre),
        die=Face(die),
        deck=cards(deck),
    )


def layout(*laid):
    """Cards in the order in which they were laid. A joker is `green joker as green sad`."""
    table = Layout()
    for words in laid:
        joker, _, place = words.rpartition(" as ")
        ways = table.placements(card(joker or place))
        table = table.lay(next(way for way in ways if way.place == card(place)))
    return table


def domino(laid, *hands, pile="purple in love, purple surprised"):
    return Table("domino", len(hands)).arrange(
        layout=layout(*laid.split(", ")), hands=piles(*hands), pile=cards(pile), turn=TIGER
    )


def last(top, *hands, pile=None, under="", **house):
    """It is Tiger's turn. Unless it is given, the pile holds purple cards that nobody has."""
    held = piles(*hands)
    spare = without(tuple(Card(Colour.PURPLE, face) for face in Face)[::-1], *held.cards)
    return Table("last", len(hands), **house).arrange(
        round=Round.starting_on(card(top), TIGER),
        hands=held,
        pile=spare if pile is None else cards(pile),
        discards=(*cards(under), card(top)),
        drawn=None,
    )
