"""Single key presses, each with the moment at which it came."""

import codecs
import os
import re
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

_NAMES = {
    "\r": "enter",
    "\n": "enter",
    "\r\n": "enter",
    " ": "space",
    "\t": "next",
    "\x1b": "escape",
    **dict.fromkeys(("\x1b[B", "\x1b[C", "\x1bOB", "\x1bOC", "\xe0P", "\xe0M"), "next"),
    **dict.fromkeys(("\x1b[A", "\x1b[D", "\x1bOA", "\x1bOD", "\x1b[Z", "\xe0H", "\xe0K"), "back"),
}
_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|\r\n|.", re.DOTALL)
_POLL = 0.005  # seconds, where the system cannot wait for a key

Press = tuple[str, float]  # the key's name or its letter, and `time.monotonic()`


@contextmanager
def keyboard() -> Iterator[Callable[[], list[Press]]]:
    """Gives a function that tells the presses since it was last called. A pipe works too."""
    presses: SimpleQueue[Press] = SimpleQueue()
    closing = Event()

    def collect(keys: Iterator[str]) -> None:
        with suppress(OSError, ValueError):
            for key in keys:
                presses.put((_NAMES.get(key, key.lower()), time.monotonic()))

    with ExitStack() as restore:
        restore.callback(closing.set)
        with suppress(OSError, ValueError, AttributeError):  # there may be no standard input
            Thread(target=collect, args=(_keys(restore, closing),), daemon=True).start()
        yield lambda: [presses.get() for _ in range(presses.qsize())]


if sys.platform == "win32":
    import msvcrt

    def _keys(restore: ExitStack, closing: Event) -> Iterator[str]:
        while not closing.wait(_POLL):
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                yield f"\xe0{msvcrt.getwch()}" if key in "\0\xe0" else key

else:
    import termios
    import tty

    def _keys(restore: ExitStack, closing: Event) -> Iterator[str]:
        handle = sys.stdin.fileno()
        if os.isatty(handle):
            with suppress(OSError):  # not this process's own terminal, so not in its background
                if os.tcgetpgrp(handle) != os.getpgrp():
                    return iter(())  # to touch it would suspend the game
            restore.callback(_put_back, handle, termios.tcgetattr(handle))
            tty.setcbreak(handle)
        return _read(handle, closing)

    def _put_back(handle: int, settings: list[Any]) -> None:
        with suppress(termios.error):  # the terminal may have been closed
            termios.tcsetattr(handle, termios.TCSAFLUSH, settings)

    def _read(handle: int, closing: Event) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        while not closing.is_set():
            if select.select([handle], [], [], 0.2)[0] and not closing.is_set():
                if not (typed := os.read(handle, 64)):
                    return
                yield from _KEY.findall(decoder.decode(typed))
