"""Where a game of Domino stands."""

from dataclasses import dataclass

from voicegm.rules.calls import Event, Move
from voicegm.rules.cards import Cards
from voicegm.rules.games.domino import calls
from voicegm.rules.games.domino.calls import CanSwap, CanThrowAway
from voicegm.rules.games.domino.layout import Layout, Placement
from voicegm.rules.piles import Piles
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class State:
    hands: Piles
    pile: Cards
    turn: Seat
    layout: Layout
    thrown_away: Cards = ()
    passes: int = 0  # in a row

    @property
    def hand(self) -> Cards:
        return self.hands[self.turn]

    @property
    def lays(self) -> dict[Move, Placement]:
        return calls.ways_to_lay(self.layout, self.hand)

    @property
    def free_moves(self) -> dict[Move, Event]:
        """What a player may do any number of times before laying, and how it is offered."""
        moves: dict[Move, Event] = {}
        for card in self.hand:
            if joker := self.layout.joker_at(card):
                moves[calls.Swap(card)] = CanSwap(card, joker)
            elif card.is_joker and self.layout.is_full_for(card):
                moves[calls.ThrowAway(card)] = CanThrowAway(card)
        return moves
