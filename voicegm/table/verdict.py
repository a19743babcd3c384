"""What the judge says of a race. Plain data, shared by `hearing` and `host`."""

from dataclasses import dataclass, replace
from typing import Literal

Kind = Literal["call", "too_close", "unclear", "none"]


@dataclass(frozen=True)
class Call:
    player: str
    phrase: str | None  # None: the voice is known, the words are in doubt
    onset: float  # seconds from the start of the race's sound

    def later_by(self, seconds: float) -> "Call":
        return replace(self, onset=round(self.onset + seconds, 3))


@dataclass(frozen=True)
class Verdict:
    """`too_close` doubts who was first, `unclear` what they said. `none` is no call at all."""

    kind: Kind
    player: str | None = None
    phrase: str | None = None
    onset: float | None = None
    confidence: float | None = None  # the chance that player and phrase are both right
    calls: tuple[Call, ...] = ()  # everyone who could be made out, earliest first
    contenders: tuple[str, ...] = ()  # with `too_close`: who may have been first, likeliest first
    voices: int = 0  # how many people were heard, whether or not they could be named

    def later_by(self, seconds: float) -> "Verdict":
        """With its onsets counted from so much earlier, to the millisecond."""
        onset = None if self.onset is None else round(self.onset + seconds, 3)
        return replace(self, onset=onset, calls=tuple(c.later_by(seconds) for c in self.calls))
