"""The one stream that comes out of an evening. Captions, `--json` and the journal all read it."""

from dataclasses import dataclass, field

from voicegm.rules.calls import Event
from voicegm.rules.cards import Card


@dataclass(frozen=True)
class StageEvent:
    """`audience` is the one player who may know of it where hands are secret. None is everyone."""

    audience: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Said(StageEvent):
    text: str


@dataclass(frozen=True)
class Whispered(StageEvent):
    """It would give a secret hand away, so it goes to that player's phone and is not spoken."""

    text: str


@dataclass(frozen=True)
class Awaited(StageEvent):
    """The game master has begun to listen."""

    options: tuple[tuple[str | None, str], ...]  # (player, words); None is any player


@dataclass(frozen=True)
class CallHeard(StageEvent):
    player: str
    words: str


@dataclass(frozen=True)
class Happened(StageEvent):
    """An event of a game. `players` gives the nickname of each seat that it names."""

    event: Event
    game: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class DrawnCard:
    place: Card  # the card that belongs here
    is_joker: bool  # a joker lies here in its place
    label: str


@dataclass(frozen=True)
class LayoutChanged(StageEvent):
    rows: tuple[tuple[DrawnCard | None, ...], ...]


@dataclass(frozen=True)
class Joined(StageEvent):
    player: str


@dataclass(frozen=True)
class Left(StageEvent):
    player: str


@dataclass(frozen=True)
class Renamed(StageEvent):
    was: str
    player: str


@dataclass(frozen=True)
class Paused(StageEvent):
    pass


@dataclass(frozen=True)
class Interrupted(StageEvent):
    """A player cut the game master short."""


@dataclass(frozen=True)
class MarkedWrong(StageEvent):
    """A player has said that the last ruling was wrong, so that a review can find it."""


@dataclass(frozen=True)
class Warned(StageEvent):
    text: str


@dataclass(frozen=True)
class HeardDifferently(StageEvent):
    """In a replay: what the recording holds, and what is heard in its sound now."""

    seconds: float
    stored: str
    fresh: str
