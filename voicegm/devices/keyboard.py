"""Single key presses, each with the moment at which it came."""

import io
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, suppress
from functools import cache
from itertools import pairwise
from queue import SimpleQueue
from threading import Thread

_NAMES = {
    **dict.fromkeys(("c-m", "c-j"), "enter"),
    **dict.fromkeys(("c-i", "down", "right"), "next"),
    **dict.fromkeys(("s-tab", "up", "left"), "back"),
    " ": "space",
}
_CTRL_C = "c-c"
_LINE_END = ("c-m", "c-j")  # one Enter, in a pipe from Windows

# The key's name or its letter, and `time.perf_counter()`. Before Python 3.13, `time.monotonic()`
# ticks only every 15.6 ms on Windows.
Press = tuple[str, float]


@contextmanager
def keyboard() -> Iterator[Callable[[], list[Press]]]:
    """Gives a function that tells the presses since it was last called. A pipe works too.

    Its first call starts the reading, since the library is slow to load.
    """
    presses: SimpleQueue[Press] = SimpleQueue()
    with ExitStack() as restore:

        @cache
        def start() -> None:
            with suppress(OSError, ValueError, AttributeError):  # there may be no standard input
                if not _is_in_background():
                    _read_into(presses, restore)

        def pressed() -> list[Press]:
            start()
            return [presses.get() for _ in range(presses.qsize())]

        yield pressed


def _is_in_background() -> bool:
    """Then to touch the terminal would suspend the game."""
    with suppress(OSError, AttributeError):  # no terminal of its own, or Windows
        return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    return False


def _read_into(presses: "SimpleQueue[Press]", restore: ExitStack) -> None:
    import asyncio

    from prompt_toolkit.input import create_input

    with redirect_stderr(io.StringIO()):  # it warns of a pipe
        source = create_input()
    restore.enter_context(source.raw_mode())
    loop = restore.enter_context(closing(asyncio.new_event_loop()))
    is_over = asyncio.Event()

    def collect() -> None:
        moment, read = time.perf_counter(), (*source.read_keys(), *source.flush_keys())
        keys: list[str] = [getattr(press.key, "value", press.key) for press in read]
        for before, key in pairwise(["", *keys]):
            if key == _CTRL_C:  # in raw mode it comes as a key
                signal.raise_signal(signal.SIGINT)
            elif (before, key) != _LINE_END:
                presses.put((_NAMES.get(key, key.lower()), moment))

    async def listen() -> None:
        with suppress(EOFError), source.attach(collect):
            await is_over.wait()

    reader = Thread(target=loop.run_until_complete, args=(listen(),), daemon=True)
    reader.start()
    restore.callback(reader.join)
    restore.callback(loop.call_soon_threadsafe, is_over.set)
