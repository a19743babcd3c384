"""The events that the host adds to a game's own."""

from dataclasses import dataclass

from voicegm.rules.calls import Event
from voicegm.rules.seats import Seat, Seats


@dataclass(frozen=True)
class FalseStart(Event):
    players: Seats
    on_tone: bool = True


@dataclass(frozen=True)
class RunOff(Event):
    players: Seats


@dataclass(frozen=True)
class LotDrawn(Event):
    player: Seat


@dataclass(frozen=True)
class Disputed(Event):
    player: Seat


@dataclass(frozen=True)
class Undone(Event):
    pass


@dataclass(frozen=True)
class Corrected(Event):
    pass
