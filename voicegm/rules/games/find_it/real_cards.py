"""Find It with real cards."""

from voicegm.rules.calls import Move
from voicegm.rules.chance import Chance
from voicegm.rules.engine import Steps
from voicegm.rules.games.find_it.calls import Know, Target
from voicegm.rules.games.find_it.dealt import target_of
from voicegm.rules.real_cards import EndGame, RealRaces, Roll, State


class RealFindIt(RealRaces):
    """After a wrong answer another player may call, so it listens on until the next roll."""

    name = "find-it"
    table_calls = (Roll(), EndGame())

    def shouts(self) -> tuple[Move, ...]:
        return (Know(),)

    def begin(self, chance: Chance) -> Steps[State]:
        yield Target(target_of(self.setup))
        return (yield from super().begin(chance))
