"""Playing with no microphone: for the demo, and for saying what went wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import soxr

from voicegm.devices.portaudio import find_device, sounddevice
from voicegm.sound import RATE, Samples, silence
from voicegm.table.problem import Problem

_LATENCY = 0.3  # seconds: enough to ride out a verdict


@contextmanager
def loudspeaker(name: str | None) -> Iterator[Callable[[Samples], None]]:
    """Gives a function that plays (samples,), and returns when they are nearly over."""
    device = find_device("output", name)
    resampler = soxr.ResampleStream(RATE, device.rate, 1)
    try:
        with sounddevice().OutputStream(
            device.rate, device=device.index, channels=1, dtype="float32", latency=_LATENCY
        ) as stream:

            def play(sound: Samples) -> None:
                stream.write(resampler.resample_chunk(np.clip(sound, -1, 1, dtype=np.float32)))

            yield play
            play(silence(2 * _LATENCY))  # closing the stream drops what it still holds
    except sounddevice().PortAudioError as fault:
        raise Problem("no_output_device", name=name) from fault
