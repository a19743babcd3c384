"""One game at the table: the only place where an action is applied."""

from collections.abc import Iterable

from voicegm.host.table import Progress, Table
from voicegm.host.talk import Talk
from voicegm.rules.calls import Act, Action, Event
from voicegm.rules.chance import Chance
from voicegm.rules.engine import Game
from voicegm.rules.match import Match
from voicegm.rules.seats import Seat


class Sitting:
    def __init__(self, talk: Talk, table: Table, match: Match, game: Game) -> None:
        self.talk = talk
        self.table = table
        self.game = game
        self._match = match

    @property
    def progress(self) -> Progress:
        return Progress(self.table, self._match.with_game(self.game))

    def seat_of(self, player: str) -> Seat:
        return Seat(self.table.players.index(player))

    def luck(self, purpose: str) -> Chance:
        """The host's own luck, apart from the game's, and the same in a replay."""
        return Chance(self.game.rules.setup.seed, f"{purpose}/{len(self.game.actions)}")

    def apply(self, action: Action) -> None:
        self.game, events = self.game.apply(action)
        self.talk.stage.keep(self.progress)  # before a word is said, so that a crash loses nothing
        if isinstance(action, Act):
            player, words = self.table.players[action.seat], self.talk.vocabulary.words(action.move)
            self.talk.stage.report({"type": "heard", "player": player, "words": words})
        self.talk.announce(events)

    def open_with(self, events: Iterable[Event]) -> None:
        self.talk.stage.keep(self.progress)
        self.talk.announce(events)
