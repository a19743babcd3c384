"""Words in a turn. Not understood, not legal and ambiguous differ, and none costs the turn."""

from dataclasses import replace
from typing import cast

from voicegm.host.dialogue.questions import MOST_MISSES
from voicegm.host.dialogue.talk import Command
from voicegm.host.play.commands import HELP
from voicegm.host.play.deeds import (
    NO,
    TAKE_BACK,
    WHICH_IS_BEST,
    YES,
    YOU_CHOOSE,
    Breath,
    Correction,
    Deed,
    Meanings,
    Query,
    card_of,
    move_of,
)
from voicegm.host.play.effects import (
    Announce,
    Apply,
    ConfirmWords,
    Correct,
    LetPlayStand,
    MakePlay,
    Obey,
    ShoutInBreath,
    Shrug,
    Steps,
    TakeBackPlay,
    Whisper,
    say,
)
from voicegm.host.play.menu import Menu
from voicegm.host.play.pointing import course_after
from voicegm.host.play.position import Position
from voicegm.host.play.prompts import TIME_TO_PLAY
from voicegm.host.play.replies import drawn_card, takes_back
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
from voicegm.rules.calls import Act, Move, Question, Silence
from voicegm.table.listening import Speech
from voicegm.table.progress import Wish

_UNDO, _REPEAT = Command("undo"), Command("repeat")
_LATE_YES = 0.5  # seconds into a card's reading, up to which a "yes" is for the card before
_MISSES_FOR_HELP = 3
_MOST_CHOICES_READ = 6

_Deeds = tuple[Deed, ...]
_AboutCards = tuple[Move | Breath | Query, ...]
Reply = Prompt | Course  # a course alone means that its next prompt is due


class WordTaker:
    """It says nothing and changes nothing: each step yields what is to be done."""

    def __init__(self, sitting: Sitting, menu: Menu) -> None:
        self._sitting = sitting
        self._line = sitting.talk.line
        self._menu = menu
        self._expectation = menu.expectation

    @property
    def _now(self) -> Position:
        return self._sitting.now

    def take(self, state: Prompt, meanings: Meanings, speech: Speech) -> Steps[Reply]:
        if isinstance(state, Confirming) and meanings == (YES,) and speech.sure:
            yield ConfirmWords()
        meanings = self._as_meant(state, meanings, speech)
        course = replace(state.course, misses=0)
        is_about_cards = meanings and all(isinstance(m, Move | Breath | Query) for m in meanings)
        if is_about_cards and self._menu.is_secret:
            if speech.sure:
                return (yield from self._take_in_secret(cast(_AboutCards, meanings), course))
        elif meanings and all(map(self._menu.is_legal, meanings)):
            return (yield from self._take_deed(state, cast(_Deeds, meanings), speech, course))
        is_an_answer = isinstance(state, Clarifying) and meanings in ((YES,), (NO,))
        if not (speech.sure or is_an_answer):
            yield Shrug()
            return (yield from self.let_pass(state))
        if not (meanings and speech.sure):
            return (yield from self._miss(state))
        if isinstance(meanings[0], Command | Question | Wish):
            return (yield from self._take_order(state, meanings[0], speech, course))
        return (yield from self._take_misfit(state, meanings, course))

    def let_pass(self, state: Prompt) -> Steps[Reply]:
        """Table talk gets no reply. It holds up neither a computer nor a time limit."""
        course = replace(state.course, remarks=state.course.remarks + 1)
        if isinstance(state, ComputerThinking):
            return course
        if self._expectation.lapses and course.remarks > MOST_MISSES:
            yield Apply(Silence())
        state = replace(state, cue=None, course=course)
        return replace(state, earlier_deeds=()) if isinstance(state, OfferingCard) else state

    def in_silence(self, state: Prompt) -> Prompt:
        """The same state, waiting a little longer with nothing more said."""
        patience = self._now.window if self._expectation.lapses else TIME_TO_PLAY
        if isinstance(state, OfferingCard):
            state = replace(state, earlier_deeds=())
        return replace(state, cue=None, patience=patience)

    def _take_order(
        self, state: Prompt, order: Command | Question | Wish, speech: Speech, course: Course
    ) -> Steps[Reply]:
        if order == TAKE_BACK:
            yield TakeBackPlay()
            return course
        if order == NO and not isinstance(state, OfferingCard):
            doubted = tuple(map(move_of, state.deeds)) if isinstance(state, Confirming) else ()
            course = replace(course, focus=doubted)
            return AwaitingPlay(self._line("then_again"), TIME_TO_PLAY, course=course)
        if order != _REPEAT:
            yield LetPlayStand()
        if order == NO:
            return course
        if order == WHICH_IS_BEST:
            return (yield from self._suggest(self._best(state), course))
        yield Obey(order, self._now.speaker_of(speech))
        return course_after(self._sitting, order, course)

    def _take_misfit(self, state: Prompt, meanings: Meanings, course: Course) -> Steps[Reply]:
        match meanings:
            case (Query(move), *_) if self._menu.is_legal(move):
                yield LetPlayStand()
                return self._offer(tuple(map(move_of, cast(_AboutCards, meanings))), course)
            case (Move() | Breath() | Query() as misfit,):
                yield Announce(self._now.game.objection(move_of(misfit)))
            case _:
                yield say("none_like_that")
        if isinstance(meanings[0], Move | Breath):
            course = replace(course, misses=state.course.misses + 1)
        if course.misses == _MISSES_FOR_HELP:  # it may be "help" that is being misheard
            yield Obey(HELP)
        # A card that was on offer still is.
        is_offering = isinstance(state, OfferingCard)
        return self.in_silence(
            replace(state, course=course) if is_offering else AwaitingPlay(course=course)
        )

    def _take_in_secret(self, meanings: _AboutCards, course: Course) -> Steps[Reply]:
        """Short of a move, the table gets one reply and one next state, whatever is in the hand."""
        game, turn = self._now.game, self._expectation.turn
        assert turn is not None
        legal = tuple(m for m in meanings if game.expects().accepts(Act(turn, move_of(m))))
        moves = tuple(map(move_of, legal))
        if legal and not isinstance(first := legal[0], Query):
            if len(legal) == 1 or self._is_one_winning_card(moves):
                yield from self._play(first, Act(turn, moves[0]), is_sure=True)
                return course
            yield Whisper(self._which(moves))
        elif legal:
            yield Whisper(self._line("you_may", cards=tuple(dict.fromkeys(map(card_of, moves)))))
        elif len(meanings) == 1 and (misfit := move_of(meanings[0])) in game.expects().misfits:
            yield Whisper(self._sitting.talk.narrator.tell(game.objection(misfit)))
        else:
            yield Whisper(self._line("none_like_that"))
        return self.in_silence(AwaitingPlay(course=course))

    def _as_meant(self, state: Prompt, meanings: Meanings, speech: Speech) -> Meanings:
        """What a yes, a no or "you choose" is about."""
        is_that = meanings == state.course.focus and self._is_pointing_at_that(speech)
        match state:
            case _ if meanings == (YOU_CHOOSE,):
                return (self._best(state),)
            case OfferingCard() if meanings == (YES,) or is_that:
                if state.earlier_deeds and speech.onset < _LATE_YES:
                    return state.earlier_deeds
                return meanings if is_that else state.deeds
            case Clarifying() if meanings == (YES,) and speech.sure:  # "which?" is asked again
                return state.deeds
            case AwaitingPlay() if meanings == (YES,):
                return drawn_card(self._expectation)
            case Clarifying() if meanings == (TAKE_BACK,):
                return (NO,)
            case _ if meanings == (TAKE_BACK,) and not self._sitting.fresh_play:
                return (_UNDO,)
        speaker = self._now.speaker_of(speech)
        if meanings == (NO,) and takes_back(self._sitting, state, speech, speaker):
            return (TAKE_BACK,)
        return meanings

    def _is_pointing_at_that(self, speech: Speech) -> bool:
        return bool(self._sitting.talk.wordings.named(THAT, None).read(speech.words or ""))

    def _best(self, state: Prompt) -> Deed:
        if isinstance(state, AskingWhich):
            return self._best_of(state.deeds)
        return self._now.best_moves[0]

    def _best_of(self, deeds: _Deeds) -> Deed:
        by_move = {move_of(deed): deed for deed in deeds}
        return next((by_move[m] for m in self._now.best_moves if m in by_move), deeds[0])

    def _suggest(self, deed: Deed, course: Course) -> Steps[Reply]:
        move = move_of(deed)
        cue = self._line("best_is", words=move)
        if self._menu.is_secret:
            yield Whisper(cue)
            return self.in_silence(AwaitingPlay(course=course))
        course = replace(course, read=((move,),), focus=(move,))
        return OfferingCard(cue, deeds=(deed,), course=course)

    def _offer(self, moves: tuple[Move, ...], course: Course) -> Reply:
        """The answer to "can I play it?"."""
        by_card = {card_of(m): tuple(o for o in moves if card_of(o) == card_of(m)) for m in moves}
        read = tuple(by_card.values())
        course = replace(course, read=read, focus=moves if len(read) == 1 else ())
        return OfferingCard(self._line("you_may", cards=tuple(by_card)), deeds=moves, course=course)

    def _take_deed(
        self, state: Prompt, deeds: _Deeds, speech: Speech, course: Course
    ) -> Steps[Reply]:
        if not speech.sure:
            deeds = tuple(replace(d, is_sure=False) if isinstance(d, Breath) else d for d in deeds)
        moves = tuple(map(move_of, deeds))
        if self._now.is_young_turn and self._expectation.offers and _is_one_card(moves):
            deeds = (self._best_of(deeds),)  # a child is not asked what a joker stands for
        elif len(deeds) > 1 and not self._is_one_winning_card(moves):
            return AskingWhich(self._which(moves), deeds=deeds, course=course)
        deed, move = deeds[0], move_of(deeds[0])
        if not (speech.sure or self._is_safe_guess(state, deed, speech)):
            return Confirming(self._line("did_you_say", words=move), deeds=(deed,), course=course)
        if isinstance(deed, Correction):
            yield Correct(move)
        elif option := self._menu.option(move, self._now.speaker_of(speech)):
            yield from self._play(deed, option.act, speech.sure)
        return course

    def _play(self, deed: Deed, act: Act, is_sure: bool) -> Steps[None]:
        yield MakePlay(act, is_sure)
        if isinstance(deed, Breath):
            yield ShoutInBreath(Act(act.seat, deed.shout), deed.is_sure)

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
        if self._now.game.apply(option.act)[0].outcome:
            return False
        if isinstance(state, Clarifying):
            return move in map(move_of, state.deeds)
        return is_named and isinstance(state, OfferingCard) and move in state.course.focus

    def _is_one_winning_card(self, moves: tuple[Move, ...]) -> bool:
        """Then how it is played makes no difference."""
        options = (self._menu.option(move, None) for move in moves)
        wins = (option and self._now.game.apply(option.act)[0].outcome for option in options)
        return _is_one_card(moves) and all(wins)

    def _which(self, moves: tuple[Move, ...]) -> Line:
        if len(moves) > _MOST_CHOICES_READ:
            return self._line("which_of_many")
        briefs = tuple(brief for move in moves for brief in self._now.vocabulary.briefs(move)[:1])
        return self._line("which_one", choices=briefs if len(set(briefs)) == len(moves) else moves)

    def _miss(self, state: Prompt) -> Steps[Reply]:
        misses = state.course.misses + 1
        state = replace(state, course=replace(state.course, misses=misses))
        if isinstance(state, ComputerThinking):
            yield Shrug()
            return state.course
        if misses > MOST_MISSES and self._now.is_spoken:  # more words would only annoy
            yield Shrug()
            if self._expectation.lapses:
                yield Apply(Silence())
            return self.in_silence(state) if state.patience else state
        if misses == _MISSES_FOR_HELP and isinstance(state, AwaitingPlay):
            yield Obey(HELP)
        else:
            yield say("not_understood")
        return state if isinstance(state, Clarifying) else self.in_silence(state)


def _is_one_card(moves: tuple[Move, ...]) -> bool:
    return len(set(map(card_of, moves))) == 1 and card_of(moves[0]) is not None
