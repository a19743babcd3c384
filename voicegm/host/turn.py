"""One turn. Not understood, not legal and ambiguous get three answers, and none costs the turn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from voicegm.host.commands import obey, offer_help
from voicegm.host.menu import Breath, Correction, Deed, Meaning, Menu, move_of
from voicegm.host.prompts import TIME_TO_PLAY, Prompt, prompts_for
from voicegm.host.records import picture_record
from voicegm.host.shouts import Shouts
from voicegm.host.sitting import Sitting
from voicegm.host.talk import MOST_MISSES, Command
from voicegm.language.line import Line
from voicegm.rules.calls import Act, Move, Question, Silence
from voicegm.rules.seats import Seat
from voicegm.rules.skill import SKILLS
from voicegm.table.listening import Heard, Speech

YES, NO = Command("yes"), Command("no")
_LATE_YES = 0.5  # seconds into a card's reading, up to which a "yes" is for the card before
_MISSES_BEFORE_HELP = 2
_MOST_CHOICES_READ = 6


class Turn:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._menu = Menu(sitting)
        self._expectation = self._menu.expectation
        self._shouts = Shouts(sitting, self._menu)
        self._prompts = prompts_for(sitting, self._expectation)
        self._misses = 0

    def run(self) -> None:
        if self._expectation.picture and self._sitting.is_news(self._expectation.picture):
            self._talk.stage.report(picture_record(self._expectation.picture, self._talk.narrator))
        if self._expectation.cue:
            self._talk.report(self._expectation.cue)
        if self._computers_act():
            return
        before, prompt = self._sitting.game, next(self._prompts)
        while self._sitting.game is before or prompt.asks in ("confirm", "which"):
            menu = self._menu.plus(self._answers_to(prompt))
            heard = self._talk.listen(prompt.cue, menu.listening("after-cue", prompt.patience))
            if not (heard.is_spoiled and heard.is_silence):
                prompt = self._take(self._with_keys(heard, prompt), menu, prompt) or next(
                    self._prompts
                )

    def _computers_act(self) -> bool:
        """Whether a computer has called what it owed, or it was a computer's turn."""
        sitting, turn = self._sitting, self._expectation.turn
        owing = [o.act.seat for o in self._expectation.options if o.by_voice and o.act.seat != turn]
        for seat in owing:
            if move := sitting.computer_move(seat):
                sitting.apply(Act(seat, move))
                return True
        if turn is None or (level := sitting.table.seats[turn].level) is None:
            return False
        before, listening = sitting.game, self._menu.listening("after-cue", SKILLS[level].thinking)
        if self._talk.stage.by_voice or listening.offered:
            # It thinks for a moment even with no time limits, or it would never play.
            heard = self._talk.listen(None, replace(listening, until=listening.patience))
            self._take(self._with_keys(heard, Prompt()), self._menu, Prompt(), may_lapse=False)
        if sitting.game is before:
            move = sitting.computer_move(turn)
            if move and self._expectation.lapses:
                self._talk.say("computer_calls", player=turn, words=move)
            sitting.apply(Act(turn, move) if move else Silence())
        return True

    def _with_keys(self, heard: Heard, prompt: Prompt) -> Heard:
        """A buzzer is its player's shout while they owe one, and otherwise a "yes"."""
        for buzz in heard.buzzes:
            seat = self._sitting.seat_of(buzz.player)
            if seat != self._expectation.turn and (owed := self._menu.only_option(seat, None)):
                shout = replace(buzz, phrase=self._talk.vocabulary.shout(owed.act.move))
                heard = replace(heard, shouts=(*heard.shouts, shout))
            elif prompt.asks in ("offer", "confirm") and self._expectation.turn in (seat, None):
                yes = self._talk.vocabulary.keyword("yes")[0]
                heard = replace(heard, speech=Speech(yes, onset=buzz.onset))
        return heard

    def _answers_to(self, prompt: Prompt) -> Iterator[tuple[Meaning, Iterable[str]]]:
        vocabulary = self._talk.vocabulary
        if prompt.asks == "which":
            for choice in prompt.choices:
                move = move_of(choice)
                yield choice, (*vocabulary.briefs(move), *vocabulary.phrases(move))
        if prompt.asks != "nothing":
            yield NO, vocabulary.keyword("no")
        if prompt.asks in ("offer", "confirm"):
            yield YES, vocabulary.keyword("yes")
        # "No, red sad" mends what was just asked about, or else the move before.
        if prompt.asks == "confirm" and not isinstance(prompt.choices[0], Correction):
            for move in dict.fromkeys(option.act.move for option in self._expectation.options):
                yield move, vocabulary.keyword("correction", call=vocabulary.plain(move))
        else:
            for move in self._sitting.correctable():
                phrases = vocabulary.keyword("correction", call=vocabulary.plain(move))
                yield Correction(move), phrases

    def _take(
        self, heard: Heard, menu: Menu, prompt: Prompt, may_lapse: bool = True
    ) -> Prompt | None:
        """Acts on what was heard, and gives the prompt that must follow, if one must."""
        speech = heard.speech
        meanings = menu.understand(speech.words) if speech else ()
        shouted = next((move for move in menu.shouts.values() if (move,) == meanings), None)
        is_play = not shouted and any(map(menu.is_legal, meanings))
        play_began = speech.onset if speech and is_play else None
        if prompt.asks in ("confirm", "which"):
            play_began = float("-inf")  # it began before the question did
        is_certain = bool(shouted and speech and speech.sure)
        shouts = heard.shouts
        if speech and speech.sure and is_play and not isinstance(meanings[0], Breath):
            # The recogniser heard this voice out, and there was no shout in what it said.
            shouts = tuple(
                s for s in shouts if self._sitting.seat_of(s.player) != self._expectation.turn
            )
        self._shouts.hear(shouts, play_began, is_certain)

        follow_up = None
        if meanings or heard.buzzes:
            self._sitting.silent_races = 0
        if speech and shouted:
            self._take_shout(shouted, speech, heard)
        elif speech and (meanings or not heard.shouts):
            follow_up = self._take_speech(meanings, speech, prompt)
        elif heard.is_silence and self._expectation.lapses and may_lapse:
            self._sitting.apply(Silence())
        if (shouted or heard.shouts) and not follow_up and not is_play and meanings != (YES,):
            follow_up = replace(prompt, cue=None) if prompt.asks != "nothing" else self._wait()
        if follow_up is None or follow_up.asks not in ("confirm", "which"):
            self._shouts.release()
        return follow_up

    def _take_shout(self, move: Move, speech: Speech, heard: Heard) -> None:
        if option := self._menu.option(move, self._speaker(speech)):
            self._sitting.apply(option.act)
        elif not heard.shouts:
            self._shouts.hear_from_nobody_known(move)

    def _take_speech(
        self, meanings: tuple[Meaning, ...], speech: Speech, prompt: Prompt
    ) -> Prompt | None:
        if meanings == (YES,) and (speech.sure or prompt.asks == "offer"):
            is_late = prompt.earlier_choices and speech.onset < _LATE_YES
            meanings = prompt.earlier_choices if is_late else prompt.choices
        if meanings and all(map(self._menu.is_legal, meanings)):
            return self._take_deed(cast(tuple[Deed, ...], meanings), speech)
        if not meanings or not speech.sure:
            return self._miss(prompt)
        self._misses = self._misses + 1 if isinstance(meanings[0], Move | Breath) else 0
        match meanings:
            case (Command("no"),) if prompt.asks == "offer":
                return None
            case (Command("no"),):
                return Prompt(self._talk.line("then_again"), TIME_TO_PLAY)
            case (Command() | Question() as order, *_):
                obey(self._sitting, order, self._speaker(speech))
                self._prompts = prompts_for(self._sitting, self._expectation)
                return None
            case (Move() | Breath() as misfit,):
                self._talk.announce([self._sitting.game.objection(move_of(misfit))])
            case _:
                self._talk.say("none_like_that")
        if self._misses == _MISSES_BEFORE_HELP + 1:  # it may be "help" that it keeps mishearing
            offer_help(self._sitting)
        return self._wait()

    def _take_deed(self, deeds: tuple[Deed, ...], speech: Speech) -> Prompt | None:
        self._misses = 0
        if len(deeds) > 1:
            return Prompt(self._which(deeds), asks="which", choices=deeds)
        deed, move = deeds[0], move_of(deeds[0])
        if not speech.sure:
            return Prompt(self._talk.line("did_you_say", words=move), asks="confirm", choices=deeds)
        if isinstance(deed, Correction):
            self._sitting.correct(move)
        elif option := self._menu.option(move, self._speaker(speech)):
            self._sitting.apply(option.act)
            self._shouts.release(deed.shout if isinstance(deed, Breath) else None, option.act.seat)
        return None

    def _which(self, deeds: tuple[Deed, ...]) -> Line:
        moves = tuple(map(move_of, deeds))
        if len(moves) > _MOST_CHOICES_READ:
            return self._talk.line("which_of_many")
        briefs = tuple(brief for move in moves for brief in self._talk.vocabulary.briefs(move)[:1])
        return self._talk.line(
            "which_one", choices=briefs if len(set(briefs)) == len(moves) else moves
        )

    def _miss(self, prompt: Prompt) -> Prompt | None:
        self._misses += 1
        if self._sitting.is_computer(self._expectation.turn):
            return None
        if self._misses > MOST_MISSES and self._talk.stage.by_voice:
            if self._expectation.lapses:
                self._sitting.apply(Silence())
            return self._wait(prompt) if prompt.patience else prompt
        if self._misses == _MISSES_BEFORE_HELP + 1 and prompt.asks == "nothing":
            offer_help(self._sitting)
        else:
            self._talk.say("not_understood")
        return prompt if prompt.asks in ("confirm", "which") else self._wait(prompt)

    def _wait(self, prompt: Prompt | None = None) -> Prompt:
        patience = (
            self._sitting.table.pace.answer_window if self._expectation.lapses else TIME_TO_PLAY
        )
        return replace(prompt or Prompt(), cue=None, patience=patience, earlier_choices=())

    def _speaker(self, speech: Speech) -> Seat | None:
        return None if speech.player is None else self._sitting.seat_of(speech.player)
