"""Playing with no microphone: for the demo, and for saying what went wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
import soxr

from voicegm.devices.portaudio import find_device, sounddevice, stream_settings
from voicegm.sound import Clip, silence
from voicegm.table.problem import Problem

_LATENCY = 0.3  # seconds: enough to ride out a verdict


@contextmanager
def loudspeaker(name: str | None) -> Iterator[Callable[[Clip], None]]:
    """Gives a function that plays a clip, and returns when it is nearly over."""
    device = find_device("output", name)
    resampler = cache(lambda rate: soxr.ResampleStream(rate, device.rate, 1))
    options = {"latency": _LATENCY, "extra_settings": stream_settings(device, "output")[0]}
    try:
        with sounddevice().OutputStream(
            device.rate, device=device.index, channels=1, dtype="float32", **options
        ) as stream:

            def play(clip: Clip) -> None:
                sound = np.clip(clip.samples, -1, 1, dtype=np.float32)
                stream.write(resampler(clip.rate).resample_chunk(sound))

            yield play
            play(Clip(silence(2 * _LATENCY)))  # closing the stream drops what it still holds
    except sounddevice().PortAudioError as fault:
        raise Problem("no_output_device", name=name) from fault
