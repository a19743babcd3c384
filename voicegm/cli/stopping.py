"""Ctrl-C, `kill` and a closed terminal all stop a command in the same clean way."""

import os
import signal
from types import FrameType

_OUTPUTS = (1, 2)  # standard output and standard error


class Stopping:
    def __init__(self) -> None:
        self._terminals = list(filter(os.isatty, _OUTPUTS))
        # SIGINT too, since a script's background job starts with it ignored. SIGBREAK is
        # Windows' Ctrl-Break.
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._interrupt)

    def has_lost_the_terminal(self) -> bool:
        """If so, whatever is still printed goes nowhere, and so cannot fail."""
        lost = [output for output in self._terminals if not os.isatty(output)]
        for output in lost:
            _discard(output)
        if lost:
            _ignore_hang_ups()
        return bool(lost)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        _ignore_hang_ups()
        self.has_lost_the_terminal()
        raise KeyboardInterrupt


def discard_output() -> None:
    _discard(_OUTPUTS[0])


def _discard(output: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), output)


def _ignore_hang_ups() -> None:
    """The system and the shell each send one, and the second would cut the tidying short."""
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
