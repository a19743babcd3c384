"""Words in a turn. Not understood, not legal and ambiguous differ, and none costs the turn."""

from dataclasses import replace
from typing import cast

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
from voicegm.host.play.menu import Menu
from voicegm.host.play.pointing import course_after
from voicegm.host.play.prompts import TIME_TO_PLAY
from voicegm.host.play.replies import drawn_card, takes_back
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
)
from voicegm.language.line import Line
from voicegm.language.wordings import THAT
from voicegm.rules.calls import Move, Question, Silence
from voicegm.table.listening import Speech
from voicegm.table.progress import Wish

_UNDO, _REPEAT = Command("undo"), Command("repeat")
_LATE_YES = 0.5  # seconds into a card's reading, up to which a "yes" is for the card before
_MISSES_FOR_HELP = 3
_MOST_CHOICES_READ = 6

_Queries = tuple[Query, ...]
Reply = Prompt | Course  # a course alone means that its next prompt is due


class WordTaker:
    def __init__(self, sitting: Sitting, menu: Menu, shouts: Shouts) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._game = sitting.game
        self._menu = menu
        self._expectation = menu.expectation
        self._shouts = shouts

    def take(self, state: Prompt, meanings: Meanings, speech: Speech) -> Reply:
        sitting, speaker = self._sitting, self._sitting.speaker_of(speech)
        meanings = self._as_meant(state, meanings, speech)
        course = replace(state.course, misses=0)
        if meanings and all(map(self._menu.is_legal, meanings)):
            return self._take_deed(state, cast(tuple[Deed, ...], meanings), speech, course)
        if meanings and not speech.sure:
            is_asked = isinstance(state, Clarifying) and meanings in ((YES,), (NO,))
            return self._miss(state) if is_asked else self.let_pass(state)
        if not meanings:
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
        return self.in_silence(AwaitingPlay(course=course))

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
            case AskingWhich() if meanings == (YES,) and speech.sure:  # so it is asked again
                return state.deeds
            case AwaitingPlay() if meanings == (YES,):
                return drawn_card(self._sitting, self._expectation)
            case Clarifying() if meanings == (TAKE_BACK,):
                return (NO,)
            case _ if meanings == (TAKE_BACK,) and not self._sitting.fresh_play:
                return (_UNDO,)
        is_no = meanings == (NO,)
        if is_no and takes_back(self._sitting, state, speech, self._sitting.speaker_of(speech)):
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
        elif option := self._menu.option(move, self._sitting.speaker_of(speech)):
            self._sitting.play(option.act, speech.sure)
            if isinstance(deed, Breath):
                self._shouts.release(deed.shout, option.act.seat, deed.is_sure)
        return course

    def _is_safe_guess(self, state: Prompt, deed: Deed, speech: Speech) -> bool:
        """A play in doubt is made at once if it was to be expected, and "no" can take it back."""
        move, expectation = move_of(deed), self._expectation
        option = self._menu.option(move, None)
        if not option or expectation.lapses or isinstance(deed, Correction):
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
        """Then how it is played makes no difference."""
        moves = tuple(map(move_of, deeds))
        if len(set(map(card_of, moves))) > 1:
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
            return self.in_silence(state) if state.patience else state
        if misses == _MISSES_FOR_HELP and isinstance(state, AwaitingPlay):
            offer_help(self._sitting)
        else:
            self._talk.say("not_understood")
        return state if isinstance(state, Clarifying) else self.in_silence(state)

    def let_pass(self, state: Prompt) -> Reply:
        """Table talk gets no reply. It holds up neither a computer nor a time limit."""
        course = replace(state.course, remarks=state.course.remarks + 1)
        if isinstance(state, ComputerThinking):
            return course
        if self._expectation.lapses and course.remarks > MOST_MISSES:
            self._sitting.apply(Silence())
        state = replace(state, cue=None, course=course)
        return replace(state, earlier_deeds=()) if isinstance(state, OfferingCard) else state

    def in_silence(self, state: Prompt) -> Prompt:
        """The same state, waiting a little longer with nothing more said."""
        pace = self._sitting.party.pace
        patience = pace.answer_window if self._expectation.lapses else TIME_TO_PLAY
        if isinstance(state, OfferingCard):
            state = replace(state, earlier_deeds=())
        return replace(state, cue=None, patience=patience)
