"""All that a page may send. Times are milliseconds on the page's own clock."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import Decoder

_Time = Annotated[float, Meta(ge=0, le=1e15)]


class _Message(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    pass


class Pong(_Message, frozen=True):
    ping: int
    at: _Time


class Press(_Message, frozen=True):
    """Of a button that this page was sent. `aim` is that of the scene which the player saw."""

    button: str
    at: _Time
    aim: int | None = None


class Hold(_Message, frozen=True):
    """A panel has been opened over the game, or closed."""

    is_open: bool


class Name(_Message, frozen=True):
    nickname: str
    taps_only: bool = False


class Typing(_Message, frozen=True):
    """A nickname is on its way, so none should be offered."""


class Sit(_Message, frozen=True):
    player: str


class NotMe(_Message, frozen=True):
    """This phone took the wrong seat."""


class Release(_Message, frozen=True):
    """This player goes on without a phone."""

    player: str


Message = Pong | Press | Hold | Name | Typing | Sit | NotMe | Release
DECODER: Decoder[Message] = Decoder(Message)
