"""A laptop in a room, in simulated time, that stands in for sounddevice on Windows and macOS.

Each host API keeps the buffers, reports the latency and sets the flags that it does in PortAudio
19.7: `pa_win_wasapi.c`, `pa_win_wmme.c` and `pa_mac_core.c`. The hardware's delays are made up.
"""

from collections import deque
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import ceil
from types import SimpleNamespace

import numpy as np
import sounddevice
from scipy.interpolate import make_interp_spline

from voicegm.devices.sound_card_worker import Card
from voicegm.sound import RATE
from voicegm.table.problem import Problem
from voicegm.worker import WorkerGoneError

AIR_RATE = 48_000
TICK = 0.002  # seconds between two looks at the buffers, as in WASAPI's loop
SPLINE_EDGE = 8  # samples on each side of a packet that place it between two clocks' samples
E_ACCESSDENIED, RAW_MODE_UNSUPPORTED, DEVICE_IN_USE = -2147024891, -2004287449, -2004287478
_lib = sounddevice._lib


@dataclass(frozen=True)
class Buffers:
    """In samples."""

    packet: int  # that the device gives or takes at a time
    capacity: int
    reported: int  # as the stream's latency


class Wasapi:
    """It drains the input's buffer all the time, but reports the whole of it."""

    name = "Windows WASAPI"
    tells_of_losses = False
    denial = ("Invalid device", _lib.paInvalidDevice, E_ACCESSDENIED)

    def buffers(self, is_input, rate, block, latency, hardware):
        capacity = block + max(block, round(latency * rate))
        return Buffers(rate // 100, capacity, capacity)

    def low_latency(self, hardware):
        return 0.003  # the device's shortest period


class Mme:
    """A ring of buffers of one block each. It knows nothing of the device."""

    name = "MME"
    tells_of_losses = True
    denial = ("Unanticipated host error", _lib.paUnanticipatedHostError, 1)

    def buffers(self, is_input, rate, block, latency, hardware):
        queued = ceil(latency * rate / block) * block
        return Buffers(block, queued + block, block if is_input else queued)

    def low_latency(self, hardware):
        return 0.09


class CoreAudio:
    """One large buffer, whose blocks all call back together. A denied microphone gives zeros."""

    name = "Core Audio"
    tells_of_losses = True
    denial = None

    def buffers(self, is_input, rate, block, latency, hardware):
        size = min(max(ceil((latency - hardware) * rate / block), 1) * block, 4096)
        return Buffers(size, size, size + round(hardware * rate))

    def low_latency(self, hardware):
        return hardware + 64 / 48_000


HOST_APIS = {api.name: api for api in (Wasapi(), Mme(), CoreAudio())}


@dataclass(frozen=True)
class Hardware:
    rate: int = 48_000
    delay: float = 0.008  # seconds between the air and the host API's buffer
    hidden_delay: float = 0  # on top of that, and known to no host API: a Bluetooth link
    drift_ppm: float = 0
    error: int = 0  # the system's code, if the device does not open


_USUAL = Hardware()


class Laptop:
    """Stands in for the module `sounddevice`. `now` stands in for `time.perf_counter()`."""

    PortAudioError = sounddevice.PortAudioError
    WasapiSettings = sounddevice.WasapiSettings
    default = SimpleNamespace(hostapi=0)

    def __init__(self, api, microphone=_USUAL, speaker=_USUAL, echo=0.3, longest=40):
        self.api, self.hardware, self.echo = HOST_APIS[api], (microphone, speaker), echo
        self.now = 0.0
        self.is_denied = False
        self.raw_mode = "works"  # or it is "ignored" with a line in the log, or it "fails"
        self.streams = []
        self.loudspeaker = np.zeros(longest * AIR_RATE)
        self.voices = np.zeros(longest * AIR_RATE)
        self._host_error = SimpleNamespace(errorCode=0)
        self._lib = SimpleNamespace(
            eStreamOptionRaw=_lib.eStreamOptionRaw, Pa_GetLastHostErrorInfo=lambda: self._host_error
        )
        self.InputStream = partial(self._open, _Input)
        self.OutputStream = partial(self._open, _Output)

    def query_devices(self, index=None):
        listed = [
            {
                "name": name,
                "hostapi": 0,
                "max_input_channels": inputs,
                "max_output_channels": 2 - inputs,
                "default_samplerate": hardware.rate,
                "default_low_input_latency": self.api.low_latency(hardware.delay),
            }
            for name, inputs, hardware in zip(
                ("Array", "Speakers"), (2, 0), self.hardware, strict=True
            )
        ]
        return listed if index is None else listed[index]

    def query_hostapis(self, index):
        return {"name": self.api.name, "default_input_device": 0, "default_output_device": 1}

    def say(self, sound, at):
        """Somebody makes a (samples,) sound at `RATE`, at that second."""
        raised = np.repeat(sound, AIR_RATE // RATE)
        self.voices[round(at * AIR_RATE) :][: len(raised)] += raised

    def stall(self, seconds, at, sides=("input", "output")):
        """The callbacks get no processor, while the devices run on."""
        for stream in self.streams:
            if stream.side in sides:
                stream.stalls.append((at, at + seconds))

    def ask_earlier(self, seconds):
        """The speaker's queue grows or shrinks, as behind a sound server's filter."""
        (speaker,) = (stream for stream in self.streams if stream.side == "output")
        capacity = speaker._buffers.capacity + round(seconds * speaker.samplerate)
        speaker._buffers = replace(speaker._buffers, capacity=capacity)

    def tick(self):
        self.now += TICK
        for stream in self.streams:
            stream.tick(self.now)

    def _open(self, kind, rate, block, device, extra_settings, **options):
        hardware = self.hardware[device]
        if hardware.error:
            self._fail("Invalid device", _lib.paInvalidDevice, hardware.error)
        is_raw = extra_settings and extra_settings._streaminfo.streamOption == _lib.eStreamOptionRaw
        if is_raw and self.raw_mode == "fails":
            self._fail("Invalid device", _lib.paInvalidDevice, RAW_MODE_UNSUPPORTED)
        if is_raw and self.raw_mode == "ignored":
            self._host_error.errorCode = RAW_MODE_UNSUPPORTED
        if kind is _Input and self.is_denied and self.api.denial:
            self._fail(*self.api.denial)
        stream = kind(self, hardware, rate, block, **options)
        stream.is_raw = bool(is_raw) and self.raw_mode == "works"
        return stream

    def _fail(self, text, error, host_error):
        self._host_error.errorCode = host_error
        raise self.PortAudioError(f"Error opening stream: {text}", error)


class _Stream:
    def __init__(self, laptop, hardware, rate, block, channels, latency, callback, dtype):
        self._laptop, self._hardware, self._block, self._callback = (
            laptop,
            hardware,
            block,
            callback,
        )
        self._buffers = laptop.api.buffers(
            self.side == "input", rate, block, latency, hardware.delay
        )
        self.samplerate, self.channels = float(rate), channels
        self.latency = self._buffers.reported / rate
        self.stalls = []
        self.lost = 0  # samples that were dropped, or played as silence
        self._true_rate = rate * (1 + hardware.drift_ppm * 1e-6)
        self._delay = hardware.delay + hardware.hidden_delay
        self._queue = np.zeros(0, np.float32)
        self._passed = 0  # samples, through the device
        self._flags = 0

    def start(self):
        self._began = self._laptop.now + 0.01 + 0.0137 * len(self._laptop.streams)
        self._laptop.streams.append(self)

    def tick(self, now):
        while self._began + (self._passed + self._due_after) / self._true_rate <= now:
            self._move_packet()
            self._passed += self._buffers.packet
        if not any(start <= now < stop for start, stop in self.stalls):
            self._call_back(now)

    def _lose(self, samples, flag):
        self.lost += samples
        self._flags |= flag * self._laptop.api.tells_of_losses

    def _status(self):
        status, self._flags = sounddevice.CallbackFlags(self._flags), 0
        return status

    def _in_the_air(self, offsets, delay):
        """Where samples from the next packet on fall among the air's."""
        return (self._began + (self._passed + offsets) / self._true_rate + delay) * AIR_RATE


class _Input(_Stream):
    side = "input"

    def start(self):
        self._due_after = self._buffers.packet
        self._leftover = np.zeros(0, np.float32)  # less than a block, which PortAudio holds
        self._rng = np.random.default_rng(0)
        super().start()

    def _move_packet(self):
        laptop, packet = self._laptop, self._buffers.packet
        if len(self._queue) + packet > self._buffers.capacity:
            self._lose(packet, _lib.paInputOverflow)
            return
        places = self._in_the_air(np.arange(packet), -self._delay)
        near = np.arange(int(places[0]) - SPLINE_EDGE, int(places[-1]) + SPLINE_EDGE)
        air = laptop.voices[near] + laptop.echo * laptop.loudspeaker[near]
        heard = _between(near, air, places) + self._rng.normal(0, 5e-4, packet)
        self._queue = np.append(self._queue, np.float32(heard * (not laptop.is_denied)))

    def _call_back(self, now):
        if not len(self._queue):
            return
        waiting, self._queue = np.append(self._leftover, self._queue), self._queue[:0]
        *blocks, self._leftover = np.split(
            waiting, range(self._block, len(waiting) + 1, self._block)
        )
        timing = SimpleNamespace(currentTime=now, inputBufferAdcTime=0)
        for block in blocks:
            heard = np.repeat(block[:, None], self.channels, axis=1)
            self._callback(heard, self._block, timing, self._status())


class _Output(_Stream):
    side = "output"
    _due_after = 0

    def start(self):
        self._tail = np.zeros(2 * SPLINE_EDGE)
        super().start()

    def _move_packet(self):
        packet = self._buffers.packet
        sound, self._queue = self._queue[:packet], self._queue[packet:]
        if len(sound) < packet:
            self._lose(packet - len(sound), _lib.paOutputUnderflow)
        sound = np.concatenate([self._tail, sound, np.zeros(packet - len(sound))])
        self._tail = sound[-len(self._tail) :]
        places = self._in_the_air(np.arange(-len(self._tail), packet), self._delay)
        near = np.arange(ceil(places[SPLINE_EDGE]), ceil(places[-SPLINE_EDGE]))
        self._laptop.loudspeaker[near] = _between(places, sound, near)

    def _call_back(self, now):
        while len(self._queue) < self._buffers.packet or (
            len(self._queue) + self._block <= self._buffers.capacity
        ):
            # Only Core Audio adds the device's own delay to the sound that is queued.
            known_delay = self._hardware.delay * isinstance(self._laptop.api, CoreAudio)
            sounds_at = self._in_the_air(len(self._queue), known_delay) / AIR_RATE
            timing = SimpleNamespace(currentTime=now, outputBufferDacTime=sounds_at)
            out = np.full((self._block, self.channels), np.nan, np.float32)
            self._callback(out, self._block, timing, self._status())
            self._queue = np.append(self._queue, out[:, 0])


def _between(places, samples, wanted):
    if not samples.any():
        return np.zeros(len(wanted))
    return make_interp_spline(places, samples, k=3, check_finite=False)(wanted)


class InlineWorker:
    """The sound card's worker, in this process. Waiting for it lets the laptop's time pass."""

    def __init__(self, laptop):
        self._laptop, self._card, self._messages = laptop, None, deque()

    def send(self, message):
        if self._card:
            self._card.play(*message)
            return
        try:
            self._card = Card(*message)
        except Problem as problem:
            self._messages.append(("problem", (problem.key, problem.details)))

    def receive(self, timeout):
        deadline = self._laptop.now + timeout
        while not self._messages:
            if self._laptop.now > deadline:
                raise WorkerGoneError
            self._laptop.tick()
            callbacks = range(self._card.callbacks.outbox.qsize())
            self._messages += chain.from_iterable(self._card.next_messages() for _ in callbacks)
        return self._messages.popleft()

    def close(self):
        self._laptop.streams.clear()
