"""That's Mine with real cards."""

from collections.abc import Iterator

from voicegm.rules.calls import Event, Move
from voicegm.rules.cards import JOKERS
from voicegm.rules.chance import Chance
from voicegm.rules.common import Mine
from voicegm.rules.engine import Steps
from voicegm.rules.games.thats_mine.calls import (
    FaceRolled,
    ShareJokers,
)
from voicegm.rules.real_cards import RealRaces, State


class RealThatsMine(RealRaces):
    name = "thats-mine"

    def shouts(self) -> tuple[Move, ...]:
        return (Mine(),)

    def table(self, state: State) -> Iterator[Event]:
        assert state.dice.face
        yield FaceRolled(state.dice.face)

    def begin(self, chance: Chance) -> Steps[State]:
        yield ShareJokers(len(JOKERS) // self.players)
        return (yield from super().begin(chance))
