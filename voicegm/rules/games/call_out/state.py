"""Where a game of Call Out stands."""

from dataclasses import dataclass, replace

from voicegm.rules.cards import Card, Cards
from voicegm.rules.games.call_out.calls import Shows
from voicegm.rules.piles import Piles
from voicegm.rules.races import Bench
from voicegm.rules.seats import Seat, put


@dataclass(frozen=True)
class State:
    deck: Cards
    dice: Card
    dealer: Seat
    dealt_to: Seat
    face_up: tuple[Card | None, ...]
    face_down: Piles
    bench: Bench

    @property
    def piles(self) -> Piles:
        """All of a player's cards count, face up or down."""
        return self.turn_down(*(shown.player for shown in self.showing)).face_down

    @property
    def showing(self) -> tuple[Shows, ...]:
        return tuple(Shows(Seat(seat), card) for seat, card in enumerate(self.face_up) if card)

    @property
    def just_turned(self) -> Card:
        card = self.face_up[self.dealt_to]
        assert card is not None, "every race opens on a card"
        return card

    def cards_match(self, caller: Seat, named: Seat) -> bool:
        mine, theirs = self.face_up[caller], self.face_up[named]
        return caller != named and mine is not None and theirs is not None and mine.matches(theirs)

    def turn_down(self, *seats: Seat) -> "State":
        face_up, face_down = self.face_up, self.face_down
        for seat in seats:
            if card := face_up[seat]:
                face_up, face_down = put(face_up, seat, None), face_down.add(seat, card)
        return replace(self, face_up=face_up, face_down=face_down)
