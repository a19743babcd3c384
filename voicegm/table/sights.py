"""What a screen needs beside the stream of events. None of it is stored, or printed as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from voicegm.rules.calls import Move
from voicegm.rules.seats import Seat, Seats
from voicegm.rules.view import View
from voicegm.table.family_records import FamilyRecords
from voicegm.table.house_rules import RuleSet
from voicegm.table.listening import Heard, Listening
from voicegm.table.party import Player
from voicegm.table.settings import Settings


@dataclass(frozen=True)
class Seated:
    """No game is under way, and these are the players so far."""

    players: tuple[Player, ...]


@dataclass(frozen=True)
class GameShown:
    game: str
    players: tuple[Player, ...]
    view: Callable[[Seat | None], View]
    shouts: tuple[Move, ...]  # that anyone may make now, right or wrong
    is_race: bool
    winners: Seats | None  # None until it is over
    points: tuple[int, ...] | None  # by seat, in a tournament
    is_practice: bool = False


@dataclass(frozen=True)
class MenuShown:
    """What the lobby's next question is about. It lasts until the players are next shown."""

    is_after_a_game: bool = False  # whose ending then stays on the screens
    saved: tuple[str, ...] = ()  # the games that can be carried on
    picked: tuple[str, ...] | None = None  # for a tournament, while it is being put together


@dataclass(frozen=True)
class Preferences:
    """Functions, because any command may change their answers."""

    rules: Callable[[], RuleSet]
    settings: Callable[[], Settings]


@dataclass(frozen=True)
class RecordsShown:
    records: FamilyRecords


@dataclass(frozen=True)
class HowToPlay:
    is_shown: bool


@dataclass(frozen=True)
class Recorded:
    """A public event of a recorded game, as `--json` prints it."""

    record: Mapping[str, object]


@dataclass(frozen=True)
class Asked:
    """It comes before the cue is said, so that a finger need not wait for the voice."""

    listening: Listening
    cue: str


@dataclass(frozen=True)
class NameAsked:
    pass


@dataclass(frozen=True)
class Answered:
    heard: Heard


@dataclass(frozen=True)
class CueTimed:
    """In seconds from now: when the table hears this text of a race's cue, and when calls count."""

    text: str
    starts: float
    ends: float
    opens: float


@dataclass(frozen=True)
class Starter:
    player: str
    onset: float
    head_start: float


@dataclass(frozen=True)
class RaceTimed:
    starters: tuple[Starter, ...]  # the leader first
    is_dead_heat: bool


Sight = (
    Seated
    | GameShown
    | MenuShown
    | Preferences
    | RecordsShown
    | HowToPlay
    | Recorded
    | Asked
    | NameAsked
    | Answered
    | CueTimed
    | RaceTimed
)
