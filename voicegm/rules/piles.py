"""The cards that each player holds, and how they change hands."""

from dataclasses import dataclass

from voicegm.rules.cards import Card, Cards, without
from voicegm.rules.seats import Seat, others_clockwise, put


@dataclass(frozen=True)
class Piles:
    held: tuple[Cards, ...]  # by seat, the newest card last

    @classmethod
    def empty(cls, players: int) -> "Piles":
        return cls(((),) * players)

    @classmethod
    def deal(cls, deck: Cards, players: int, each: int) -> tuple["Piles", Cards]:
        """The hands, and what is left of the deck."""
        hands = tuple(deck[seat * each : (seat + 1) * each] for seat in range(players))
        return cls(hands), deck[players * each :]

    def __getitem__(self, seat: Seat) -> Cards:
        return self.held[seat]

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.held))

    @property
    def cards(self) -> Cards:
        return tuple(card for pile in self.held for card in pile)

    def holder(self, card: Card) -> Seat | None:
        return next((Seat(seat) for seat, pile in enumerate(self.held) if card in pile), None)

    def add(self, seat: Seat, *cards: Card) -> "Piles":
        return Piles(put(self.held, seat, self[seat] + cards))

    def remove(self, seat: Seat, *cards: Card) -> "Piles":
        return Piles(put(self.held, seat, without(self[seat], *cards)))

    def newest(self, seat: Seat, cards: int) -> Cards:
        """What a player pays: newest first, and no more than they hold."""
        return self[seat][::-1][:cards]

    def pay(self, payer: Seat, payee: Seat, cards: int) -> "Piles":
        paid = self.newest(payer, cards)
        return self.remove(payer, *paid).add(payee, *paid)

    def pay_each_clockwise(self, payer: Seat) -> "Piles":
        piles = self
        for payee in others_clockwise(payer, len(self.held)):
            piles = piles.pay(payer, payee, cards=1)
        return piles

    def collect_from_each(self, payee: Seat) -> "Piles":
        piles = self
        for payer in others_clockwise(payee, len(self.held)):
            piles = piles.pay(payer, payee, cards=1)
        return piles
