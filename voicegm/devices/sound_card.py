"""The live microphone and speaker, on one clock."""

from contextlib import suppress
from typing import Any

import numpy as np

from voicegm.devices.portaudio import NO_MICROPHONE
from voicegm.sound import Clip, Samples, from_16_bits, to_samples
from voicegm.table.problem import Problem
from voicegm.worker import Worker, WorkerGoneError

_START_TIMEOUT = 20.0  # seconds: a sound server may have to wake first
_WATCHDOG = 4.0  # seconds: an unplugged device may just stop calling back


def start_worker() -> Worker:
    return Worker(f"{__package__}.sound_card_worker")


class SoundCard:
    def __init__(
        self,
        microphone: str | None,
        speaker: str | None,
        channels: int | None,
        worker: Worker | None = None,
    ) -> None:
        self.overflows = 0
        self.has_microphone = (microphone or "").casefold() != NO_MICROPHONE
        self._worker = worker or start_worker()
        try:
            with suppress(WorkerGoneError):  # waiting for it tells that
                self._worker.send((microphone, speaker, channels))
            opened = self._wait_for("open", _START_TIMEOUT)
        except BaseException:
            self.close()
            raise
        self.channels, self.latency, self.is_filtered = opened[:3]
        self._origin: float = opened[3]  # `time.perf_counter()` at the sound of sample 0
        self._unread: Samples = np.zeros((0, self.channels + 1), np.float32)  # played comes last

    def moment_of(self, seconds: float) -> int:
        """The sample in which a sound made at that `time.perf_counter()` would arrive."""
        return to_samples(seconds - self._origin)

    def read(self, samples: int) -> tuple[Samples, Samples]:
        while len(self._unread) < samples:
            self._wait_for("block", _WATCHDOG)
        block, self._unread = self._unread[:samples], self._unread[samples:]
        return block[:, :-1], block[:, -1]

    def play(self, clip: Clip, follows: bool = False) -> int:
        try:
            self._worker.send((clip, follows))
        except WorkerGoneError:
            raise Problem("device_lost") from None
        return int(self._wait_for("started", _WATCHDOG))

    def close(self) -> None:
        self._worker.close()

    def _wait_for(self, wanted: str, timeout: float) -> Any:
        while True:
            try:
                kind, content = self._worker.receive(timeout)
            except WorkerGoneError:
                raise Problem("device_lost") from None
            if kind == "problem":
                raise Problem(content[0], **content[1])
            if kind == "block":
                block, self._origin = content
                self._unread = np.concatenate([self._unread, from_16_bits(block)])
            self.overflows += kind == "overflow"
            if kind == wanted:
                return content
