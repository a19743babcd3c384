"""A child process for a library that can hang, crash, print or need a steady pace."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any


class WorkerGoneError(Exception):
    """It died, or did not answer in time."""


class Worker:
    """Runs one of voicegm's own modules, and trades messages with its `Parent`."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._collect, daemon=True).start()

    def send(self, message: object) -> None:
        assert self._process.stdin
        try:
            _write(self._process.stdin, message)
        except (OSError, ValueError) as fault:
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
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _collect(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for message in _read(pipe):
                self._inbox.put(message)
        self._inbox.put(None)


class Parent:
    """The worker's end of the pipes. Its messages run out when the parent has gone."""

    def __init__(self) -> None:
        for name in ("SIGINT", "SIGHUP"):  # Ctrl-C and a closed terminal are the parent's to handle
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.SIG_IGN)
        self._pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no message

    def send(self, message: object) -> None:
        _write(self._pipe, message)

    def messages(self) -> Iterator[Any]:
        return _read(sys.stdin.buffer)


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _read(pipe: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
