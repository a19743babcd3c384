"""One race, from its cue to its verdict."""

import logging
from dataclasses import replace

from voicegm.host.dialogue.machine import run
from voicegm.host.dialogue.talk import Command
from voicegm.host.dialogue.timing import unpredictable_pause
from voicegm.host.play import dispute, doubts
from voicegm.host.play.commands import NEXT, obey
from voicegm.host.play.entering import enter_calls, is_stranger_beaten, people_in, safe_at
from voicegm.host.play.entries import Entries, Finish, RaceEntry
from voicegm.host.play.menu import Menu
from voicegm.host.play.race_states import (
    AskingTheBuzzer,
    AskingTheTable,
    AskingWhat,
    AskingWho,
    Heat,
    RaceOver,
    RaceState,
    ReadingCard,
    Running,
    RunningOff,
    StillOpen,
    Stranger,
)
from voicegm.host.play.rulings import FalseStart, LotDrawn, RunOff
from voicegm.host.play.sitting import Sitting
from voicegm.language.line import Line
from voicegm.rules.calls import Act, Move, Option, Question, Silence
from voicegm.rules.computer import reaction_time
from voicegm.rules.seats import Seat, Seats
from voicegm.table.listening import Heard, Speech
from voicegm.table.progress import OpenDispute, Wish
from voicegm.table.sights import RaceTimed

log = logging.getLogger(__name__)

MOST_RUN_OFFS = 2
_MOST_VOIDS = 2  # then the race stands, or a faulty device or a noise could hold it up for ever

RaceInput = Heard | Seat | Option | None


class Race:
    """`on_tone`: calls count from a tone, and not from the card's first word."""

    def __init__(self, sitting: Sitting, on_tone: bool) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._on_tone = on_tone
        self._menu = Menu(sitting)
        self._expectation = self._menu.expectation

    def run(self) -> None:
        options = self._expectation.options
        heat = Heat(tuple(dict.fromkeys(o.act.seat for o in options if o.is_shout)))
        if self._expectation.lapses:
            self._sitting.count_silent_race()
        if disputed := self._sitting.progress.open_dispute:
            run(self, self._run_off(heat, disputed.contenders))
            return
        if self._expectation.cue:
            self._talk.report(self._expectation.cue)
        run(self, self._open(heat))

    def wait(self, state: RaceState) -> RaceInput:
        match state:
            case AskingWho(_, stranger):
                return doubts.ask_who(self._sitting, stranger)
            case AskingTheTable(_, entry):
                return doubts.ask_the_table(self._sitting, self._menu, entry.seat)
            case AskingTheBuzzer(_, entry):
                return doubts.ask_the_buzzer(self._sitting, self._menu, entry.seat)
        assert isinstance(state, Running)
        return self._listen(state)

    def step(self, state: RaceState, given: RaceInput) -> RaceState:
        match state, given:
            case Running(heat), Heard(is_spoiled=True) if heat.voids < _MOST_VOIDS:
                self._talk.say("void_race")
                return self._open(replace(heat, voids=heat.voids + 1))
            case Running(heat), Heard() as heard:
                heat = enter_calls(self._sitting, self._menu, heat, heard)
                if heard.speech and not heard.verdict:
                    return self._take_words(heat, heard.speech)
                return self._decide(heat, is_closed=heard.is_silence)
            case AskingWho(heat, stranger), Seat() as seat:
                return self._take_owner(heat, stranger, seat)
            case AskingWho(heat), None:
                self._let_go()
                is_hopeless = heat.voids >= _MOST_VOIDS
                heat = replace(heat, voids=heat.voids + 1)
                return self._lapse(heat) if is_hopeless else self._open(heat)
            case AskingWhat(heat, is_by_lot=True), Option() as option:
                return self._award_lot(heat, option)
            case AskingWhat(heat, _, reason), Option() as option:
                # The others could not call meanwhile, so a race that goes on is opened again.
                reopened = self._open(heat)
                return RaceOver() if self._settle(heat, option.act, reason) else reopened
            case AskingWhat(heat, entry, _, is_by_lot), None:
                self._let_go()
                others = tuple(seat for seat in heat.runners if seat != entry.seat)
                return self._lapse(heat) if is_by_lot else self._open(replace(heat, runners=others))
        raise AssertionError((state, given))

    def _open(self, heat: Heat) -> RaceState:
        sitting = self._sitting
        if self._menu.is_outdated:
            return RaceOver()  # the same race is then run with a new menu
        on_tone = heat.run_offs > 0 or (self._on_tone and self._expectation.cue is not None)
        openings = heat.openings + 1
        entries = Entries(tuple(player.head_start for player in sitting.party.seats))
        for seat in heat.runners:
            if (level := sitting.party.seats[seat].level) and (move := sitting.computer_move(seat)):
                onset = reaction_time(level, on_tone, sitting.luck(f"reaction/{seat}/{openings}"))
                entries = entries.plus(RaceEntry(seat, onset, move, "computer"))
        heat = Heat(heat.runners, heat.run_offs, openings, heat.voids, heat.early, on_tone, entries)
        return RunningOff(heat) if heat.run_offs else ReadingCard(heat)

    def _listen(self, state: Running) -> Heard:
        sitting, heat, lapses = self._sitting, state.heat, self._expectation.lapses
        cue = RunOff(heat.runners) if heat.run_offs else self._expectation.cue
        line = None
        if cue and not isinstance(state, StillOpen):
            line = self._talk.narrator.tell(cue).then(sitting.hint())
        if lapses and not people_in(sitting, heat):
            self._talk.say_line(line or Line())
            return Heard()
        patience = sitting.party.pace.call_window if lapses or heat.run_offs else None
        if isinstance(state, StillOpen):
            patience = patience if patience is None or state.has_new_window else 0.0
            listening = self._menu.listening("still-open", patience, heat.runners)
        else:
            listening = self._menu.listening(
                "tone" if heat.on_tone else "first-word", patience, heat.runners
            )
        pause = unpredictable_pause(sitting.luck(f"pause/{heat.openings}").fraction())
        until = safe_at(sitting, heat)
        return self._talk.listen(line, replace(listening, pause=pause, until=until))

    def _take_words(self, heat: Heat, speech: Speech) -> RaceState:
        """A typed line, or words that were no shout: a question, a command, "roll"."""
        sitting = self._sitting
        meanings = self._menu.understand(speech.words)
        if meanings is None or not speech.sure:
            return self._decide(heat, is_closed=False)
        sitting.break_silence()
        speaker = sitting.speaker_of(speech)
        match meanings:
            case (Move() as move,):
                return self._take_move(heat, move, speaker)
            case (order,) if order == NEXT:
                return self._decide(heat, is_closed=True)
            case (Command() | Question() | Wish() as order, *_):
                game = sitting.game
                obey(sitting, order, speaker)
                return self._open(heat) if sitting.game is game else RaceOver()
            case ():
                self._talk.say("not_understood")
            case several:
                self._talk.say("which_one", choices=several)
        return self._decide(heat, is_closed=False)

    def _take_move(self, heat: Heat, move: Move, speaker: Seat | None) -> RaceState:
        option = self._menu.option(move, speaker)
        if option and (not option.is_shout or speaker in heat.runners):
            reason = self._talk.line("why_alone", player=speaker) if option.is_shout else None
            return self._award(heat, option.act, reason)
        if speaker is None:
            self._talk.say("who_said_that", player=Seat(0), words=move)
        elif self._expectation.lapses and speaker not in people_in(self._sitting, heat):
            self._talk.say("not_in_this_race", player=speaker)
        else:
            self._talk.say("not_now", words=move)
        return self._decide(heat, is_closed=False)

    def _decide(self, heat: Heat, is_closed: bool, has_new_window: bool = False) -> RaceState:
        """`is_closed`: no more calls are coming."""
        moment = safe_at(self._sitting, heat)
        if moment is None and is_closed:
            return self._lapse(heat)
        if moment is None or (moment > heat.heard_until + 1e-9 and not is_closed):
            return StillOpen(heat, has_new_window)  # a head start or a computer may still win
        if heat.stranger and not is_stranger_beaten(heat):
            return AskingWho(self._tell_false_starts(heat), heat.stranger)
        first, *rivals = leaders = heat.entries.leaders()
        log.debug("in the lead: %s, of %s", leaders, heat.entries)
        self._talk.stage.show(RaceTimed(heat.entries.starters(self._talk.players), bool(rivals)))
        if rivals:
            return self._run_off(heat, tuple(sorted(entry.seat for entry in leaders)))
        option = self._menu.only_option(first.seat, first.move)
        reason = doubts.explanation(self._sitting, heat.entries, first)
        finish = heat.entries.finish(first)
        heat = replace(heat, entries=heat.entries.without(first))
        if first.origin != "overlap" and not first.move and not (first.origin == "key" and option):
            return self._ask_what(self._tell_false_starts(heat), first, reason)
        if option is None or (first.origin == "overlap" and option.fined):
            log.debug("passed over, as nobody is fined on a guess: %s", first)
            return self._decide(heat, is_closed, has_new_window)
        if first.origin == "computer":
            self._talk.say("computer_calls", player=first.seat, words=option.act.move)
        return self._award(heat, option.act, reason, finish)

    def _take_owner(self, heat: Heat, stranger: Stranger, seat: Seat) -> RaceState:
        self._sitting.break_silence()
        move = self._menu.shouts.get(stranger.phrase or "")
        if seat not in heat.runners or (move and not self._menu.option(move, seat)):
            self._talk.say("not_in_this_race", player=seat)
            return self._open(heat)
        entries = heat.entries.plus(RaceEntry(seat, stranger.onset, move, "verdict"))
        heat = replace(heat, entries=entries, stranger=None)
        state = self._decide(heat, is_closed=True)
        return self._open(state.heat) if isinstance(state, StillOpen) else state

    def _ask_what(
        self, heat: Heat, entry: RaceEntry, reason: Line, by_lot: bool = False
    ) -> RaceState:
        asking = AskingTheBuzzer if entry.origin == "key" else AskingTheTable
        return asking(heat, entry, reason, by_lot)

    def _run_off(self, heat: Heat, contenders: Seats) -> RaceState:
        heat = self._tell_false_starts(heat)
        if heat.run_offs < MOST_RUN_OFFS:
            self._talk.report(RunOff(contenders))
            return self._open(replace(heat, runners=contenders, run_offs=heat.run_offs + 1))
        winner = self._sitting.luck("lots").pick(heat.entries.leaders())
        self._talk.announce([LotDrawn(winner.seat)])
        if option := self._menu.only_option(winner.seat, winner.move):
            return self._award_lot(heat, option)
        return self._ask_what(heat, winner, self._talk.line("why_by_lot"), by_lot=True)

    def _award_lot(self, heat: Heat, option: Option) -> RaceState:
        reason = self._talk.line("why_by_lot")
        if option.fined:
            self._talk.say("no_fine_by_lot")
        elif self._settle(heat, option.act, reason):
            return RaceOver()
        return self._lapse(heat, reason)

    def _award(
        self, heat: Heat, act: Act, reason: Line | None, finish: Finish | None = None
    ) -> RaceState:
        if self._settle(heat, act, reason, finish):
            return RaceOver()
        return self._decide(heat, is_closed=False, has_new_window=True)

    def _settle(
        self, heat: Heat, act: Act, reason: Line | None, finish: Finish | None = None
    ) -> bool:
        """Whether it ends the race. A mistake that costs nothing does not."""
        is_over = self._ends_race(act)
        if is_over:
            self._tell_false_starts(heat)
        self._sitting.apply(act, reason, finish)
        return is_over

    def _ends_race(self, act: Act) -> bool:
        game = self._sitting.game
        after, _ = game.apply(act)
        return after.state != game.state or after.outcome is not None

    def _lapse(self, heat: Heat, reason: Line | None = None) -> RaceState:
        sitting = self._sitting
        self._tell_false_starts(heat)
        if isinstance(state := dispute.state_of(sitting), OpenDispute):
            dispute.step(sitting, state, dispute.Unanswered())
        elif self._expectation.lapses:
            sitting.apply(Silence(), reason)
        return RaceOver()

    def _let_go(self) -> None:
        self._talk.say("no_call")
        self._sitting.forget_reason()

    def _tell_false_starts(self, heat: Heat) -> Heat:
        if heat.early:
            self._talk.announce([FalseStart(heat.early)])
        return replace(heat, early=())
