"""One race, from its cue to its verdict, with the rulings for when the judge cannot tell."""

from dataclasses import dataclass

from voicegm.host.commands import obey
from voicegm.host.menu import Menu
from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.language.line import Line
from voicegm.listening import Heard, Opening, Speech
from voicegm.rules.calls import Action, Event, Move, Option, Question, Silence
from voicegm.rules.seats import Seat, Seats, all_seats
from voicegm.verdict import Call, Verdict

MOST_RUN_OFFS = 2
_SHORTEST_PAUSE = 0.5  # seconds before the tone: time to take the card in
_LONGEST_PAUSE = 1.4
_DEAD_HEAT = 0.03  # seconds between two later callers within which their order is not known


@dataclass(frozen=True)
class FalseStart(Event):
    players: Seats


@dataclass(frozen=True)
class RunOff(Event):
    players: Seats


@dataclass(frozen=True)
class LotDrawn(Event):
    player: Seat


class Race:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._menu = Menu(sitting)
        self._expectation = self._menu.expectation
        options = self._expectation.options
        self._runners = tuple(dict.fromkeys(o.act.seat for o in options if o.by_voice))
        self._early: Seats = ()  # false starters whom the table has not been told of yet
        self._run_offs = 0
        self._openings = 0
        self._cue: Line | None = None
        self._opening: Opening = "still-open"
        self._on_tone = False
        self._more_time = False
        self._is_over = False

    def run(self) -> None:
        if cue := self._expectation.cue:
            self._talk.report(cue)
        self._open()
        if not self._runners and self._cue:
            self._talk.say_line(self._cue)
        while not self._is_over:
            anyone_can_call = self._runners or not self._expectation.lapses
            heard = self._listen() if anyone_can_call else Heard()
            if heard.verdict:
                self._rule_on(heard.verdict)
            elif heard.speech:
                self._take_words(heard.speech)
            else:
                self._lapse()

    def _open(self, cue: Event | None = None) -> None:
        cue = cue or self._expectation.cue
        self._cue = self._talk.narrator.tell(cue) if cue else None
        self._on_tone = cue is not None
        self._opening = "tone" if self._on_tone else "first-word"
        self._openings += 1
        self._more_time = True

    def _listen(self) -> Heard:
        patience = None
        if self._expectation.lapses or self._run_offs:
            patience = self._sitting.table.pace.call_window if self._more_time else 0.0
        chance = self._sitting.luck(f"pause/{self._openings}").fraction()
        pause = _SHORTEST_PAUSE + chance * (_LONGEST_PAUSE - _SHORTEST_PAUSE)
        barred = tuple(s for s in all_seats(len(self._talk.players)) if s not in self._runners)
        listening = self._menu.listening(self._opening, patience, barred, pause)
        cue, self._cue, self._opening, self._more_time = self._cue, None, "still-open", False
        return self._talk.listen(cue, listening)

    def _take_words(self, speech: Speech) -> None:
        """A typed line, or words that were no shout: a question, a command, "roll"."""
        speaker = None if speech.player is None else self._sitting.seat_of(speech.player)
        match self._menu.understand(speech.words):
            case (Move() as move,):
                self._take_move(move, speaker)
            case (Command() | Question() as order, *_):
                obey(self._sitting, order, speaker)
                self._open(RunOff(self._runners) if self._run_offs else None)
            case ():
                self._talk.say("not_understood")
            case several:
                self._talk.say("which_one", choices=several)

    def _take_move(self, move: Move, speaker: Seat | None) -> None:
        option = self._menu.option(move, speaker)
        if option and (not option.by_voice or speaker in self._runners):
            self._settle(option.act)
        elif speaker is None:
            self._talk.say("who_said_that", player=Seat(0), words=move)
        elif self._expectation.lapses and speaker not in self._runners:
            self._talk.say("not_in_this_race", player=speaker)
        else:
            self._talk.say("not_now", words=move)

    def _rule_on(self, verdict: Verdict) -> None:
        if verdict.kind == "none" or verdict.onset is None or not self._runners:
            return
        if verdict.onset < 0:
            self._note_false_starts(verdict)
        elif verdict.kind == "too_close":
            contenders = self._runners_among(verdict.contenders) if verdict.contenders else None
            if contenders is None or len(contenders) > 1:
                self._run_off(contenders or self._runners, verdict.calls)
                return
        elif verdict.player and (first := self._runners_among((verdict.player,))):
            if verdict.phrase is None:
                self._ask_the_table(first[0])
            elif option := self._option(first[0], verdict.phrase):
                self._settle(option.act)
        self._take_later_calls([call for call in verdict.calls if call.player != verdict.player])

    def _note_false_starts(self, verdict: Verdict) -> None:
        if not self._on_tone:
            return  # there was no pause to jump: it was a late call for the race before
        early = {call.player for call in verdict.calls if call.onset < 0}
        if verdict.player:
            early.add(verdict.player)
        elif len(early) < 2:
            return  # one voice, but whose? Nobody sits out on a guess.
        self._early += self._runners_among(tuple(early))
        self._runners = tuple(seat for seat in self._runners if seat not in self._early)

    def _take_later_calls(self, calls: list[Call]) -> None:
        """After a call that settled nothing. These are heard less well, so none is fined."""
        in_time = [c for c in calls if c.onset >= 0 and self._runners_among((c.player,))]
        for index, call in enumerate(in_time):
            if self._is_over or self._opening != "still-open":
                return
            rivals = [c.player for c in in_time[index:] if c.onset - call.onset < _DEAD_HEAT]
            option = self._option(self._sitting.seat_of(call.player), call.phrase)
            if len(set(rivals)) > 1:
                self._run_off(self._runners_among(tuple(rivals)), tuple(in_time))
            elif option and not option.fined:
                self._settle(option.act)

    def _run_off(self, contenders: Seats, calls: tuple[Call, ...]) -> None:
        self._tell_false_starts()
        if self._run_offs == MOST_RUN_OFFS:
            self._draw_lots(contenders, calls)
            return
        self._run_offs += 1
        self._runners = contenders
        self._talk.report(RunOff(contenders))
        self._open(RunOff(contenders))

    def _draw_lots(self, contenders: Seats, calls: tuple[Call, ...]) -> None:
        winner = self._sitting.luck("lots").pick(contenders)
        self._talk.announce([LotDrawn(winner)])
        said = [call.phrase for call in calls if call.player == self._talk.players[winner]]
        options = self._options_of(winner)
        option = options[0] if len(options) == 1 else self._option(winner, next(iter(said), None))
        option = option or self._option_by_ear_of_table(winner)
        if option and option.fined:
            self._talk.say("no_fine_by_lot")
        elif option:
            self._settle(option.act)
        if not self._is_over:
            self._lapse()

    def _ask_the_table(self, caller: Seat) -> None:
        self._tell_false_starts()
        if option := self._option_by_ear_of_table(caller):
            self._settle(option.act)
        if not self._is_over:
            # The others had no chance while the table was asked, and the caller has had theirs.
            if option is None:
                self._runners = tuple(seat for seat in self._runners if seat != caller)
            self._open()

    def _option_by_ear_of_table(self, caller: Seat) -> Option | None:
        """Asking the caller would give them a second try, so the table hears the call again."""
        talk, vocabulary = self._talk, self._talk.vocabulary
        talk.say("listen_again", player=caller)
        talk.stage.play_back()
        options = self._options_of(caller)
        if len(options) == 1:
            cue = talk.line("was_that", words=options[0].act.move)
            found = options[0] if talk.confirm(cue, tries=2) else None
        else:
            answers = {None: vocabulary.keyword("nothing")}
            calls = {option: vocabulary.phrases(option.act.move) for option in options}
            found = talk.ask(talk.line("what_was_that"), calls | answers, tries=2)
        if found is None:
            talk.say("no_call")
        return found

    def _settle(self, action: Action) -> None:
        before = self._sitting.game
        after, _ = before.apply(action)
        self._is_over = after.state != before.state or after.outcome is not None
        if self._is_over:
            self._tell_false_starts()
        self._sitting.apply(action)
        self._more_time = True

    def _lapse(self) -> None:
        if self._expectation.lapses:
            self._settle(Silence())
        self._tell_false_starts()
        self._is_over = True

    def _tell_false_starts(self) -> None:
        if self._early:
            self._talk.announce([FalseStart(self._early)])
            self._early = ()

    def _runners_among(self, players: tuple[str, ...]) -> Seats:
        return tuple(seat for seat in self._runners if self._talk.players[seat] in players)

    def _options_of(self, seat: Seat) -> list[Option]:
        return [o for o in self._expectation.options if o.by_voice and o.act.seat == seat]

    def _option(self, seat: Seat, phrase: str | None) -> Option | None:
        move = self._menu.shouts.get(phrase or "")
        return None if move is None else self._menu.option(move, seat)
