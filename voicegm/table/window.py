"""A stretch of the clock, which counts input samples."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Window:
    """When to listen, on the clock."""

    since: int  # what began earlier, and was over by the opening, is dropped
    opens: int  # onsets are counted from here
    closes: int | None  # an utterance must have begun by now
