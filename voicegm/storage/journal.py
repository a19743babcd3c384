"""The lines of a recording's journal."""

from dataclasses import dataclass
from pathlib import Path

from voicegm.storage.match_record import MatchRecord
from voicegm.table.listening import Heard
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.window import Window

RECORDING_VERSION = 3
JOURNAL = "journal.jsonl"
TRACKS = ("input", "played")


@dataclass(frozen=True)
class Hardware:
    """What a replay needs in order to hear as the game did."""

    channels: int
    latency: int
    asr: str
    language: str
    has_microphone: bool = True


@dataclass(frozen=True)
class Header:
    version: int
    hardware: Hardware | None  # None: typed play


class MatchLine(MatchRecord, frozen=True, kw_only=True):
    takes: tuple[str, ...]  # files, from the recording's folder
    settings: Settings


@dataclass(frozen=True)
class MatchBegan:
    """A `MatchLine` that has been checked."""

    progress: Progress
    settings: Settings
    takes: tuple[Path, ...]


@dataclass(frozen=True)
class EchoCheck:
    is_clear: bool  # the game master could hear through its own voice


@dataclass(frozen=True)
class Phones:
    players: tuple[str, ...]  # who have one from here on


@dataclass(frozen=True)
class Listened:
    heard: Heard
    window: Window | None = None  # None: no sound settled it, but a line or a key
    began: int = 0  # the clock when the waiting began, and when it ended
    ended: int = 0


Entry = MatchBegan | EchoCheck | Phones | Listened
