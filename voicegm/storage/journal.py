"""The lines of a recording's journal."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voicegm.rules.cards import Colour, Face
from voicegm.rules.house import Setup
from voicegm.rules.seats import Seats
from voicegm.storage.listening_record import StoredListening
from voicegm.storage.match_record import MatchRecord
from voicegm.table.listening import Heard
from voicegm.table.party import Player
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.window import Window

RECORDING_VERSION = 4
JOURNAL = "journal.jsonl"
RACES, SAYS = "races", "says"  # the folders of clips
VERDICTS = "expected.jsonl"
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
    race: str | None = None  # its file, from the recording's folder


@dataclass(frozen=True)
class Reported:
    event: dict[str, Any]  # as `--json` prints it, with its `audience`

    @property
    def kind(self) -> str:
        return str(self.event["type"])


@dataclass(frozen=True)
class _Option:
    player: str | None
    words: str


@dataclass(frozen=True)
class _Spot:
    colour: Colour | None
    face: Face | None
    is_joker: bool
    label: str


# The fields that a replay reads, of the events that it does more with than print.
EVENT_FIELDS: dict[str, dict[str, Any]] = {
    "say": {"text": str},
    "heard": {"player": str, "words": str},
    "listen": {"options": list[_Option]},
    "layout": {"rows": list[list[_Spot | None]]},
    "game_over": {"game": str, "winners": list[str], "cards": dict[str, int] | None},
}


@dataclass(frozen=True)
class StateLine:
    """How the game under way stands from here on."""

    seats: tuple[Player, ...]
    setup: Setup
    winners: tuple[Seats, ...]  # of the match's earlier games
    state: dict[str, Any]


@dataclass(frozen=True)
class Stands:
    """A `StateLine` that has been checked. Its game has no actions."""

    progress: Progress


@dataclass(frozen=True)
class VoicesLine:
    """Files, from the recording's folder."""

    added: tuple[str, ...]
    dropped: tuple[str, ...]


@dataclass(frozen=True)
class VoicesChanged:
    """A `VoicesLine` that has been checked."""

    takes: tuple[Path, ...]  # all that the judge knows from here on
    added: tuple[Path, ...]


@dataclass(frozen=True)
class Surroundings:
    """What was known of a race beside its sound and its stakes."""

    command: tuple[str, float] | None = None  # words that the recogniser heard, and their chance
    is_amid_talk: bool = False


@dataclass(frozen=True)
class SayKept:
    file: str  # from the recording's folder


@dataclass(frozen=True)
class Confirmed:
    """The table said what the last race held. Only a migration makes one."""

    player: str
    phrase: str


Entry = (
    MatchBegan
    | EchoCheck
    | Phones
    | Reported
    | Stands
    | VoicesChanged
    | Confirmed
    | Surroundings
    | SayKept
    | StoredListening
    | Listened
)
