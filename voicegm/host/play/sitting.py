"""One game at the table. All that changes while it is played is changed here, and nowhere else."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace

from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import RULE_CHANGED
from voicegm.host.play.commentary import Commentary
from voicegm.host.play.entries import Finish
from voicegm.host.play.history import RECENT, FreshPlay, History, Step
from voicegm.host.play.presenter import Presenter
from voicegm.host.play.record_keeping import with_game
from voicegm.host.play.rulings import Corrected, Undone
from voicegm.host.stage import Stage
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.rules.calls import Act, Action, Expectation, Move, Picture, Reshuffle
from voicegm.rules.cards import Card
from voicegm.rules.catalogue import has_real_cards
from voicegm.rules.chance import Chance
from voicegm.rules.common import Name, Score
from voicegm.rules.computer import choose_move
from voicegm.rules.engine import Events, Game
from voicegm.rules.seats import Seat
from voicegm.table.catching_up import after_a_win, after_rule_change
from voicegm.table.house_rules import RuleSet
from voicegm.table.listening import Speech
from voicegm.table.party import Party, Player
from voicegm.table.progress import OpenDispute, Progress, Wish
from voicegm.table.sights import GameShown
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
            is_secret=self.has_secret_hand,
        )
        self._progress = progress  # but for the game, which is kept apart
        self._game = game
        self._history: History | None = None
        self._reason: tuple[Line, int] | None = None  # of a verdict, and the actions before it
        self._silent_races = 0
        self._shown: Picture = ()
        self.mix_ups: tuple[str, ...] = ()  # the nickname in each shout that was in doubt or undone
        self.fresh_play: FreshPlay | None = None
        self.taken_back: Move | None = None  # by a "no", with nothing played since
        self.presenter = Presenter(self.talk, self.is_computer, self.has_real_cards)
        self._commentary = Commentary(self.talk, progress.remarks)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def party(self) -> Party:
        return self._progress.party

    @property
    def progress(self) -> Progress:
        progress = replace(self._progress, match=self._progress.match.with_game(self._game))
        afresh = replace(progress, disputes=(), open_dispute=None, remarks=())
        return afresh if self._game.outcome else progress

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

    @property
    def is_catching_up(self) -> bool:
        """Typed calls have no onsets, and real cards are mostly won by hand."""
        return self.party.pace.catch_up and self.talk.stage.is_spoken and not self.has_real_cards

    def seat_of(self, player: str) -> Seat:
        return Seat(self.party.players.index(player))

    def speaker_of(self, speech: Speech) -> Seat | None:
        return None if speech.player is None else self.seat_of(speech.player)

    def is_computer(self, seat: Seat | None) -> bool:
        return seat is not None and self.party.seats[seat].level is not None

    def has_secret_hand(self, seat: Seat) -> bool:
        """On a phone. Against a phone, a computer keeps its cards to itself too."""
        phones = self.talk.stage.phones().intersection(self.party.players)
        return self.party.players[seat] in phones or bool(phones and self.is_computer(seat))

    def discreetly(self, line: Line) -> Line:
        """For a line that names what the player whose turn it is could play."""
        expectation = self._game.expects()
        return self.talk.discreetly(expectation.turn if expectation.offers else None, line)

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
        words = dict(player.own_calls + self.party.call_words)
        if not (words and player.speaks and self.talk.stage.is_spoken):
            return None
        return words.get(self.talk.vocabulary.shout(act.move))

    def correctable(self) -> list[Move]:
        """What may have been played in place of the move last heard in a turn."""
        step = self._mendable()
        options = step.before.expects().accepted if step else ()
        return list(dict.fromkeys(option.act.move for option in options if not option.is_shout))

    def apply(
        self, action: Action, reason: Line | None = None, finish: Finish | None = None
    ) -> None:
        before = self._game
        step, events = self._advance(action)
        if reason or step.was_shout:
            self._reason = (reason, len(before.actions)) if reason else None
        if self._game.state != before.state and not isinstance(action, Reshuffle):
            self._progress = replace(self._progress, open_dispute=None)
        remark = self._after_step(step, finish)
        self.keep()  # before a word is said, so that a crash loses nothing
        if isinstance(action, Act):
            self.report_heard(action)
        is_turn = isinstance(action, Act) and not (step.was_shout or before.expects().lapses)
        if not isinstance(action, Reshuffle):
            player = before.expects().turn if is_turn else None
            self.presenter.present(self._game, events, player, remark)
        counts = self._game.rules.counts(self._game.state)
        is_news = isinstance(action, Act) and counts != before.rules.counts(before.state)
        if counts and is_news and self.talk.stage.settings.detail > 0 and not self._game.outcome:
            self.talk.say_line(self.talk.narrator.tell(Score.of(counts)))

    def play(self, act: Act, is_sure: bool) -> None:
        """A person's move in their turn. A guess against the clock gets no second try."""
        before = self._game
        self.apply(act)
        step = self.history.steps[-1]
        if not before.expects().lapses and step.before is before:
            self.fresh_play = FreshPlay(step, act, is_sure)

    def let_play_stand(self) -> None:
        self.fresh_play = None

    def take_back_fresh_play(self) -> None:
        play = self.fresh_play
        assert play
        self._go_back_to(play.step)
        self.taken_back = play.act.move
        self.keep()
        line = self.talk.line("taken_back", words=play.act.move)
        self.talk.announce([Undone()], self.talk.narrator.sounds(Undone.key()).then(line))

    def give_benefit_of_doubt(self, act: Act) -> None:
        """A call that may have been made counts, so that it costs no fine, but is not announced."""
        self._advance(act)
        self.keep()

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
        mistake = self._mendable()
        assert mistake, "only what is correctable is corrected"
        assert isinstance(mistake.action, Act)
        since = self._go_back_to(mistake)
        self.talk.announce([Corrected()])
        self.play(replace(mistake.action, move=move), is_sure=True)
        for shout in (step for step in since if step.was_shout):  # "Last!" counts if still owed
            if any(option.act == shout.action for option in self._game.expects().options):
                self.apply(shout.action)

    def note_mix_up(self, move: Move) -> None:
        if isinstance(move, Name) and move in self._game.rules.shouts():
            self.mix_ups += (self.party.players[move.player],)

    def give_call_word(self, phrase: str, word: str) -> None:
        party = replace(self.party, call_words=(*self.party.call_words, (phrase, word)))
        self._change(replace(self._progress, party=party))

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
        seats = after_rule_change(self.party.seats, self.party.pace, pace)
        self._progress = replace(self._progress, party=replace(self.party, seats=seats, pace=pace))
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
        self.show()

    def show(self) -> None:
        game, match = self._game, self.progress.match
        expectation = game.expects()
        may_shout = expectation.is_race or any(o.is_shout for o in expectation.accepted)
        shown = GameShown(
            game.rules.name,
            self.party.seats,
            game.view,
            game.rules.shouts() if may_shout else (),
            expectation.is_race,
            game.outcome.winners if game.outcome else None,
            match.points if match.is_tournament else None,
        )
        self.talk.stage.show(shown)

    def enter_records(self) -> None:
        progress, races = self._progress, self._commentary.races
        winners = self._game.outcome.winners if self._game.outcome else ()
        self.talk.stage.change_records(lambda records: with_game(records, progress, winners, races))

    def report_heard(self, act: Act) -> None:
        words = self.talk.vocabulary.words(act.move)
        self.talk.stage.report(CallHeard(self.party.players[act.seat], words))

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
        if won and self.is_catching_up:
            party = replace(party, seats=after_a_win(party.seats, won.seat))
        if outcome := self._game.outcome:  # a tournament has further games
            self.enter_records()
            winless = tuple(p for p in party.winless if self.seat_of(p) not in outcome.winners)
            party = replace(party, winless=winless, call_words=())
        self._progress = replace(self._progress, party=party, remarks=self._commentary.kinds_made)
        return remark

    def _spot(self, place: Card, card: Card) -> DrawnCard:
        label = self.talk.line("drawn_card", place=place, is_joker=card.is_joker).text
        return DrawnCard(place, card.is_joker, label)

    def _change(self, progress: Progress) -> None:
        self._progress = progress
        self.keep()

    def _rewind_to(self, step: Step) -> tuple[Step, ...]:
        """Gives the steps that came after it."""
        self._history, since = self.history.split_at(step)
        self._game, self._reason, self.fresh_play = step.before, None, None
        self.presenter.hand_just_read = None
        return since

    def _go_back_to(self, step: Step) -> tuple[Step, ...]:
        """If a card has been drawn since, and so may be known, the undealt cards are shuffled."""
        now = self._game
        since = self._rewind_to(step)
        if not self.has_real_cards and History((step, *since)).has_a_draw(now):
            self._advance(Reshuffle())
        return since

    def _mendable(self) -> Step | None:
        """With real cards the last move in a turn, however long ago, as nothing is hidden."""
        if not self.has_real_cards:
            return self.fresh_play.step if self.fresh_play else None
        step = self.history.latest_call(lambda step, _: not step.was_shout)
        return None if step is None or step.before.expects().is_race else step
