"""What the host remembers of the last few races. None of it is saved."""

from dataclasses import dataclass

from voicegm.host.play.history import RECENT
from voicegm.host.play.position import Position
from voicegm.language.line import Line
from voicegm.rules.calls import Move
from voicegm.rules.common import Name
from voicegm.rules.engine import Game


@dataclass
class RaceNotes:
    reason: tuple[Line, int] | None = None  # of a verdict, and the number of actions before it
    silent_races: int = 0  # in a row, with no word from anyone
    mix_ups: tuple[str, ...] = ()  # the nickname in each shout that was in doubt or undone

    def reason_in(self, game: Game) -> Line | None:
        """For the last verdict, unless play has moved on from it."""
        if self.reason and len(game.actions) - self.reason[1] <= RECENT:
            return self.reason[0]
        return None

    def note_mix_up(self, now: Position, move: Move) -> None:
        if isinstance(move, Name) and move in now.game.rules.shouts():
            self.mix_ups += (now.party.players[move.player],)
