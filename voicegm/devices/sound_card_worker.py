"""One stream for microphone and speaker, in a process that no recogniser can hold up."""

import os
import time
from collections import deque
from itertools import product
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any

import numpy as np
import soxr

from voicegm.devices.portaudio import (
    NO_MICROPHONE,
    Device,
    find_device,
    sounddevice,
    stream_settings,
)
from voicegm.sound import RATE, Samples, to_16_bits, to_samples
from voicegm.table.problem import Problem
from voicegm.worker import messages_from

_LATENCY = 0.1  # seconds each way: below this a busy laptop drops blocks
_BLOCK = 0.025  # seconds
_MOST_REAL_CHANNELS = 16  # sound servers claim 32 or more, whatever is plugged in
_MOST_CHANNELS = 10  # one for each player
_USUAL_RATES = (48_000, 44_100, RATE)
# Each drops or inserts sound, so that the count of samples is off.
_SLIPS = ("input_overflow", "input_underflow", "output_overflow", "output_underflow")


class Card:
    """What the callback works on. It only copies; the main thread does the rest."""

    def __init__(self) -> None:
        self.inbox: deque[tuple[Samples, bool]] = deque()  # each sound, and whether it follows
        self.outbox: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._position = 0  # samples at the device's own rate
        self._playing: deque[Samples] = deque()

    def callback(self, heard: Samples, out: Samples, frames: int, _: Any, status: Any) -> None:
        while self.inbox:
            sound, follows = self.inbox.popleft()
            if not follows:
                self._playing.clear()
            self.outbox.put(("started", self._position + sum(map(len, self._playing))))
            self._playing.append(sound)
        self._fill(out)
        if any(getattr(status, slip) for slip in _SLIPS):
            self.outbox.put(("overflow", self._position))
        self._position += frames
        block = np.column_stack([heard, out[:, 0]])
        self.outbox.put(("block", (block, self._position, time.perf_counter())))

    def deaf_callback(self, out: Samples, frames: int, _: Any, status: Any) -> None:
        self.callback(np.zeros((frames, 1), np.float32), out, frames, _, status)

    def _fill(self, out: Samples) -> None:
        while len(out) and self._playing:
            sound = self._playing.popleft()
            now, rest = sound[: len(out)], sound[len(out) :]
            out[: len(now)] = now[:, None]
            out = out[len(now) :]
            if len(rest):
                self._playing.appendleft(rest)
        out.fill(0)


def serve(parent: Connection) -> None:
    card, messages = Card(), messages_from(parent)
    try:
        sounddevice()  # PortAudio looks for devices while the parent is still loading
        input_name, output_name, channels = next(messages)
        is_deaf = (input_name or "").casefold() == NO_MICROPHONE
        microphone = None if is_deaf else find_device("input", input_name)
        stream = open_stream(microphone, find_device("output", output_name), channels, card)
    except Problem as problem:
        parent.send(("problem", (problem.key, problem.details)))
        return
    rate, channels = round(stream.samplerate), 1 if is_deaf else stream.channels[0]
    input_latency, output_latency = (0, stream.latency) if is_deaf else stream.latency

    def take_sounds() -> None:
        for clip, follows in messages:
            card.inbox.append((clip.at(rate), follows))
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


def open_stream(
    microphone: Device | None, speaker: Device, channels: int | None, card: Card
) -> Any:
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
    rates = dict.fromkeys((*own_rates, *_USUAL_RATES, (microphone or speaker).rate))
    for settings, rate in product(stream_settings(microphone, speaker), rates):
        try:
            options = {"dtype": "float32", "latency": _LATENCY, "extra_settings": settings}
            stream = kind(rate, round(rate * _BLOCK), **options, **wiring)
            stream.start()
        except sounddevice().PortAudioError as fault:
            causes.append(str(fault.args[0]))
        else:
            return stream
    names = {"microphone": (microphone or speaker).name, "speaker": speaker.name}
    raise Problem("device_refused", **names, cause=causes[0])
