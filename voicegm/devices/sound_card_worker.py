"""The microphone's and the speaker's streams, in a process that no recogniser can hold up."""

import os
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any

import numpy as np

from voicegm.devices.portaudio import NO_MICROPHONE, find_device, sounddevice
from voicegm.devices.stream_clock import Block
from voicegm.devices.streams import LATENCY, RefusedError, open_microphone, open_speaker
from voicegm.devices.timeline import Timeline, Track
from voicegm.sound import RATE, Clip, Samples, to_16_bits, to_samples
from voicegm.table.problem import Problem
from voicegm.worker import messages_from

Message = tuple[str, Any]

# Each drops or inserts sound, so that the count of samples is off. WASAPI sets none of them.
_SLIPS = ("input_overflow", "input_underflow", "output_overflow", "output_underflow")
_BLOCKS_TIMED = 5


class Callbacks:
    """They only copy; the main thread does the rest."""

    def __init__(self) -> None:
        self.inbox: deque[tuple[Samples, bool]] = deque()  # each sound, and whether it follows
        self.outbox: SimpleQueue[Message] = SimpleQueue()
        self._position = 0  # samples played, at the speaker's own rate
        self._playing: deque[Samples] = deque()

    def hear(self, heard: Samples, frames: int, timing: Any, status: Any) -> None:
        self.outbox.put(("heard", _block(heard, status)))

    def speak(self, out: Samples, frames: int, timing: Any, status: Any) -> None:
        while self.inbox:
            sound, follows = self.inbox.popleft()
            if not follows:
                self._playing.clear()
            start = self._position + sum(map(len, self._playing))
            self.outbox.put(("started", (start, len(sound))))
            self._playing.append(sound)
        self._fill(out)
        ahead = timing.outputBufferDacTime - timing.currentTime
        self.outbox.put(("played", (_block(out[:, :1], status), self._position, ahead)))
        self._position += frames

    def _fill(self, out: Samples) -> None:
        while len(out) and self._playing:
            sound = self._playing.popleft()
            now, rest = sound[: len(out)], sound[len(out) :]
            out[: len(now)] = now[:, None]
            out = out[len(now) :]
            if len(rest):
                self._playing.appendleft(rest)
        out.fill(0)


def _block(samples: Samples, status: Any) -> Block:
    return Block(samples.copy(), time.perf_counter(), any(getattr(status, s) for s in _SLIPS))


class Card:
    """Turns what the callbacks tell into messages for `SoundCard`."""

    def __init__(self, input_name: str | None, output_name: str | None, channels: int | None):
        self.callbacks = callbacks = Callbacks()
        is_deaf = (input_name or "").casefold() == NO_MICROPHONE
        microphone = None if is_deaf else find_device("input", input_name)
        speaker = find_device("output", output_name)
        try:
            self._microphone = microphone and open_microphone(microphone, channels, callbacks.hear)
            self._speaker = open_speaker(speaker, callbacks.speak)
        except RefusedError as fault:
            names = {"microphone": (microphone or speaker).name, "speaker": speaker.name}
            raise Problem("device_refused", **names, cause=str(fault)) from None
        # With no microphone, silence is heard at the speaker's pace.
        pacer = self._microphone.stream if self._microphone else self._speaker
        self._channels = pacer.channels if self._microphone else 1
        self._input_delay = self._microphone.delay if self._microphone else 0.0
        self._heard = Track(round(pacer.samplerate), self._channels)
        self._played = Track(round(self._speaker.samplerate), 1)
        self._timeline: Timeline | None = None
        self._sounded: deque[float] = deque(maxlen=_BLOCKS_TIMED)  # when sample 0 did, by each
        self._most_ahead = 0.0

    def play(self, clip: Clip, follows: bool) -> None:
        self.callbacks.inbox.append((clip.at(self._played.clock.rate), follows))

    def next_messages(self) -> Iterator[Message]:
        """Waits for one callback."""
        kind, content = self.callbacks.outbox.get()
        if kind == "heard":
            self._heard.add(content)
        elif kind == "played":
            self._note_played(*content)
        if not self._timeline and self._heard.clock.is_sure and self._played.clock.is_sure:
            yield self._open()
        if not self._timeline:
            return
        if kind == "started":
            start, length = (samples * RATE // self._played.clock.rate for samples in content)
            yield kind, self._timeline.schedule(start, length)
        sound, was_lost = self._timeline.advance()
        if was_lost:
            yield "overflow", None
        if sound is not None:
            yield "block", (to_16_bits(sound), self._origin())

    def _note_played(self, block: Block, position: int, ahead: float) -> None:
        """`ahead` is the seconds until the block sounds. Some host APIs give no time, or zero."""
        ahead = ahead if ahead > 0 else self._speaker.latency
        self._sounded.append(block.at + ahead - position / self._played.clock.rate)
        if not self._timeline:
            self._most_ahead = max(self._most_ahead, ahead)
        # A sound server asks for blocks now earlier and now later, but they sound at one pace.
        block = replace(block, at=block.at + ahead - self._most_ahead)
        self._played.add(block)
        if not self._microphone:
            self._heard.add(Block(np.zeros_like(block.samples), block.at))

    def _open(self) -> Message:
        output_delay = float(np.median(self._sounded)) - self._played.clock.origin
        lead = min(output_delay, LATENCY) / 2 if self._microphone else 0
        self._timeline = Timeline(self._heard, self._played, lead)
        latency = to_samples(output_delay - lead + self._input_delay)
        is_filtered = bool(self._microphone and self._microphone.is_filtered)
        return "open", (self._channels, latency, is_filtered, self._origin())

    def _origin(self) -> float:
        """The `time.perf_counter()` at which the sound of sample 0 was in the room."""
        return self._heard.clock.origin - self._input_delay


def serve(parent: Connection) -> None:
    messages = messages_from(parent)
    try:
        sounddevice()  # PortAudio looks for devices while the parent is still loading
        card = Card(*next(messages))
    except Problem as problem:
        parent.send(("problem", (problem.key, problem.details)))
        return

    def take_sounds() -> None:
        for clip, follows in messages:
            card.play(clip, follows)
        os._exit(0)  # the parent has gone, and closing a stream can hang

    Thread(target=take_sounds, daemon=True).start()
    while True:
        for message in card.next_messages():
            parent.send(message)
