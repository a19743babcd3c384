"""The states of a turn."""

from dataclasses import dataclass, field

from voicegm.host.dialogue.machine import Final
from voicegm.host.dialogue.timing import THINKING_TIME
from voicegm.host.play.deeds import Deed
from voicegm.language.line import Line
from voicegm.rules.calls import Move


@dataclass(frozen=True)
class Course:
    """How far the turn has come."""

    prompts: int = 0  # given so far, of those that follow each silence
    room: int = 0  # words that were left for the first of them
    misses: int = 0  # things said in a row that were not understood or not legal
    remarks: int = 0  # things said that were let pass
    read: tuple[tuple[Move, ...], ...] = ()  # for each card just read out, the ways to play it
    focus: tuple[Move, ...] = ()  # the same for the one card that was last spoken of


@dataclass(frozen=True)
class Prompt:
    cue: Line | None = None
    patience: float | None = THINKING_TIME
    course: Course = field(default=Course(), kw_only=True)


class AwaitingPlay(Prompt):
    pass


@dataclass(frozen=True)
class OfferingCard(Prompt):
    """A playable card has been read out, and "yes" plays it."""

    deeds: tuple[Deed, ...] = ()
    earlier_deeds: tuple[Deed, ...] = ()  # of the card that was read just before


@dataclass(frozen=True)
class Clarifying(Prompt):
    """A play has begun, and the game master has a question about it."""

    deeds: tuple[Deed, ...] = ()


class Confirming(Clarifying):
    """It asks "Did you say...?"."""


class AskingWhich(Clarifying):
    pass


class ComputerThinking(Prompt):
    """A computer's turn. It waits a moment, in which a person can still call "Last!"."""


class TurnOver(Final):
    pass


TurnState = Prompt | TurnOver
