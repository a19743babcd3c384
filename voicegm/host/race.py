"""One race, from its cue to its verdict."""

from dataclasses import dataclass, replace

from voicegm.host import doubts
from voicegm.host.commands import NEXT, obey
from voicegm.host.entries import Entries, Entry, Source
from voicegm.host.menu import Menu
from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.language.line import Line
from voicegm.rules.calls import Act, Action, Event, Move, Question, Silence
from voicegm.rules.seats import Seat, Seats
from voicegm.rules.skill import reaction_time
from voicegm.table.listening import Heard, Opening, Speech
from voicegm.table.verdict import Call, Verdict

MOST_RUN_OFFS = 2
_MOST_VOIDS = 2  # after these the race stands: a device that always drops sound must not end play
_SHORTEST_PAUSE = 0.5  # seconds before the tone: time to take the card in
_LONGEST_PAUSE = 1.4


@dataclass(frozen=True)
class FalseStart(Event):
    players: Seats


@dataclass(frozen=True)
class RunOff(Event):
    players: Seats


def unpredictable_pause(fraction: float) -> float:
    return _SHORTEST_PAUSE + fraction * (_LONGEST_PAUSE - _SHORTEST_PAUSE)


class Race:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._menu = Menu(sitting)
        self._expectation = self._menu.expectation
        self._state = sitting.game.state
        options = self._expectation.options
        self._runners = tuple(dict.fromkeys(o.act.seat for o in options if o.by_voice))
        self._early: Seats = ()  # false starters whom the table has not been told of yet
        self._if_nobody_calls: Action = Silence()
        self._run_offs = self._openings = self._voids = 0
        self._is_over = False

    def run(self) -> None:
        sitting = self._sitting
        sitting.silent_races += self._expectation.lapses
        if sitting.disputed:
            (contenders, self._if_nobody_calls), sitting.disputed = sitting.disputed, None
            self._run_off(contenders)
        else:
            if self._expectation.cue:
                self._talk.report(self._expectation.cue)
            self._open()
        while not self._is_over:
            heard = self._listen()
            if heard.is_spoiled and self._voids < _MOST_VOIDS:
                self._voids += 1
                self._talk.say("void_race")
                self._open()
                continue
            for buzz in heard.buzzes:
                self._enter(buzz, "key")
            if heard.verdict:
                self._rule_on(heard.verdict)
            elif heard.speech:
                self._take_words(heard.speech)
            self._decide(heard)

    def _open(self) -> None:
        """Afresh: with its cue, and nobody's call standing."""
        cue = RunOff(self._runners) if self._run_offs else self._expectation.cue
        self._cue = self._talk.narrator.tell(cue).then(self._sitting.hint()) if cue else None
        self._on_tone = cue is not None and (self._sitting.on_tone or self._run_offs > 0)
        self._opening: Opening = "tone" if self._on_tone else "first-word"
        self._openings += 1
        self._more_time = True
        self._heard_until = 0.0
        self._entries = Entries(self._sitting.table.seats)
        for seat in self._runners:
            if (level := self._sitting.table.seats[seat].level) and (
                move := self._sitting.computer_move(seat)
            ):
                luck = self._sitting.luck(f"reaction/{seat}/{self._openings}")
                self._entries.add(
                    Entry(seat, reaction_time(level, self._on_tone, luck), move, "computer")
                )

    def _listen(self) -> Heard:
        cue, opening, more_time = self._cue, self._opening, self._more_time
        self._cue, self._opening, self._more_time = None, "still-open", False
        if self._expectation.lapses and not self._people():
            self._talk.say_line(cue or Line())
            return Heard()
        window = self._sitting.table.pace.call_window
        has_window = window is not None and (self._expectation.lapses or self._run_offs)
        patience = (window if more_time else 0.0) if has_window else None
        pause = unpredictable_pause(self._sitting.luck(f"pause/{self._openings}").fraction())
        listening = self._menu.listening(opening, patience, self._runners)
        until = self._entries.safe_at(self._people())
        return self._talk.listen(cue, replace(listening, pause=pause, until=until))

    def _take_words(self, speech: Speech) -> None:
        """A typed line, or words that were no shout: a question, a command, "roll"."""
        self._sitting.silent_races = 0
        speaker = None if speech.player is None else self._sitting.seat_of(speech.player)
        match self._menu.understand(speech.words):
            case (Move() as move,):
                self._take_move(move, speaker)
            case (order,) if order == NEXT:
                self._decide(Heard())
            case (Command() | Question() as order, *_):
                game = self._sitting.game
                obey(self._sitting, order, speaker)
                self._is_over = self._sitting.game is not game  # by an undo or a dispute
                self._open()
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
        elif self._expectation.lapses and speaker not in self._people():
            self._talk.say("not_in_this_race", player=speaker)
        else:
            self._talk.say("not_now", words=move)

    def _rule_on(self, verdict: Verdict) -> None:
        if verdict.kind == "none" or verdict.onset is None:
            return
        later = [call for call in verdict.calls if call.player != verdict.player]
        if verdict.player:
            self._enter(Call(verdict.player, verdict.phrase, verdict.onset), "first")
        elif verdict.onset >= 0:
            named = verdict.contenders or self._sitting.table.speakers
            contenders = tuple(seat for seat in self._people() if self._talk.players[seat] in named)
            head_starts = {self._sitting.table.seats[seat].head_start for seat in contenders}
            if len(contenders) > 1 and (len(head_starts) == 1 or len(later) < len(contenders)):
                said = {call.player: call.phrase for call in later}
                later = [call for call in later if call.player not in named]
                for player in (self._talk.players[seat] for seat in contenders):
                    phrase = said.get(player, verdict.phrase)
                    self._enter(Call(player, phrase, verdict.onset), "under")
        if verdict.player or len(verdict.calls) > 1:  # else it is one voice, but whose?
            for call in later:
                self._enter(call, "under")

    def _enter(self, call: Call, source: Source) -> None:
        seat = self._sitting.seat_of(call.player)
        self._sitting.silent_races = 0
        self._heard_until = max(self._heard_until, call.onset)
        if seat not in self._runners:
            return
        if call.onset >= 0:
            move = self._menu.shouts.get(call.phrase or "")
            if move is None or self._menu.option(move, seat):
                self._entries.add(Entry(seat, call.onset, move, source))
        elif self._on_tone:  # with no pause to jump, it was a late call for the race before
            self._early += (seat,)
            self._runners = tuple(runner for runner in self._runners if runner != seat)

    def _decide(self, heard: Heard) -> None:
        while not self._is_over and self._opening == "still-open":
            safe_at = self._entries.safe_at(self._people())
            if safe_at is None:
                if heard.is_silence:
                    self._lapse()
                return
            if safe_at > self._heard_until + 1e-9 and not heard.is_silence:
                return  # a head start, or a computer's reaction, has not run out
            first, *rivals = leaders = self._entries.leaders()
            if rivals:
                self._run_off(tuple(sorted(entry.seat for entry in leaders)))
            else:
                self._take_entry(first)
                heard = replace(heard, verdict=Verdict("none")) if self._more_time else heard

    def _take_entry(self, entry: Entry) -> None:
        option = self._menu.only_option(entry.seat, entry.move)
        why = doubts.explanation(self._sitting, self._entries, entry)
        self._entries.drop(entry)
        if entry.source == "under":  # nobody is fined on a guess
            option = option if option and not option.fined else None
        elif entry.move is None and not (entry.source == "key" and option):
            self._tell_false_starts()
            ask = doubts.ask_the_buzzer if entry.source == "key" else doubts.ask_the_table
            if (option := ask(self._sitting, self._menu, entry.seat)) is None:
                self._runners = tuple(seat for seat in self._runners if seat != entry.seat)
            self._open()  # the others had no chance meanwhile, should the race go on
        if option:
            self._sitting.why = why
            if entry.source == "computer":
                self._talk.say("computer_calls", player=entry.seat, words=option.act.move)
            self._settle(option.act)

    def _run_off(self, contenders: Seats) -> None:
        self._tell_false_starts()
        if self._run_offs < MOST_RUN_OFFS:
            self._run_offs += 1
            self._runners = contenders
            self._talk.report(RunOff(contenders))
            self._open()
            return
        if act := doubts.draw_lots(self._sitting, self._menu, self._entries.leaders()):
            self._settle(act)
        if not self._is_over:
            self._lapse()

    def _settle(self, action: Action) -> None:
        after, _ = self._sitting.game.apply(action)
        self._is_over = after.state != self._state or after.outcome is not None
        if self._is_over:
            self._tell_false_starts()
        self._sitting.apply(action)
        self._more_time = True

    def _lapse(self) -> None:
        if isinstance(self._if_nobody_calls, Act) or self._expectation.lapses:
            self._settle(self._if_nobody_calls)
        self._tell_false_starts()
        self._is_over = True

    def _tell_false_starts(self) -> None:
        if self._early:
            self._talk.announce([FalseStart(self._early)])
            self._early = ()

    def _people(self) -> Seats:
        return tuple(seat for seat in self._runners if not self._sitting.is_computer(seat))
