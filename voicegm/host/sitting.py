"""One game at the table: the only place where an action is applied or taken back."""

from dataclasses import dataclass, replace
from functools import cached_property

from voicegm.host.history import History, Step
from voicegm.host.talk import Talk
from voicegm.language.line import Line
from voicegm.rules.calls import Act, Action, Event, Expectation, Move, Picture, Reshuffle
from voicegm.rules.chance import Chance
from voicegm.rules.common import Score
from voicegm.rules.computer import choose_move
from voicegm.rules.engine import Game
from voicegm.rules.seats import Seat, Seats
from voicegm.table.party import Party
from voicegm.table.progress import Progress


@dataclass(frozen=True)
class Corrected(Event):
    pass


class Sitting:
    def __init__(self, talk: Talk, progress: Progress, game: Game) -> None:
        self.talk = talk
        self.table = progress.party
        self.game = game
        self.disputes = progress.disputes
        self.disputed: tuple[Seats, Act] | None = None  # who must run off, and the verdict so far
        self.on_tone = True  # races open on a tone, and not on the card's first word
        self.why: Line | None = None  # about the last verdict
        self.silent_races = 0
        self._match = progress.match
        self._first_game = game
        self._picture: Picture = ()

    @cached_property
    def history(self) -> History:
        return History(self._first_game)

    @property
    def progress(self) -> Progress:
        disputes = () if self.game.outcome else self.disputes
        return Progress(self.table, self._match.with_game(self.game), disputes)

    def seat_of(self, player: str) -> Seat:
        return Seat(self.table.players.index(player))

    def is_computer(self, seat: Seat | None) -> bool:
        return seat is not None and self.table.seats[seat].level is not None

    def luck(self, purpose: str) -> Chance:
        """The host's own luck, apart from the game's, and the same in a replay."""
        return Chance(self.game.rules.setup.seed, f"{purpose}/{len(self.game.actions)}")

    def expects(self) -> Expectation:
        return self.game.expects()

    def hint(self) -> Line:
        """Only a practice round has hints."""
        return Line()

    def computer_move(self, seat: Seat) -> Move | None:
        level = self.table.seats[seat].level
        return None if level is None else choose_move(self.game, seat, level)

    def apply(self, action: Action) -> None:
        before = self.game
        steps = self.history.steps
        self.game, events = before.apply(action)
        steps.append(Step(before, action, events))
        self.keep()  # before a word is said, so that a crash loses nothing
        if isinstance(action, Act):
            self.report_heard(action)
        counts = self.game.rules.counts(self.game.state)
        is_news = isinstance(action, Act) and counts != before.rules.counts(before.state)
        if counts and is_news and self.talk.stage.settings.detail > 0 and not self.game.outcome:
            self.talk.announce(events)
            self.talk.say_line(self.talk.narrator.tell(Score.of(counts)))
        else:
            self.talk.announce(events)

    def keep(self) -> None:
        self.talk.stage.keep(self.progress)

    def report_heard(self, act: Act) -> None:
        player, words = self.table.players[act.seat], self.talk.vocabulary.words(act.move)
        self.talk.stage.report({"type": "heard", "player": player, "words": words})

    def change_table(self, table: Party) -> None:
        self.table, self.talk.pace = table, table.pace
        self.keep()

    def take_back(self, step: Step) -> None:
        """What has been heard since must not help anyone, so the undealt cards are shuffled."""
        self.history.cut_at(step)
        self.game, self.why = step.before, None
        self.apply(Reshuffle())

    def correctable(self) -> list[Move]:
        """With real cards, what may have been played in place of the move last heard in a turn."""
        step = self._last_turn() if self.game.rules.setup.real_cards else None
        options = step.before.expects().accepted if step else ()
        return list(dict.fromkeys(option.act.move for option in options if not option.by_voice))

    def correct(self, move: Move) -> None:
        mistake = self._last_turn()
        assert mistake, "only what is correctable is corrected"
        assert isinstance(mistake.action, Act)
        _, *since = self.history.cut_at(mistake)
        self.game = mistake.before
        self.talk.announce([Corrected()])
        self.apply(replace(mistake.action, move=move))
        for shout in since:  # "Last!" still counts, if it is still owed
            if any(option.act == shout.action for option in self.game.expects().options):
                self.apply(shout.action)

    def is_news(self, picture: Picture) -> bool:
        is_new, self._picture = picture != self._picture, picture
        return is_new

    def _last_turn(self) -> Step | None:
        step = self.history.latest_call(lambda step, _: not step.was_shout)
        return None if step is None or step.before.expects().is_race else step
