"""The sound card and the keyboard on one clock, which runs on when a device goes and comes back."""

import time
from collections.abc import Callable, Sequence

from voicegm.devices.no_card import NoCard
from voicegm.devices.sound_card import SoundCard
from voicegm.sound import Clip, Samples, to_seconds, with_channels
from voicegm.table.problem import Problem
from voicegm.table.taps import Key

_RETRY = 1.0  # seconds between two looks for a device that has gone


class RealRoom:
    def __init__(
        self,
        open_card: Callable[[], SoundCard | NoCard],
        presses: Callable[[], Sequence[tuple[Key, float]]],
        on_lost: Callable[[Problem], None],
        on_level: Callable[[float], None],
    ) -> None:
        self._open_card = open_card
        self._presses = presses
        self._on_lost = on_lost
        self._on_level = on_level
        self._card = open_card()
        self.channels, self.latency = self._card.channels, self._card.latency
        self.has_microphone = self._card.has_microphone
        self.outages = 0
        self._position = 0
        self._card_began = 0  # where its own count of samples starts, on the clock
        self._old_overflows = 0

    @property
    def overflows(self) -> int:
        return self._old_overflows + self._card.overflows

    @property
    def is_filtered(self) -> bool:
        """Whether the system's noise and echo effects on the microphone could not be turned off."""
        return self._card.is_filtered

    def read(self, samples: int) -> tuple[Samples, Samples]:
        while True:
            try:
                heard, played = self._card.read(samples)
            except Problem as problem:
                self._wait_for_it(problem)
                continue
            self._position += samples
            self._on_level(float(abs(heard).max()))
            return with_channels(heard, self.channels), played

    def play(self, clip: Clip, follows: bool = False) -> int:
        while True:
            try:
                return self._card_began + self._card.play(clip, follows)
            except Problem as problem:
                self._wait_for_it(problem)

    def seconds_until(self, moment: int) -> float:
        return to_seconds(moment - self._card_began - self._card.moment_of(time.perf_counter()))

    def keys(self) -> list[tuple[Key, int]]:
        presses = self._presses() if self._position else []  # the first word goes out before this
        return [(key, self._card_began + self._card.moment_of(at)) for key, at in presses]

    def close(self) -> None:
        self._card.close()

    def _wait_for_it(self, problem: Problem) -> None:
        self._old_overflows = self.overflows
        self._card.close()
        self._on_lost(problem)
        while True:
            try:
                self._card = self._open_card()  # in a new process, so PortAudio looks again
                break
            except Problem:
                time.sleep(_RETRY)
        self._presses()
        self._card_began = self._position
        self.outages += 1
