"""Lays what the speaker's stream played beside what the microphone's stream heard."""

import numpy as np
import soxr

from voicegm.devices.stream_clock import Block, StreamClock
from voicegm.sound import RATE, Samples, to_samples

_MOST_DRIFT = to_samples(0.03)  # that two devices' clocks may gain before they are lined up again
_RINGING = to_samples(1)  # after a sound has left, in which the ear still subtracts its echo
_LONGEST_WAIT = to_samples(1.5)  # for both clocks to be sure at once, which they may never be


class Track:
    """One stream's sound at `RATE`, from sample `start` on."""

    def __init__(self, rate: int, channels: int) -> None:
        self.clock = StreamClock(rate)
        self.start = 0
        self._samples: Samples = np.zeros((0, channels), np.float32)
        self._resampler = soxr.ResampleStream(rate, RATE, channels, quality="MQ")

    @property
    def end(self) -> int:
        return self.start + len(self._samples)

    def add(self, block: Block) -> None:
        if known := self.clock.take(block):
            resampled = self._resampler.resample_chunk(np.concatenate(known))
            self._samples = np.concatenate([self._samples, resampled])

    def take(self, start: int, stop: int) -> Samples:
        """It forgets all before `stop`. What it has forgotten already comes as silence."""
        first, last = (max(at - self.start, 0) for at in (start, stop))
        held, self._samples = self._samples[first:last], self._samples[last:]
        self.start += last
        return np.pad(held, [(stop - start - len(held), 0), (0, 0)])


class Timeline:
    """Its clock is the count of heard samples. The two streams meet by the computer's clock.

    A played sample is laid `lead` seconds after it could first be sent. That must be before its
    echo, and saves the heard sound from waiting for the speaker's next callback.
    """

    def __init__(self, heard: Track, played: Track, lead: float) -> None:
        self._heard, self._played, self._lead = heard, played, lead
        self._shift = self._present_shift()
        self._losses = self._count_losses()
        self._busy_until = 0  # on the played track

    def schedule(self, start: int, length: int) -> int:
        """Takes a sound's place on the played track, and gives its start on the clock."""
        self._busy_until = start + length
        return start - self._shift

    def advance(self) -> tuple[Samples | None, bool]:
        """New (samples, channels + 1), with the played sound last, and whether any was lost."""
        heard, played = self._heard, self._played
        is_overdue = heard.end - heard.start > _LONGEST_WAIT
        if not (is_overdue or (heard.clock.is_sure and played.clock.is_sure)):
            return None, False
        was_lost = self._count_losses() != self._losses
        is_idle = played.start > self._busy_until + _RINGING
        if was_lost or (is_idle and abs(self._present_shift() - self._shift) > _MOST_DRIFT):
            self._shift, self._losses = self._present_shift(), self._count_losses()
        start, stop = heard.start, min(heard.end, played.end - self._shift)
        if stop <= start:
            return None, was_lost
        sent = played.take(start + self._shift, stop + self._shift)
        return np.hstack([heard.take(start, stop), sent]), was_lost

    def _present_shift(self) -> int:
        return to_samples(self._heard.clock.origin - self._played.clock.origin - self._lead)

    def _count_losses(self) -> int:
        return self._heard.clock.losses + self._played.clock.losses
