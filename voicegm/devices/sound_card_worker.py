"""One stream for microphone and speaker, in a process that no recogniser can hold up."""

import os
import time
from collections import deque
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import Any

import numpy as np
import soxr

from voicegm.devices.portaudio import NO_MICROPHONE, Device, find_device, sounddevice
from voicegm.sound import RATE, Samples, to_16_bits, to_samples
from voicegm.table.problem import Problem
from voicegm.worker import Parent

_LATENCY = 0.1  # seconds each way: below this a busy laptop drops blocks
_BLOCK = 0.025  # seconds
_MOST_REAL_CHANNELS = 16  # sound servers claim 32 or more, whatever is plugged in
_MOST_CHANNELS = 10  # one for each player
_USUAL_RATES = (48_000, 44_100, RATE)


@dataclass
class _Card:
    """What the callback works on. It only copies; the main thread does the rest."""

    position: int = 0  # samples at the device's own rate
    playing: Samples | None = None

    def __post_init__(self) -> None:
        self.queued: deque[Samples] = deque()
        self.outbox: SimpleQueue[tuple[str, Any]] = SimpleQueue()

    def callback(self, heard: Samples, out: Samples, frames: int, _: Any, status: Any) -> None:
        out.fill(0)
        if self.queued:  # a new sound cuts the old one short, so an empty one is "hush"
            self.playing = self.queued.popleft()
            self.outbox.put(("started", self.position))
        if self.playing is not None:
            now, self.playing = self.playing[:frames], self.playing[frames:]
            out[: len(now)] = now[:, None]
        if status.input_overflow:
            self.outbox.put(("overflow", self.position))
        self.position += frames
        block = np.column_stack([heard, out[:, 0]])
        self.outbox.put(("block", (block, self.position, time.monotonic())))

    def deaf_callback(self, out: Samples, frames: int, _: Any, status: Any) -> None:
        self.callback(np.zeros((frames, 1), np.float32), out, frames, _, status)


def main() -> None:
    parent, card = Parent(), _Card()
    messages = parent.messages()
    try:
        sounddevice()  # PortAudio looks for devices while the parent is still loading
        input_name, output_name, channels = next(messages)
        is_deaf = (input_name or "").casefold() == NO_MICROPHONE
        microphone = None if is_deaf else find_device("input", input_name)
        stream = _open(microphone, find_device("output", output_name), channels, card)
    except Problem as problem:
        parent.send(("problem", (problem.key, problem.details)))
        return
    rate, channels = round(stream.samplerate), 1 if is_deaf else stream.channels[0]
    input_latency, output_latency = (0, stream.latency) if is_deaf else stream.latency

    def take_sounds() -> None:
        for sound in messages:
            card.queued.append(soxr.resample(sound, RATE, rate))
        os._exit(0)  # the parent has gone, and closing a stream can hang

    Thread(target=take_sounds, daemon=True).start()
    parent.send(("open", (channels, to_samples(input_latency + output_latency))))
    # What was played goes through the same resampler as what was heard, so they stay in step.
    resampler = soxr.ResampleStream(rate, RATE, channels + 1, quality="MQ")
    while True:
        kind, content = card.outbox.get()
        if kind == "block":
            block, position, arrived = content
            offset = (position / rate + input_latency - arrived) * RATE  # from `time` to the clock
            parent.send((kind, (to_16_bits(resampler.resample_chunk(block)), offset)))
        else:
            parent.send((kind, content * RATE // rate))


def _open(microphone: Device | None, speaker: Device, channels: int | None, card: _Card) -> Any:
    kind, outputs = sounddevice().OutputStream, min(speaker.channels, 2)
    wiring = {"device": speaker.index, "channels": outputs, "callback": card.deaf_callback}
    if microphone:
        offered = microphone.channels if microphone.channels <= _MOST_REAL_CHANNELS else 2
        inputs = min(channels or offered, microphone.channels, _MOST_CHANNELS)
        kind, devices = sounddevice().Stream, (microphone.index, speaker.index)
        wiring = {"device": devices, "channels": (inputs, outputs), "callback": card.callback}
    causes = []
    # A sound server's "own" rate is made up. It runs at 48 kHz, and its resampler slips by a
    # sample now and then, which undoes the removal of the echo.
    is_server = (microphone or speaker).channels > _MOST_REAL_CHANNELS
    own_rates = () if is_server else ((microphone or speaker).rate, speaker.rate)
    for rate in dict.fromkeys((*own_rates, *_USUAL_RATES, (microphone or speaker).rate)):
        try:
            stream = kind(rate, round(rate * _BLOCK), dtype="float32", latency=_LATENCY, **wiring)
            stream.start()
        except sounddevice().PortAudioError as fault:
            causes.append(str(fault.args[0]))
        else:
            return stream
    names = {"microphone": (microphone or speaker).name, "speaker": speaker.name}
    raise Problem("device_refused", **names, cause=causes[0])


if __name__ == "__main__":
    main()
