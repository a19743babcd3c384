"""One game at the table. The game and its players are changed here, and nowhere else."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import RULE_CHANGED
from voicegm.host.play.commentary import Commentary
from voicegm.host.play.entries import Finish
from voicegm.host.play.history import FreshPlay, History, Step
from voicegm.host.play.position import Position
from voicegm.host.play.presenter import Presenter
from voicegm.host.play.race_notes import RaceNotes
from voicegm.host.play.record_keeping import enter_game
from voicegm.host.play.screens import Screens
from voicegm.host.play.searching import is_by_eye
from voicegm.host.stage import Stage
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.rules.calls import Act, Action, Expectation, Move, Reshuffle
from voicegm.rules.common import Score
from voicegm.rules.digests import split_at_the_end
from voicegm.rules.engine import Events, Game
from voicegm.rules.seats import Seat
from voicegm.table.catching_up import adapted, after_rule_change, at_the_start
from voicegm.table.house_rules import RuleSet
from voicegm.table.party import Party, Player
from voicegm.table.progress import OpenDispute, Progress, Wish
from voicegm.table.stage_events import CallHeard

log = logging.getLogger(__name__)


class Sitting:
    is_practice = False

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
            is_secret=self.has_secret_hand,
        )
        self._stage = stage
        self._progress = progress  # but for the game, which is kept apart
        self._game = game
        self._history: History | None = None
        self.fresh_play: FreshPlay | None = None
        self.taken_back: Move | None = None  # by a "no", with nothing played since
        self.wants_ears = False  # somebody has asked for that in this game, and gave no name
        self._ending: Callable[[], None] | None = None
        self.races = RaceNotes()
        self.screens = Screens(self.talk)
        self.presenter = Presenter(self.talk, lambda: self.now)
        self._commentary = Commentary(self.talk, progress.remarks)
        self._seat(self.party.seats if game.actions else at_the_start(self.party.seats))

    @property
    def game(self) -> Game:
        return self._game

    @property
    def party(self) -> Party:
        return self._progress.party

    @property
    def now(self) -> Position:
        return Position(self._game, self.party, self.talk.vocabulary, self.talk.is_spoken)

    @property
    def progress(self) -> Progress:
        if self.is_ending:  # as it was saved, before the call
            return self._progress_with(self.history.steps[-1].before)
        progress = self._progress_with(self._game)
        afresh = replace(progress, disputes=(), open_dispute=None, remarks=())
        return afresh if self._game.outcome else progress

    @property
    def history(self) -> History:
        """Worked out when it is first needed, so that a long saved game opens at once."""
        if self._history is None:
            self._history = History.of(self._game)
        return self._history

    def has_secret_hand(self, seat: Seat) -> bool:
        return self.now.is_computer(seat) or self.party.players[seat] in self._stage.phones()

    def expects(self) -> Expectation:
        return self._game.expects()

    def hint(self) -> Line:
        """Only a practice round has hints."""
        return Line()

    def apply(
        self, action: Action, reason: Line | None = None, finish: Finish | None = None
    ) -> None:
        before = self._game
        step, events = self._advance(action)
        if reason or step.was_shout:
            self.races.reason = (reason, len(before.actions)) if reason else None
        if self._game.state != before.state and not isinstance(action, Reshuffle):
            self._progress = replace(self._progress, open_dispute=None)
        if isinstance(action, Act) and self._can_be_questioned():
            self._report_heard(action)
            call, ending = split_at_the_end(events)
            self._ending = partial(self._conclude, step, ending, finish)
            self.talk.announce(call)
        else:
            self._conclude(step, events, finish, is_heard=isinstance(action, Act))

    @property
    def is_ending(self) -> bool:
        """The game is won, but the call that won it can still be questioned."""
        return self._ending is not None

    def end(self) -> None:
        ending, self._ending = self._ending, None
        if ending:
            ending()

    def apply_quietly(self, action: Action) -> None:
        self._advance(action)
        self.keep()

    def rewind_to(self, step: Step) -> tuple[Step, ...]:
        """Gives the steps that came after it."""
        self._history, since = self.history.split_at(step)
        self._game, self.races.reason, self.fresh_play = step.before, None, None
        self.presenter.hand_just_read = self._ending = None
        self._seat(self.party.seats)
        return since

    def take_back(self, step: Step, dispute: OpenDispute | None = None) -> None:
        """What has been heard since must not help anyone, so the undealt cards are shuffled."""
        self.rewind_to(step)
        disputes = self._progress.disputes
        if dispute:
            disputes += tuple(seat for seat in dispute.contenders if seat != dispute.verdict.seat)
        self._progress = replace(self._progress, disputes=disputes, open_dispute=dispute)
        self.apply(Reshuffle())

    def close_dispute(self) -> None:
        if self._progress.open_dispute:
            self._change(replace(self._progress, open_dispute=None))

    def give_call_word(self, phrase: str, word: str) -> None:
        party = replace(self.party, call_words=(*self.party.call_words, (phrase, word)))
        self._change(replace(self._progress, party=party))

    def change_player(self, seat: Seat, player: Player) -> None:
        """A young player's head start comes and goes with the mark."""
        was = self.party.seats[seat]
        if was.is_young != player.is_young or (player.is_young and was.level and not player.level):
            (player,) = at_the_start((player,)) if player.is_young else (player.with_head_start(0),)
        self._seat(self.party.with_player(seat, player).seats)
        self.keep()

    def change_rule(self, rule: str) -> None:
        """A rule about time counts at once. Any other waits for the next match."""
        pace = RuleSet.of(self._progress).with_rules([rule]).pace
        seats = after_rule_change(self.party.seats, self.party.pace, pace)
        self._progress = replace(self._progress, party=replace(self.party, seats=seats, pace=pace))
        self.promise(Wish(RULE_CHANGED, rule))
        self._stage.remember(self.talk.settings.with_rule(rule))

    def promise(self, wish: Wish) -> None:
        others = (other for other in self._progress.promises if other != wish)
        self._change(replace(self._progress, promises=(*others, wish)))

    def withdraw(self, wish: Wish) -> None:
        others = tuple(other for other in self._progress.promises if other != wish)
        self._change(replace(self._progress, promises=others))

    def keep(self) -> None:
        self._save()
        self.show(is_open=False)

    def show(self, is_open: bool) -> None:
        self.screens.show_game(self._game, self.progress, is_open, self.is_practice)

    def follow_the_screens(self) -> None:
        game = self._game
        self._seat(self.party.seats)
        if self._game is not game:
            self.keep()
        if game.rules.setup.by_eye and not self._game.rules.setup.by_eye:
            self.talk.announce(self._game.table()[:1])  # the dice, which were to open a race

    def enter_records(self) -> None:
        winners = self._game.outcome.winners if self._game.outcome else ()
        enter_game(self._stage, self._progress, winners, self._commentary.races)

    def _can_be_questioned(self) -> bool:
        """Only a page has the buttons, and typed play has no clock to go on by."""
        is_live = self._stage.is_watched and self.talk.is_spoken and not self.is_practice
        return bool(self._game.outcome) and is_live and not self.now.has_real_cards

    def _conclude(
        self, step: Step, events: Events, finish: Finish | None, is_heard: bool = False
    ) -> None:
        before, action = step.before, step.action
        remark = self._after_step(step, finish)
        self._save()  # before a word is said, so that a crash loses nothing
        is_free_mistake = isinstance(action, Act) and self._game.state == before.state
        self.show(is_open=is_free_mistake)
        if is_heard and isinstance(action, Act):
            self._report_heard(action)
        is_turn = isinstance(action, Act) and not (step.was_shout or before.expects().lapses)
        if not isinstance(action, Reshuffle):
            player = before.expects().turn if is_turn else None
            self.presenter.present(self._game, events, player, remark)
        if isinstance(action, Act) and self.talk.settings.detail > 0 and not self._game.outcome:
            counts = self._game.view(None, is_open=False).counts
            if counts and counts != before.rules.counts(before.state):
                self.talk.say_line(self.talk.narrator.tell(Score.of(counts)))

    def _progress_with(self, game: Game) -> Progress:
        return replace(self._progress, match=self._progress.match.with_game(game))

    def _save(self) -> None:
        self._stage.keep(self.progress)

    def _report_heard(self, act: Act) -> None:
        words = self.talk.vocabulary.words(act.move)
        self.talk.note(CallHeard(self.party.players[act.seat], words))

    def _seat(self, seats: tuple[Player, ...]) -> None:
        """The rules follow the party in who is young, and in how a spread is searched."""
        young = tuple(Seat(at) for at, p in enumerate(seats) if p.is_young and not p.level)
        rules, match = self._game.rules, self._progress.match
        by_eye = is_by_eye(self._stage, rules, seats) and not self.wants_ears
        if (setup := replace(rules.setup, young=young, by_eye=by_eye)) != rules.setup:
            self._game = replace(self._game, rules=type(rules)(setup))
        match = replace(match, setup=replace(match.setup, young=young, by_eye=by_eye))
        self._progress = replace(
            self._progress, party=replace(self.party, seats=seats), match=match
        )

    def _advance(self, action: Action) -> tuple[Step, Events]:
        log.debug("applying %s", action)
        step, self.taken_back = Step(self._game, action), None
        self._history = History((*self.history.steps, step))
        self._game, events = self._game.apply(action)
        return step, events

    def _after_step(self, step: Step, finish: Finish | None) -> Line:
        """All that a practice round lacks. It gives the remark to make."""
        party, won = self.party, self._commentary.follow(step, self._game, finish)
        remark = self._commentary.remark(self._game, won, party.winless)
        if won and self.talk.is_spoken:
            seats = adapted(party.seats, won.seat, self._game, self.now.is_catching_up)
            party = replace(party, seats=seats)
        if outcome := self._game.outcome:  # a tournament has further games
            self.enter_records()
            winless = tuple(p for p in party.winless if self.now.seat_of(p) not in outcome.winners)
            party = replace(party, winless=winless, call_words=())
        self._progress = replace(self._progress, party=party, remarks=self._commentary.kinds_made)
        return remark

    def _change(self, progress: Progress) -> None:
        self._progress = progress
        self.keep()
