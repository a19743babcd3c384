"""One turn: its prompts, and the keys, shouts and silences that come in answer."""

import logging
from dataclasses import replace

from voicegm.host.dialogue.machine import outcome, run
from voicegm.host.play.deeds import (
    YES,
    Breath,
    Meanings,
)
from voicegm.host.play.effects import ShoutInBreath, Steps
from voicegm.host.play.menu import Extras, Menu, is_on_a_phone
from voicegm.host.play.performing import perform
from voicegm.host.play.pointing import first_course
from voicegm.host.play.prompts import next_prompt
from voicegm.host.play.replies import replies_to
from voicegm.host.play.shouts import Shouts
from voicegm.host.play.sitting import Sitting
from voicegm.host.play.turn_states import (
    AwaitingPlay,
    Clarifying,
    ComputerThinking,
    Confirming,
    Course,
    OfferingCard,
    Prompt,
    TurnOver,
    TurnState,
)
from voicegm.host.play.turn_words import Reply, WordTaker
from voicegm.rules.calls import Act, Move, Silence
from voicegm.rules.computer import SKILLS
from voicegm.table.listening import Heard, Speech

log = logging.getLogger(__name__)

_SAME_UTTERANCE = 0.1  # seconds between two onsets


class TurnTaker:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._game = sitting.game
        self._make_menu()
        self._shouts = Shouts(sitting, self._menu)

    def run(self) -> None:
        sitting, expectation = self._sitting, self._expectation
        sitting.screens.show_layout(expectation.picture)
        if expectation.cue:
            self._talk.report(expectation.cue)
        owing = (o.act.seat for o in expectation.options if o.is_shout)
        for seat in (seat for seat in owing if seat != expectation.turn):
            if move := sitting.now.computer_move(seat):
                sitting.apply(Act(seat, move))
                return
        level = None if expectation.turn is None else sitting.party.seats[expectation.turn].level
        if level:
            run(self, ComputerThinking(patience=SKILLS[level].thinking))
        else:
            run(self, next_prompt(sitting, expectation, first_course(sitting)))

    def wait(self, state: TurnState) -> Heard:
        assert isinstance(state, Prompt)
        listening = self._menu_for(state).listening("after-cue", state.patience)
        if isinstance(state, ComputerThinking):
            if not (self._talk.is_spoken or listening.offered):
                return Heard()
            listening = replace(listening, until=state.patience)  # even with no time limits
        return self._talk.listen(state.cue, listening)

    def step(self, state: TurnState, heard: Heard) -> TurnState:
        assert isinstance(state, Prompt)
        is_computers = isinstance(state, ComputerThinking)
        if heard.is_spoiled and heard.is_silence and not is_computers:
            return state
        if is_on_a_phone(self._sitting) != self._menu.is_secret:  # a phone has come or gone
            self._make_menu()
            state = AwaitingPlay()
        reply = self._take(state, self._with_keys(state, heard))
        if not isinstance(reply, Clarifying):
            self._shouts.release()
        match reply:
            case Clarifying() if not is_computers:
                return reply
            case _ if self._sitting.game is not self._game or not self._menu.is_for(
                self._sitting.party
            ):
                return TurnOver()
            case _ if is_computers:
                self._play_for_computer()
                return TurnOver()
            case Course():
                return next_prompt(self._sitting, self._expectation, reply)
        return reply

    def _make_menu(self) -> None:
        self._menu = Menu(self._sitting)
        self._expectation = self._menu.expectation
        self._words = WordTaker(self._sitting, self._menu)
        self._menus: dict[Extras, Menu] = {}

    def _carry_out(self, steps: Steps[Reply]) -> Reply:
        reply, effects = outcome(steps)
        for effect in effects:
            if isinstance(effect, ShoutInBreath):
                self._shouts.release(effect.act.move, effect.act.seat, effect.is_sure)
            else:
                perform(self._sitting, effect)
        return reply

    def _play_for_computer(self) -> None:
        seat = self._expectation.turn
        assert seat is not None
        move = self._sitting.now.computer_move(seat)
        if move and self._expectation.lapses:
            self._talk.say("computer_calls", player=seat, words=move)
        self._sitting.apply(Act(seat, move) if move else Silence())

    def _with_keys(self, state: Prompt, heard: Heard) -> Heard:
        """A buzzer is its player's shout while they owe one, and otherwise a "yes"."""
        turn = self._expectation.turn
        for buzz in heard.buzzes:
            seat = self._sitting.now.seat_of(buzz.player)
            if seat != turn and (owed := self._menu.only_option(seat, None)):
                shout = replace(buzz, phrase=self._talk.vocabulary.shout(owed.act.move))
                heard = replace(heard, shouts=(*heard.shouts, shout))
            elif isinstance(state, OfferingCard | Confirming) and turn in (seat, None):
                yes = self._talk.vocabulary.keyword("yes")[0]
                heard = replace(heard, speech=Speech(yes, onset=buzz.onset))
        return heard

    def _menu_for(self, state: Prompt) -> Menu:
        extras = replies_to(self._sitting, self._expectation, state)
        if extras not in self._menus:
            self._menus[extras] = self._menu.plus(extras)
        return self._menus[extras]

    def _take(self, state: Prompt, heard: Heard) -> Reply:
        speech, menu = heard.speech, self._menu
        understood = self._menu_for(state).understand(speech.words) if speech else ()
        meanings = understood or ()
        log.debug("it means %s", meanings or "nothing")
        shouted = next((move for move in menu.shouts.values() if (move,) == meanings), None)
        is_play = not shouted and any(map(menu.is_legal, meanings))
        self._take_shouts(state, heard, meanings, is_play, is_shout=bool(shouted))
        if meanings or heard.buzzes:
            self._sitting.races.silent_races = 0

        reply: Reply = state.course
        is_persons = not isinstance(state, ComputerThinking)
        if speech and shouted:
            self._take_spoken_shout(shouted, speech, heard)
        elif speech and understood is None and not heard.shouts:
            reply = self._carry_out(self._words.let_pass(state))
        elif speech and (meanings or not heard.shouts):
            reply = self._carry_out(self._words.take(state, meanings, speech))
        elif heard.is_silence and is_persons:
            self._sitting.fresh_play = None
            if self._expectation.lapses:
                self._sitting.apply(Silence())
        was_only_a_shout = (shouted or heard.shouts) and not is_play and meanings != (YES,)
        if isinstance(reply, Course) and was_only_a_shout:  # the question, if any, still stands
            if isinstance(state, OfferingCard | Clarifying):
                return replace(state, cue=None, course=reply)
            return self._words.in_silence(AwaitingPlay(course=reply))
        return reply

    def _take_shouts(
        self,
        state: Prompt,
        heard: Heard,
        meanings: Meanings,
        is_play: bool,
        is_shout: bool,
    ) -> None:
        speech, shouts, turn = heard.speech, heard.shouts, self._expectation.turn
        is_sure = bool(speech and speech.sure)
        play_began = speech.onset if speech and is_play else None
        if isinstance(state, Clarifying):
            play_began = float("-inf")  # it began before the question did
        was_spoken = bool(speech and speech.player is None)
        if is_sure and is_play and was_spoken and not isinstance(meanings[0], Breath):
            # The recogniser heard all that this player said, and there was no shout in it.
            shouts = tuple(s for s in shouts if self._sitting.now.seat_of(s.player) != turn)
        elif speech and is_sure and meanings and not (is_play or is_shout):
            # A shout that starts with a sure command or question is that utterance, misjudged.
            shouts = tuple(s for s in shouts if abs(s.onset - speech.onset) > _SAME_UTTERANCE)
        self._shouts.hear(shouts, play_began, is_certain=is_shout and is_sure)

    def _take_spoken_shout(self, move: Move, speech: Speech, heard: Heard) -> None:
        if option := self._menu.option(move, self._sitting.now.speaker_of(speech)):
            self._sitting.apply(option.act)
        elif not heard.shouts:
            self._shouts.hear_from_nobody_known(move, speech.sure)
