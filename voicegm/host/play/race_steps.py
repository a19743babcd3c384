"""How a race goes: from its state and an input to the next state, and what is to be done."""

import logging
from dataclasses import dataclass, replace

from voicegm.host.dialogue.talk import Command
from voicegm.host.play.commands import NEXT
from voicegm.host.play.effects import (
    Announce,
    Apply,
    BreakSilence,
    LetGo,
    Obey,
    Report,
    RestoreVerdict,
    Say,
    Show,
    Shrug,
    Steps,
    say,
)
from voicegm.host.play.entering import enter_calls, is_stranger_beaten, people_in, safe_at
from voicegm.host.play.entries import Entries, Finish, RaceEntry
from voicegm.host.play.menu import Menu
from voicegm.host.play.position import Position
from voicegm.host.play.race_states import (
    AskingTheBuzzer,
    AskingTheTable,
    AskingWhat,
    AskingWho,
    Heat,
    Obeying,
    RaceOver,
    RaceState,
    ReadingCard,
    Running,
    RunningOff,
    StillOpen,
    Stranger,
)
from voicegm.host.play.rulings import FalseStart, LotDrawn, RunOff
from voicegm.rules.calls import Act, Move, Option, Question, Silence
from voicegm.rules.computer import reaction_time, search_time
from voicegm.rules.seats import Seat, Seats
from voicegm.table.listening import Heard, Speech
from voicegm.table.progress import OpenDispute, Wish
from voicegm.table.sights import RaceTimed

log = logging.getLogger(__name__)

MOST_RUN_OFFS = 2
_MOST_VOIDS = 2  # then the race stands, or a faulty device or a noise could hold it up for ever

RaceInput = Heard | Seat | Option | None


@dataclass(frozen=True)
class Referee:
    """It says nothing and changes nothing. `on_tone`: calls count from a tone, not the card."""

    now: Position
    menu: Menu
    on_tone: bool
    dispute: OpenDispute | None

    def begin(self) -> Steps[RaceState]:
        expectation = self.menu.expectation
        heat = Heat(tuple(dict.fromkeys(o.act.seat for o in expectation.options if o.is_shout)))
        if self.dispute:
            return (yield from self._run_off(heat, self.dispute.contenders))
        if expectation.cue:
            yield Report(expectation.cue)
        return self._open(heat)

    def step(self, state: RaceState, given: RaceInput) -> Steps[RaceState]:
        match state, given:
            case Running(heat), Heard(is_spoiled=True) if heat.voids < _MOST_VOIDS:
                yield say("void_race")
                return self._open(replace(heat, voids=heat.voids + 1))
            case Running(heat), Heard() as heard:
                return (yield from self._take(heat, heard))
            case Obeying(heat, _, game), None:
                return self._open(heat) if self.now.game is game else RaceOver()
            case AskingWho(heat, stranger), Seat() as seat:
                return (yield from self._take_owner(heat, stranger, seat))
            case AskingWho(heat), None:
                yield LetGo()
                if heat.voids >= _MOST_VOIDS:
                    return (yield from self._lapse(heat))
                return self._open(replace(heat, voids=heat.voids + 1))
            case AskingWhat(heat, is_by_lot=True), Option() as option:
                return (yield from self._award_lot(heat, option))
            case AskingWhat(heat, _, reason), Option() as option:
                # The others could not call meanwhile, so a race that goes on is opened again.
                is_over = yield from self._settle(heat, option.act, reason)
                return RaceOver() if is_over else self._open(heat)
            case AskingWhat(heat, entry, _, is_by_lot), None:
                yield LetGo()
                if is_by_lot:
                    return (yield from self._lapse(heat))
                others = tuple(seat for seat in heat.runners if seat != entry.seat)
                return self._open(replace(heat, runners=others))
        raise AssertionError((state, given))

    def _open(self, heat: Heat) -> RaceState:
        now = self.now
        if not self.menu.is_for(now.party):
            return RaceOver()  # the same race is then run with a new menu
        on_tone = heat.run_offs > 0 or (self.on_tone and self.menu.expectation.cue is not None)
        is_search = now.game.rules.setup.by_eye and not heat.run_offs
        openings, entries = heat.openings + 1, Entries(now.head_starts)
        for seat in heat.runners:
            if (level := now.party.seats[seat].level) and (move := now.computer_move(seat)):
                onset = reaction_time(level, on_tone, now.luck(f"reaction/{seat}/{openings}"))
                onset += search_time(level, now.luck(f"search/{seat}/{openings}")) * is_search
                entries = entries.plus(RaceEntry(seat, onset, move, "computer"))
        heat = Heat(heat.runners, heat.run_offs, openings, heat.voids, heat.early, on_tone, entries)
        return RunningOff(heat) if heat.run_offs else ReadingCard(heat)

    def _take(self, heat: Heat, heard: Heard) -> Steps[RaceState]:
        verdict = heard.verdict
        if heard.buzzes or (verdict and (verdict.player or verdict.calls)):
            yield BreakSilence()
        heat = enter_calls(self.now, self.menu, heat, heard)
        if heard.speech and (not verdict or verdict.kind == "none"):
            return (yield from self._take_words(heat, heard.speech))
        return (yield from self._decide(heat, is_closed=heard.is_silence))

    def _take_words(self, heat: Heat, speech: Speech) -> Steps[RaceState]:
        """A typed line, or words that were no shout: a question, a command, "roll"."""
        meanings, speaker = self.menu.understand(speech.words), self.now.speaker_of(speech)
        if meanings is not None and speech.sure:
            yield BreakSilence()
        match meanings:
            case None:
                pass
            case _ if not speech.sure:
                yield Shrug()
            case (Move() as move,):
                return (yield from self._take_move(heat, move, speaker))
            case (order,) if order == NEXT:
                return (yield from self._decide(heat, is_closed=True))
            case (Command() | Question() | Wish() as order, *_):
                return Obeying(heat, Obey(order, speaker), self.now.game)
            case ():
                yield say("not_understood")
            case several:
                yield say("which_one", choices=tuple(m for m in several if isinstance(m, Move)))
        return (yield from self._decide(heat, is_closed=False))

    def _take_move(self, heat: Heat, move: Move, speaker: Seat | None) -> Steps[RaceState]:
        option = self.menu.option(move, speaker)
        if option and (not option.is_shout or speaker in heat.runners):
            reason = say("why_alone", player=speaker) if option.is_shout else None
            return (yield from self._award(heat, option.act, reason))
        if speaker is None:
            yield say("who_said_that", player=Seat(0), words=move)
        elif self.menu.expectation.lapses and speaker not in people_in(self.now, heat):
            yield say("not_in_this_race", player=speaker)
        else:
            yield say("not_now", words=move)
        return (yield from self._decide(heat, is_closed=False))

    def _decide(
        self, heat: Heat, is_closed: bool, has_new_window: bool = False
    ) -> Steps[RaceState]:
        """`is_closed`: no more calls are coming."""
        moment = safe_at(self.now, heat)
        if moment is None and is_closed:
            return (yield from self._lapse(heat))
        if moment is None or (moment > heat.heard_until + 1e-9 and not is_closed):
            return StillOpen(heat, has_new_window)  # a head start or a computer may still win
        if heat.stranger and not is_stranger_beaten(heat):
            return AskingWho((yield from _tell_false_starts(heat)), heat.stranger)
        first, *rivals = leaders = heat.entries.leaders()
        log.debug("in the lead: %s, of %s", leaders, heat.entries)
        yield Show(RaceTimed(heat.entries.starters(self.now.party.players), bool(rivals)))
        if rivals:
            return (yield from self._run_off(heat, tuple(sorted(one.seat for one in leaders))))
        option = self.menu.only_option(first.seat, first.move)
        reason, finish = _explanation(heat.entries, first), heat.entries.finish(first)
        heat = replace(heat, entries=heat.entries.without(first))
        if first.origin != "overlap" and not first.move and not (first.origin == "key" and option):
            return _ask_what((yield from _tell_false_starts(heat)), first, reason)
        if option is None or (first.origin == "overlap" and option.fined):
            log.debug("passed over, as nobody is fined on a guess: %s", first)
            return (yield from self._decide(heat, is_closed, has_new_window))
        if first.origin == "computer":
            yield say("computer_calls", player=first.seat, words=option.act.move)
        return (yield from self._award(heat, option.act, reason, finish))

    def _take_owner(self, heat: Heat, stranger: Stranger, seat: Seat) -> Steps[RaceState]:
        yield BreakSilence()
        move = self.menu.shouts.get(stranger.phrase or "")
        if seat not in heat.runners or (move and not self.menu.option(move, seat)):
            yield say("not_in_this_race", player=seat)
            return self._open(heat)
        entries = heat.entries.plus(RaceEntry(seat, stranger.onset, move, "verdict"))
        state = yield from self._decide(replace(heat, entries=entries, stranger=None), True)
        return self._open(state.heat) if isinstance(state, StillOpen) else state

    def _run_off(self, heat: Heat, contenders: Seats) -> Steps[RaceState]:
        heat = yield from _tell_false_starts(heat)
        if heat.run_offs < MOST_RUN_OFFS:
            yield Report(RunOff(contenders))
            return self._open(replace(heat, runners=contenders, run_offs=heat.run_offs + 1))
        winner = self.now.luck("lots").pick(heat.entries.leaders())
        yield Announce(LotDrawn(winner.seat))
        if option := self.menu.only_option(winner.seat, winner.move):
            return (yield from self._award_lot(heat, option))
        return _ask_what(heat, winner, say("why_by_lot"), by_lot=True)

    def _award_lot(self, heat: Heat, option: Option) -> Steps[RaceState]:
        if option.fined:
            yield say("no_fine_by_lot")
        elif (yield from self._settle(heat, option.act, say("why_by_lot"))):
            return RaceOver()
        return (yield from self._lapse(heat, say("why_by_lot")))

    def _award(
        self, heat: Heat, act: Act, reason: Say | None, finish: Finish | None = None
    ) -> Steps[RaceState]:
        if (yield from self._settle(heat, act, reason, finish)):
            return RaceOver()
        return (yield from self._decide(heat, is_closed=False, has_new_window=True))

    def _settle(
        self, heat: Heat, act: Act, reason: Say | None, finish: Finish | None = None
    ) -> Steps[bool]:
        """Whether it ends the race. A mistake that changes nothing does not."""
        after, _ = self.now.game.apply(act)
        is_over = after.state != self.now.game.state or after.outcome is not None
        if is_over:
            yield from _tell_false_starts(heat)
        yield Apply(act, reason, finish)
        return is_over

    def _lapse(self, heat: Heat, reason: Say | None = None) -> Steps[RaceState]:
        yield from _tell_false_starts(heat)
        if self.dispute:
            yield RestoreVerdict()
        elif self.menu.expectation.lapses:
            yield Apply(Silence(), reason)
        return RaceOver()


def _ask_what(heat: Heat, entry: RaceEntry, reason: Say, by_lot: bool = False) -> RaceState:
    asking = AskingTheBuzzer if entry.origin == "key" else AskingTheTable
    return asking(heat, entry, reason, by_lot)


def _tell_false_starts(heat: Heat) -> Steps[Heat]:
    if heat.early:
        yield Announce(FalseStart(heat.early, heat.on_tone))
    return replace(heat, early=())


def _explanation(entries: Entries, winner: RaceEntry) -> Say:
    """The answer to "why?"."""
    others = (e for e in entries.in_order() if e.seat != winner.seat and e.origin != "computer")
    second = next(others, None)
    if second is None:
        return say("why_alone", player=winner.seat)
    gap = second.onset - winner.onset
    if gap <= 0:
        return say("why_head_start", player=winner.seat, second=second.seat)
    tenths, hundredths = round(gap * 10), max(round(gap * 100), 1)
    return say(
        "why_first", player=winner.seat, second=second.seat, tenths=tenths, hundredths=hundredths
    )
