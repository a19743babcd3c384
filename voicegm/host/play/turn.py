"""One turn. Not understood, not legal and ambiguous get three answers, and none costs the turn."""

import logging
from dataclasses import replace
from typing import cast

from voicegm.host.dialogue.machine import run
from voicegm.host.dialogue.questions import MOST_MISSES
from voicegm.host.dialogue.talk import Command
from voicegm.host.play.commands import obey, offer_help
from voicegm.host.play.deeds import (
    NO,
    TAKE_BACK,
    YES,
    Breath,
    Correction,
    Deed,
    Meanings,
    Query,
    card_of,
    move_of,
)
from voicegm.host.play.menu import Extras, Menu
from voicegm.host.play.pointing import course_after, first_course
from voicegm.host.play.prompts import TIME_TO_PLAY, next_prompt
from voicegm.host.play.replies import drawn_card, replies_to, takes_back
from voicegm.host.play.shouts import Shouts
from voicegm.host.play.sitting import Sitting
from voicegm.host.play.turn_states import (
    AskingWhich,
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
from voicegm.language.line import Line
from voicegm.language.wordings import THAT
from voicegm.rules.calls import Act, Move, Question, Silence
from voicegm.rules.computer import SKILLS
from voicegm.rules.seats import Seat
from voicegm.table.listening import Heard, Speech
from voicegm.table.progress import Wish

log = logging.getLogger(__name__)

_UNDO, _REPEAT = Command("undo"), Command("repeat")
_LATE_YES = 0.5  # seconds into a card's reading, up to which a "yes" is for the card before
_SAME_UTTERANCE = 0.1  # seconds between two onsets
_MISSES_FOR_HELP = 3
_MOST_CHOICES_READ = 6

_Queries = tuple[Query, ...]
Reply = Prompt | Course  # a course alone means that its next prompt is due


class TurnTaker:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._game = sitting.game
        self._menu = Menu(sitting)
        self._expectation = self._menu.expectation
        self._shouts = Shouts(sitting, self._menu)
        self._menus: dict[Extras, Menu] = {}
        self._is_release = sitting.talk.stage.replays_version_1

    def run(self) -> None:
        sitting, expectation = self._sitting, self._expectation
        sitting.show_layout(expectation.picture)
        if expectation.cue:
            self._talk.report(expectation.cue)
        owing = (o.act.seat for o in expectation.options if o.is_shout)
        for seat in (seat for seat in owing if seat != expectation.turn):
            if move := sitting.computer_move(seat):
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
            if not (self._talk.stage.is_spoken or listening.offered):
                return Heard()
            listening = replace(listening, until=state.patience)  # even with no time limits
        return self._talk.listen(state.cue, listening)

    def step(self, state: TurnState, heard: Heard) -> TurnState:
        assert isinstance(state, Prompt)
        is_computers = isinstance(state, ComputerThinking)
        if heard.is_spoiled and heard.is_silence and not is_computers:
            return state
        reply = self._take(state, self._with_keys(state, heard))
        if not isinstance(reply, Clarifying):
            self._shouts.release()
        match reply:
            case Clarifying() if not is_computers:
                return reply
            case _ if self._sitting.game is not self._game or self._menu.is_outdated:
                return TurnOver()
            case _ if is_computers:
                self._play_for_computer()
                return TurnOver()
            case Course():
                return next_prompt(self._sitting, self._expectation, reply)
        return reply

    def _play_for_computer(self) -> None:
        seat = self._expectation.turn
        assert seat is not None
        move = self._sitting.computer_move(seat)
        if move and self._expectation.lapses:
            self._talk.say("computer_calls", player=seat, words=move)
        self._sitting.apply(Act(seat, move) if move else Silence())

    def _with_keys(self, state: Prompt, heard: Heard) -> Heard:
        """A buzzer is its player's shout while they owe one, and otherwise a "yes"."""
        turn = self._expectation.turn
        for buzz in heard.buzzes:
            seat = self._sitting.seat_of(buzz.player)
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
            self._sitting.break_silence()

        reply: Reply = state.course
        is_persons = not isinstance(state, ComputerThinking)
        if speech and shouted:
            self._take_spoken_shout(shouted, speech, heard)
        elif speech and (meanings or not heard.shouts):
            is_talk = understood is None
            reply = self._let_pass(state) if is_talk else self._take_speech(state, meanings, speech)
        elif heard.is_silence and is_persons:
            self._sitting.let_play_stand()
            if self._expectation.lapses:
                self._sitting.apply(Silence())
        was_only_a_shout = (shouted or heard.shouts) and not is_play and meanings != (YES,)
        if isinstance(reply, Course) and was_only_a_shout:  # the question, if any, still stands
            if isinstance(state, OfferingCard | Clarifying):
                return replace(state, cue=None, course=reply)
            return self._in_silence(AwaitingPlay(course=reply))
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
            shouts = tuple(s for s in shouts if self._sitting.seat_of(s.player) != turn)
        elif speech and is_sure and meanings and not (is_play or is_shout or self._is_release):
            # A shout that starts with a sure command or question is that utterance, misjudged.
            shouts = tuple(s for s in shouts if abs(s.onset - speech.onset) > _SAME_UTTERANCE)
        self._shouts.hear(shouts, play_began, is_certain=is_shout and is_sure)

    def _take_spoken_shout(self, move: Move, speech: Speech, heard: Heard) -> None:
        if option := self._menu.option(move, self._speaker(speech)):
            self._sitting.apply(option.act)
        elif not heard.shouts:
            self._shouts.hear_from_nobody_known(move, speech.sure)

    def _take_speech(self, state: Prompt, meanings: Meanings, speech: Speech) -> Reply:
        sitting, speaker = self._sitting, self._speaker(speech)
        meanings = self._as_meant(state, meanings, speech)
        course = replace(state.course, misses=0)
        if meanings and all(map(self._menu.is_legal, meanings)):
            return self._take_deed(state, cast(tuple[Deed, ...], meanings), speech, course)
        if meanings and not speech.sure and not self._talk.is_literal:
            is_asked = isinstance(state, Clarifying) and meanings in ((YES,), (NO,))
            return self._miss(state) if is_asked else self._let_pass(state)
        if not meanings or not speech.sure:
            return self._miss(state)
        match meanings:
            case (Command("take_back"),):
                sitting.take_back_fresh_play()
                return course
            case (Command("no"),) if isinstance(state, OfferingCard):
                sitting.let_play_stand()
                return course
            case (Command("no"),):
                course = replace(course, focus=self._doubted(state))
                return AwaitingPlay(self._talk.line("then_again"), TIME_TO_PLAY, course=course)
            case (Command() | Question() | Wish() as order, *_):
                if order != _REPEAT:
                    sitting.let_play_stand()
                obey(sitting, order, speaker)
                return course_after(sitting, order, course)
            case (Query(move), *_) if self._menu.is_legal(move):
                return self._offer(tuple(query.move for query in cast(_Queries, meanings)), course)
            case (Move() | Breath() | Query() as misfit,):
                self._talk.announce([self._sitting.game.objection(move_of(misfit))])
            case _:
                self._talk.say_line(self._sitting.discreetly(self._talk.line("none_like_that")))
        if isinstance(meanings[0], Move | Breath):
            course = replace(course, misses=state.course.misses + 1)
        if course.misses == _MISSES_FOR_HELP:  # it may be "help" that is being misheard
            offer_help(self._sitting)
        return self._in_silence(AwaitingPlay(course=course))

    def _as_meant(self, state: Prompt, meanings: Meanings, speech: Speech) -> Meanings:
        """What a yes or a no is about."""
        is_that = meanings == state.course.focus and self._is_pointing_at_that(speech)
        match state:
            case OfferingCard() if meanings == (YES,) or is_that:
                if state.earlier_deeds and speech.onset < _LATE_YES:
                    return state.earlier_deeds
                return meanings if is_that else state.deeds
            case Confirming() if meanings == (YES,) and speech.sure:
                return state.deeds
            case AwaitingPlay() if meanings == (YES,):
                return drawn_card(self._sitting, self._expectation)
            case Clarifying() if meanings == (TAKE_BACK,):
                return (NO,)
            case _ if meanings == (TAKE_BACK,) and not self._sitting.fresh_play:
                return (_UNDO,)
        is_no = meanings == (NO,)
        if is_no and takes_back(self._sitting, state, speech, self._speaker(speech)):
            return (TAKE_BACK,)
        return meanings

    def _is_pointing_at_that(self, speech: Speech) -> bool:
        return bool(self._talk.wordings.named(THAT, None).read(speech.words or ""))

    def _doubted(self, state: Prompt) -> tuple[Move, ...]:
        return tuple(map(move_of, state.deeds)) if isinstance(state, Confirming) else ()

    def _offer(self, moves: tuple[Move, ...], course: Course) -> Reply:
        """The answer to "can I play it?"."""
        by_card = {card_of(m): tuple(o for o in moves if card_of(o) == card_of(m)) for m in moves}
        read = tuple(by_card.values())
        course = replace(course, read=read, focus=moves if len(read) == 1 else ())
        self._sitting.let_play_stand()
        cue = self._sitting.discreetly(self._talk.line("you_may", cards=tuple(by_card)))
        return OfferingCard(cue, deeds=moves, course=course)

    def _take_deed(
        self, state: Prompt, deeds: tuple[Deed, ...], speech: Speech, course: Course
    ) -> Reply:
        if not speech.sure:
            deeds = tuple(replace(d, is_sure=False) if isinstance(d, Breath) else d for d in deeds)
        if len(deeds) > 1 and not self._is_one_winning_card(deeds):
            cue = self._sitting.discreetly(self._which(deeds))
            return AskingWhich(cue, deeds=deeds, course=course)
        deed, move = deeds[0], move_of(deeds[0])
        if not (speech.sure or self._is_safe_guess(state, deed, speech)):
            cue = self._sitting.discreetly(self._talk.line("did_you_say", words=move))
            return Confirming(cue, deeds=(deed,), course=course)
        if isinstance(deed, Correction):
            self._sitting.correct(move)
        elif option := self._menu.option(move, self._speaker(speech)):
            self._sitting.play(option.act, speech.sure)
            if isinstance(deed, Breath):
                self._shouts.release(deed.shout, option.act.seat, deed.is_sure)
        return course

    def _is_safe_guess(self, state: Prompt, deed: Deed, speech: Speech) -> bool:
        """A play in doubt is made at once if it was to be expected, and "no" can take it back."""
        move, expectation = move_of(deed), self._expectation
        option = self._menu.option(move, None)
        if (
            self._talk.is_literal
            or expectation.lapses
            or isinstance(deed, Correction)
            or not option
        ):
            return False
        # One word alone is too easily heard in table talk.
        is_named = bool(card_of(move)) and " " in (speech.words or "")
        if [o.act.move for o in expectation.options if not o.is_shout] == [move]:
            return is_named
        if self._game.apply(option.act)[0].outcome:
            return False
        if isinstance(state, Clarifying):
            return move in map(move_of, state.deeds)
        return is_named and isinstance(state, OfferingCard) and move in state.course.focus

    def _is_one_winning_card(self, deeds: tuple[Deed, ...]) -> bool:
        """Then how it is played makes no difference. A version 1 recording has the question."""
        moves = tuple(map(move_of, deeds))
        if self._is_release or len(set(map(card_of, moves))) > 1:
            return False
        options = (self._menu.option(move, None) for move in moves)
        return all(option and self._game.apply(option.act)[0].outcome for option in options)

    def _which(self, deeds: tuple[Deed, ...]) -> Line:
        moves = tuple(map(move_of, deeds))
        if len(moves) > _MOST_CHOICES_READ:
            return self._talk.line("which_of_many")
        briefs = tuple(brief for move in moves for brief in self._talk.vocabulary.briefs(move)[:1])
        return self._talk.line(
            "which_one", choices=briefs if len(set(briefs)) == len(moves) else moves
        )

    def _miss(self, state: Prompt) -> Reply:
        misses = state.course.misses + 1
        state = replace(state, course=replace(state.course, misses=misses))
        if isinstance(state, ComputerThinking):
            return state.course
        if misses > MOST_MISSES and self._talk.stage.is_spoken:  # the table is chatting
            if self._expectation.lapses:
                self._sitting.apply(Silence())
            return self._in_silence(state) if state.patience else state
        if misses == _MISSES_FOR_HELP and isinstance(state, AwaitingPlay):
            offer_help(self._sitting)
        else:
            self._talk.say("not_understood")
        return state if isinstance(state, Clarifying) else self._in_silence(state)

    def _let_pass(self, state: Prompt) -> Reply:
        """Table talk gets no reply. It holds up neither a computer nor a time limit."""
        course = replace(state.course, remarks=state.course.remarks + 1)
        if isinstance(state, ComputerThinking):
            return course
        if self._expectation.lapses and course.remarks > MOST_MISSES:
            self._sitting.apply(Silence())
        state = replace(state, cue=None, course=course)
        return replace(state, earlier_deeds=()) if isinstance(state, OfferingCard) else state

    def _in_silence(self, state: Prompt) -> Prompt:
        """The same state, waiting a little longer with nothing more said."""
        pace = self._sitting.party.pace
        patience = pace.answer_window if self._expectation.lapses else TIME_TO_PLAY
        if isinstance(state, OfferingCard):
            state = replace(state, earlier_deeds=())
        return replace(state, cue=None, patience=patience)

    def _speaker(self, speech: Speech) -> Seat | None:
        return None if speech.player is None else self._sitting.seat_of(speech.player)
