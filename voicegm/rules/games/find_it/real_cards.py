"""Find It with real cards."""

from voicegm.rules.calls import Move
from voicegm.rules.games.find_it.calls import Know
from voicegm.rules.real_cards import EndGame, RealRaces, Roll


class RealFindIt(RealRaces):
    """After a wrong answer another player may call, so it listens on until the next roll."""

    name = "find-it"
    table_calls = (Roll(), EndGame())

    def shouts(self) -> tuple[Move, ...]:
        return (Know(),)
