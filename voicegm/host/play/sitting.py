"""One game at the table. All that changes while it is played is changed here, and nowhere else."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace

from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import RULE_CHANGED
from voicegm.host.play.history import RECENT, History, Step
from voicegm.host.play.rulings import Corrected
from voicegm.host.stage import Stage
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.rules.calls import Act, Action, Expectation, Move, Picture, Reshuffle
from voicegm.rules.cards import Card
from voicegm.rules.catalogue import has_real_cards
from voicegm.rules.chance import Chance
from voicegm.rules.common import Score
from voicegm.rules.computer import choose_move
from voicegm.rules.engine import Game
from voicegm.rules.seats import Seat
from voicegm.table.house_rules import RuleSet
from voicegm.table.party import Party, Player
from voicegm.table.progress import OpenDispute, Progress, Wish
from voicegm.table.stage_events import CallHeard, DrawnCard, LayoutChanged

log = logging.getLogger(__name__)


class Sitting:
    def __init__(
        self,
        stage: Stage,
        pack: Pack,
        progress: Progress,
        game: Game,
        commands: Mapping[str, Callable[[Talk], None]] = STANDING_COMMANDS,
    ) -> None:
        self.talk = Talk(
            stage,
            pack,
            commands,
            progress.party.players,
            game.rules.name,
            pace=lambda: self.party.pace,
            audience=lambda event: self.game.audience(event),
        )
        self._progress = progress  # but for the game, which is kept apart
        self._game = game
        self._history: History | None = None
        self._reason: tuple[Line, int] | None = None  # of a verdict, and the actions before it
        self._silent_races = 0
        self._shown: Picture = ()

    @property
    def game(self) -> Game:
        return self._game

    @property
    def party(self) -> Party:
        return self._progress.party

    @property
    def progress(self) -> Progress:
        progress = replace(self._progress, match=self._progress.match.with_game(self._game))
        return replace(progress, disputes=(), open_dispute=None) if self._game.outcome else progress

    @property
    def history(self) -> History:
        """Worked out when it is first needed, so that a long saved game opens at once."""
        if self._history is None:
            self._history = History.of(self._game)
        return self._history

    @property
    def reason(self) -> Line | None:
        """For the last verdict, unless play has moved on from it."""
        if self._reason and len(self._game.actions) - self._reason[1] <= RECENT:
            return self._reason[0]
        return None

    @property
    def silent_races(self) -> int:
        """In a row, with no word from anyone."""
        return self._silent_races

    @property
    def has_real_cards(self) -> bool:
        return self._game.rules.setup.real_cards and has_real_cards(self._game.rules.name)

    def seat_of(self, player: str) -> Seat:
        return Seat(self.party.players.index(player))

    def is_computer(self, seat: Seat | None) -> bool:
        return seat is not None and self.party.seats[seat].level is not None

    def luck(self, purpose: str) -> Chance:
        """The host's own luck, apart from the game's, and the same in a replay."""
        return Chance(self._game.rules.setup.seed, f"{purpose}/{len(self._game.actions)}")

    def expects(self) -> Expectation:
        return self._game.expects()

    def hint(self) -> Line:
        """Only a practice round has hints."""
        return Line()

    def computer_move(self, seat: Seat) -> Move | None:
        level = self.party.seats[seat].level
        return None if level is None else choose_move(self._game, seat, level)

    def own_word(self, act: Act) -> str | None:
        """What that player shouts in place of the usual call. Typing needs no such word."""
        player = self.party.seats[act.seat]
        if not (player.own_calls and player.speaks and self.talk.stage.is_spoken):
            return None
        return dict(player.own_calls).get(self.talk.vocabulary.shout(act.move))

    def correctable(self) -> list[Move]:
        """With real cards, what may have been played in place of the move last heard in a turn."""
        step = self._last_turn() if self.has_real_cards else None
        options = step.before.expects().accepted if step else ()
        return list(dict.fromkeys(option.act.move for option in options if not option.is_shout))

    def apply(self, action: Action, reason: Line | None = None) -> None:
        log.debug("applying %s", action)
        before = self._game
        step = Step(before, action)
        self._history = History((*self.history.steps, step))
        self._game, events = before.apply(action)
        if reason or step.was_shout:
            self._reason = (reason, len(before.actions)) if reason else None
        if self._game.state != before.state and not isinstance(action, Reshuffle):
            self._progress = replace(self._progress, open_dispute=None)
        self.keep()  # before a word is said, so that a crash loses nothing
        if isinstance(action, Act):
            self.report_heard(action)
        self.talk.announce(events)
        counts = self._game.rules.counts(self._game.state)
        is_news = isinstance(action, Act) and counts != before.rules.counts(before.state)
        if counts and is_news and self.talk.stage.settings.detail > 0 and not self._game.outcome:
            self.talk.say_line(self.talk.narrator.tell(Score.of(counts)))

    def take_back(self, step: Step, dispute: OpenDispute | None = None) -> None:
        """What has been heard since must not help anyone, so the undealt cards are shuffled."""
        self._rewind_to(step)
        self._progress = replace(self._progress, open_dispute=dispute)
        self.apply(Reshuffle())

    def dispute(self, seat: Seat, step: Step, dispute: OpenDispute) -> None:
        self._progress = replace(self._progress, disputes=(*self._progress.disputes, seat))
        self.take_back(step, dispute)

    def close_dispute(self) -> None:
        if self._progress.open_dispute:
            self._change(replace(self._progress, open_dispute=None))

    def correct(self, move: Move) -> None:
        mistake = self._last_turn()
        assert mistake, "only what is correctable is corrected"
        assert isinstance(mistake.action, Act)
        since = self._rewind_to(mistake)
        self.talk.announce([Corrected()])
        self.apply(replace(mistake.action, move=move))
        for shout in since:  # "Last!" still counts, if it is still owed
            if any(option.act == shout.action for option in self._game.expects().options):
                self.apply(shout.action)

    def forget_reason(self) -> None:
        """A call has come to nothing, so the verdict before it is no longer the last."""
        self._reason = None

    def count_silent_race(self) -> None:
        self._silent_races += 1

    def break_silence(self) -> None:
        self._silent_races = 0

    def change_player(self, seat: Seat, player: Player) -> None:
        self._change(replace(self._progress, party=self.party.with_player(seat, player)))

    def change_rule(self, rule: str) -> None:
        """A rule about time counts at once. Any other waits for the next match."""
        stage, pace = self.talk.stage, RuleSet.of(self._progress).with_rules([rule]).pace
        self._progress = replace(self._progress, party=replace(self.party, pace=pace))
        self.promise(Wish(RULE_CHANGED, rule))
        stage.remember(stage.settings.with_rule(rule))

    def promise(self, wish: Wish) -> None:
        others = (other for other in self._progress.promises if other != wish)
        self._change(replace(self._progress, promises=(*others, wish)))

    def withdraw(self, wish: Wish) -> None:
        others = tuple(other for other in self._progress.promises if other != wish)
        self._change(replace(self._progress, promises=others))

    def show_layout(self, picture: Picture) -> None:
        if not picture or picture == self._shown:
            return
        self._shown = picture
        rows = tuple(tuple(lying and self._spot(*lying) for lying in row) for row in picture)
        self.talk.stage.report(LayoutChanged(rows))

    def keep(self) -> None:
        self.talk.stage.keep(self.progress)

    def report_heard(self, act: Act) -> None:
        words = self.talk.vocabulary.words(act.move)
        self.talk.stage.report(CallHeard(self.party.players[act.seat], words))

    def _spot(self, place: Card, card: Card) -> DrawnCard:
        label = self.talk.line("drawn_card", place=place, is_joker=card.is_joker).text
        return DrawnCard(place, card.is_joker, label)

    def _change(self, progress: Progress) -> None:
        self._progress = progress
        self.keep()

    def _rewind_to(self, step: Step) -> tuple[Step, ...]:
        """Gives the steps that came after it."""
        self._history, since = self.history.split_at(step)
        self._game, self._reason = step.before, None
        return since

    def _last_turn(self) -> Step | None:
        step = self.history.latest_call(lambda step, _: not step.was_shout)
        return None if step is None or step.before.expects().is_race else step
