"""What the stage needs from the devices in a room."""

from typing import Protocol

from voicegm.sound import Clip, Samples
from voicegm.table.taps import Key


class Room(Protocol):
    """A microphone, a speaker and a keyboard on one clock: the count of input samples."""

    channels: int
    latency: int  # samples from played to heard, until the echo is measured
    has_microphone: bool
    outages: int  # times that a device has gone and come back

    @property
    def overflows(self) -> int:
        """Times that sound was lost, so that the count of samples is off."""

    def read(self, samples: int) -> tuple[Samples, Samples]: ...

    def play(self, clip: Clip, follows: bool = False) -> int:
        """Starts it in place of whatever is playing, or after all that if it `follows`.

        Tells at once when it starts.
        """

    def seconds_until(self, moment: int) -> float:
        """From now by the wall clock, which is ahead of the samples that have been read."""

    def keys(self) -> list[tuple[Key, int]]:
        """The presses since the last look, each with its moment."""
