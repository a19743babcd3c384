"""Standard input and output."""

import io
import json
import sys
from collections.abc import Mapping

LONGEST_LINE = 500  # characters


class LongLineError(ValueError):
    pass


def use_utf8() -> None:
    """A pipe gets UTF-8 on every system, and no character can stop a game."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(newline=None)  # any system's line ends


class Terminal:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json

    def report(self, record: Mapping[str, object]) -> None:
        """A program gets every record. A person gets only what was said."""
        if self._as_json:
            # One write, since the page's thread reports too and must not split a line.
            print(json.dumps(record, ensure_ascii=False) + "\n", end="", flush=True)
        elif record["type"] == "say":
            print(record["text"], flush=True)

    def warn(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def read_line(self) -> str | None:
        """None at the end of input."""
        if sys.stdin is None:
            return None
        if sys.stdin.isatty() and not self._as_json:
            print("> ", end="", flush=True)
        line = rest = sys.stdin.readline(LONGEST_LINE + 1)
        if len(line.rstrip("\n")) <= LONGEST_LINE:
            return line.strip().lstrip("\ufeff") if line else None
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(io.DEFAULT_BUFFER_SIZE)
        raise LongLineError
