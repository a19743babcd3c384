"""One race at the table: it listens and asks, and does what each of the referee's steps wants."""

from dataclasses import replace

from voicegm.host.dialogue.machine import outcome, run
from voicegm.host.dialogue.timing import unpredictable_pause
from voicegm.host.play import doubts
from voicegm.host.play.effects import Steps
from voicegm.host.play.entering import people_in, safe_at
from voicegm.host.play.menu import Menu
from voicegm.host.play.performing import perform
from voicegm.host.play.race_states import (
    AskingTheBuzzer,
    AskingTheTable,
    AskingWho,
    Obeying,
    RaceState,
    Running,
    StillOpen,
)
from voicegm.host.play.race_steps import RaceInput, Referee
from voicegm.host.play.rulings import RunOff
from voicegm.host.play.sitting import Sitting
from voicegm.language.line import Line
from voicegm.table.listening import Heard


class Race:
    """`on_tone`: calls count from a tone, and not from the card's first word."""

    def __init__(self, sitting: Sitting, on_tone: bool) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._on_tone = on_tone
        self._menu = Menu(sitting)
        self._expectation = self._menu.expectation

    def run(self) -> None:
        self._sitting.races.silent_races += self._expectation.lapses
        run(self, self._carry_out(self._referee().begin()))

    def wait(self, state: RaceState) -> RaceInput:
        match state:
            case AskingWho(_, stranger):
                return doubts.ask_who(self._sitting, stranger)
            case AskingTheTable(_, entry):
                return doubts.ask_the_table(self._sitting, self._menu, entry.seat)
            case AskingTheBuzzer(_, entry):
                return doubts.ask_the_buzzer(self._sitting, self._menu, entry.seat)
            case Obeying(_, order):
                perform(self._sitting, order)
                return None
        assert isinstance(state, Running)
        return self._listen(state)

    def step(self, state: RaceState, given: RaceInput) -> RaceState:
        return self._carry_out(self._referee().step(state, given))

    def _referee(self) -> Referee:
        sitting = self._sitting
        return Referee(sitting.now, self._menu, self._on_tone, sitting.progress.open_dispute)

    def _carry_out(self, steps: Steps[RaceState]) -> RaceState:
        state, effects = outcome(steps)
        for effect in effects:
            perform(self._sitting, effect)
        return state

    def _listen(self, state: Running) -> Heard:
        now, heat, lapses = self._sitting.now, state.heat, self._expectation.lapses
        cue = RunOff(heat.runners) if heat.run_offs else self._expectation.cue
        line = None
        if cue and not isinstance(state, StillOpen):
            line = self._talk.narrator.tell(cue).then(self._sitting.hint())
        if not isinstance(state, StillOpen):
            self._sitting.show(is_open=True)
        if lapses and not people_in(now, heat):
            self._talk.say_line(line or Line())
            return Heard()
        patience = now.window if lapses else None
        patience = now.party.pace.call_window if heat.run_offs else patience
        if isinstance(state, StillOpen):
            patience = patience if patience is None or state.has_new_window else 0.0
            listening = self._menu.listening("still-open", patience, heat.runners)
        else:
            listening = self._menu.listening(
                "tone" if heat.on_tone else "first-word", patience, heat.runners
            )
        pause = unpredictable_pause(now.luck(f"pause/{heat.openings}").fraction())
        return self._talk.listen(line, replace(listening, pause=pause, until=safe_at(now, heat)))
