"""The states of a race."""

from dataclasses import dataclass, field

from voicegm.host.dialogue.machine import Final
from voicegm.host.play.effects import Obey, Say
from voicegm.host.play.entries import Entries, RaceEntry
from voicegm.rules.engine import Game
from voicegm.rules.seats import Seats


@dataclass(frozen=True)
class Stranger:
    """One voice that has called, and whose owner the judge could not tell."""

    onset: float
    phrase: str | None
    likeliest: tuple[str, ...]
    is_latest: bool = True  # nothing has been heard since, so the judge still has its sound


@dataclass(frozen=True)
class Heat:
    """How the race stands. Each time that it is opened, its calls start from nothing."""

    runners: Seats
    run_offs: int = 0
    openings: int = 0
    voids: int = 0  # times that it was opened again for lost sound, or for a call of nobody's
    early: Seats = ()  # false starters whom the table has not been told of yet
    on_tone: bool = False
    entries: Entries = field(default_factory=Entries)
    stranger: Stranger | None = None
    heard_until: float = 0.0  # the latest onset so far


@dataclass(frozen=True)
class Running:
    heat: Heat


class ReadingCard(Running):
    """The card is read, and calls count from its first word or from the tone."""


class RunningOff(Running):
    """Only those who were too close, or who dispute a verdict, race again on the tone."""


@dataclass(frozen=True)
class StillOpen(Running):
    """Something has been heard that did not settle the race."""

    has_new_window: bool = False  # after a free mistake, the call window starts again


@dataclass(frozen=True)
class AskingWho:
    heat: Heat
    stranger: Stranger


@dataclass(frozen=True)
class AskingWhat:
    """The first caller is known, but their call is not."""

    heat: Heat
    entry: RaceEntry
    reason: Say
    is_by_lot: bool = False


class AskingTheTable(AskingWhat):
    pass


class AskingTheBuzzer(AskingWhat):
    pass


@dataclass(frozen=True)
class Obeying:
    """A command or a question has come in the race, which then opens again."""

    heat: Heat
    order: Obey
    game: Game  # as it stood before


class RaceOver(Final):
    pass


RaceState = Running | AskingWho | AskingWhat | Obeying | RaceOver
