"""One game at the table: the only place where an action is applied."""

from dataclasses import dataclass

from voicegm.host.table import Progress, Table
from voicegm.host.talk import Talk
from voicegm.rules.calls import Act, Action, Event, Move, Picture
from voicegm.rules.chance import Chance
from voicegm.rules.engine import Game
from voicegm.rules.match import Match
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class Corrected(Event):
    pass


class Sitting:
    def __init__(self, talk: Talk, table: Table, match: Match, game: Game) -> None:
        self.talk = talk
        self.table = table
        self.game = game
        self._match = match
        self._history: list[Game] = []  # as it stood before each action
        self._picture: Picture = ()

    @property
    def progress(self) -> Progress:
        return Progress(self.table, self._match.with_game(self.game))

    def seat_of(self, player: str) -> Seat:
        return Seat(self.table.players.index(player))

    def luck(self, purpose: str) -> Chance:
        """The host's own luck, apart from the game's, and the same in a replay."""
        return Chance(self.game.rules.setup.seed, f"{purpose}/{len(self.game.actions)}")

    def apply(self, action: Action) -> None:
        self._history.append(self.game)
        self.game, events = self.game.apply(action)
        self.talk.stage.keep(self.progress)  # before a word is said, so that a crash loses nothing
        if isinstance(action, Act):
            player, words = self.table.players[action.seat], self.talk.vocabulary.words(action.move)
            self.talk.stage.report({"type": "heard", "player": player, "words": words})
        self.talk.announce(events)

    def correctable(self) -> list[Move]:
        """With real cards, what may have been played in place of the move last heard in a turn."""
        before = self._before_last_turn()
        options = before.expects().accepted if before and before.rules.setup.real_cards else ()
        return list(dict.fromkeys(option.act.move for option in options if not option.by_voice))

    def correct(self, move: Move) -> None:
        before = self._before_last_turn()
        assert before, "only what is correctable is corrected"
        mistake, *since = self.game.actions[len(before.actions) :]
        acts = [option.act for option in before.expects().accepted if option.act.move == move]
        del self._history[self._history.index(before) :]
        self.game = before
        self.talk.announce([Corrected()])
        self.apply(
            next((a for a in acts if isinstance(mistake, Act) and a.seat == mistake.seat), acts[0])
        )
        for shout in since:  # "Last!" still counts, if it is still owed
            if any(option.act == shout for option in self.game.expects().options):
                self.apply(shout)

    def is_news(self, picture: Picture) -> bool:
        is_new, self._picture = picture != self._picture, picture
        return is_new

    def _before_last_turn(self) -> Game | None:
        for before in reversed(self._history):
            action, expectation = self.game.actions[len(before.actions)], before.expects()
            if expectation.is_race:
                break
            if any(o.act == action and not o.by_voice for o in expectation.accepted):
                return before
        return None
