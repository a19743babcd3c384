"""Call Out with real cards."""

from voicegm.rules.calls import Move
from voicegm.rules.chance import Chance
from voicegm.rules.common import Dealer, Name
from voicegm.rules.engine import Steps
from voicegm.rules.real_cards import RealRaces, State


class RealCallOut(RealRaces):
    """Nicknames come up in table talk too, so it listens only from "deal" to the first call."""

    name = "call-out"
    stays_open = False

    def shouts(self) -> tuple[Move, ...]:
        return tuple(map(Name, self.seats))

    def begin(self, chance: Chance) -> Steps[State]:
        yield Dealer(self.setup.first_in_alphabet)
        return (yield from super().begin(chance))
