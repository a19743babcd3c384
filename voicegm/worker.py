"""A child process for a library that can hang, crash, print or need a steady pace."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

_OUTPUTS = (1, 2)  # standard output and standard error
_SAFE_PATH = "PYTHONSAFEPATH"  # keeps a `random.py` in the current folder from being imported


class WorkerGoneError(Exception):
    """It died, or did not answer in time."""


class Worker:
    """Runs the `serve(parent)` of one of voicegm's own modules, and trades messages with it."""

    def __init__(self, module: str) -> None:
        context = get_context("spawn")  # the one way that every system has
        self._pipe, its_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(module, its_end), daemon=True)
        with its_end, _set_apart():
            self._process.start()
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        # On a thread, since Ctrl-C in the middle of a message would spoil all later ones.
        Thread(target=self._collect, daemon=True).start()

    def send(self, message: object) -> None:
        try:
            self._pipe.send(message)
        except OSError as fault:
            raise WorkerGoneError from fault

    def receive(self, timeout: float) -> Any:
        try:
            message = self._inbox.get(timeout=timeout)
        except Empty:
            raise WorkerGoneError from None
        if message is None:
            self._inbox.put(None)
            raise WorkerGoneError
        return message

    def close(self) -> None:
        self._process.kill()
        self._process.join()

    def _collect(self) -> None:
        for message in messages_from(self._pipe):
            self._inbox.put(message)
        self._inbox.put(None)


def messages_from(pipe: Connection) -> Iterator[Any]:
    """They run out when the other end has gone."""
    with suppress(EOFError, OSError):
        while True:
            yield pipe.recv()


def _serve(module: str, parent: Connection) -> None:
    for name in ("SIGINT", "SIGHUP", "SIGBREAK"):  # the keys and the terminal are the parent's
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    _discard_output()  # on Windows it has the console's again
    import_module(module).serve(parent)


@contextmanager
def _set_apart() -> Iterator[None]:
    """A child inherits our output, where a Ctrl-C during its start would print a traceback."""
    with ExitStack() as restore:
        if not os.environ.get(_SAFE_PATH):
            os.environ[_SAFE_PATH] = "1"
            restore.callback(os.environ.pop, _SAFE_PATH)
        for output in _OUTPUTS:
            restore.callback(os.close, usual := os.dup(output))
            restore.callback(os.dup2, usual, output)
        _discard_output()
        yield


def _discard_output() -> None:
    with Path(os.devnull).open("wb") as nowhere:
        for output in _OUTPUTS:
            os.dup2(nowhere.fileno(), output)
