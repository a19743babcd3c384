"""What a step of a race or a turn wants done. Plain values, which `performing.py` carries out."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from voicegm.host.dialogue.talk import Command
from voicegm.host.play.entries import Finish
from voicegm.language.line import Line
from voicegm.rules.calls import Act, Action, Event, Move, Question
from voicegm.rules.seats import Seat
from voicegm.table.progress import Wish
from voicegm.table.sights import Sight

T = TypeVar("T")


class Effect:
    pass


Steps = Generator[Effect, None, T]
"""A step yields what is to be done, and returns the next state."""


@dataclass(frozen=True)
class Say(Effect):
    key: str
    fields: Mapping[str, object] = field(default_factory=dict)


def say(key: str, /, **fields: object) -> Say:
    return Say(key, fields)


@dataclass(frozen=True)
class Whisper(Effect):
    """To the phone of the player whose turn it is. The table hears only that it was."""

    line: Line


class Shrug(Effect):
    """The soft sound for speech that is of no use."""


@dataclass(frozen=True)
class Announce(Effect):
    event: Event


@dataclass(frozen=True)
class Report(Effect):
    event: Event


@dataclass(frozen=True)
class Show(Effect):
    sight: Sight


@dataclass(frozen=True)
class Apply(Effect):
    action: Action
    reason: Say | None = None  # the answer to "why?"
    finish: Finish | None = None


class BreakSilence(Effect):
    """Somebody is still at the table."""


class LetGo(Effect):
    """A call has come to nothing, so the verdict before it is no longer the last."""


class RestoreVerdict(Effect):
    """Nobody has won the run-off of a dispute."""


@dataclass(frozen=True)
class Obey(Effect):
    order: Command | Question | Wish
    speaker: Seat | None = None


@dataclass(frozen=True)
class MakePlay(Effect):
    act: Act
    is_sure: bool


@dataclass(frozen=True)
class Correct(Effect):
    move: Move


class ConfirmWords(Effect):
    """What was in doubt has proved right."""


class TakeBackPlay(Effect):
    pass


class LetPlayStand(Effect):
    """A "no" can no longer take the last play back."""


@dataclass(frozen=True)
class ShoutInBreath(Effect):
    act: Act
    is_sure: bool
