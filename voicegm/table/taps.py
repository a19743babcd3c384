"""What a finger does on a page. It comes in among the key presses, on the same clock."""

from dataclasses import dataclass
from typing import Literal

LONGEST_TRIP = 0.25  # seconds for which a race waits for an earlier tap that is still on its way


@dataclass(frozen=True)
class Tap:
    """A `shout` with no words is a bare buzzer. A `name` with none asks for one to be offered."""

    kind: Literal["choice", "shout", "name", "typing"]
    words: str = ""
    player: str | None = None
    key: str | None = None  # with a `name`: that player will tap or press this, and not shout


Key = str | Tap
