"""Opening the microphone and the speaker, each as a stream of its own.

One stream for both would add a hidden buffer on macOS, and fill no output ahead on Windows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

from voicegm.devices.portaudio import (
    CORE_AUDIO,
    MME,
    WASAPI,
    Device,
    last_host_error,
    sounddevice,
    stream_settings,
)
from voicegm.sound import RATE
from voicegm.table.problem import Problem

LATENCY = 0.1  # seconds of buffer each way: below this a busy laptop drops blocks
_BLOCK = 0.025  # seconds
_CORE_AUDIO_BLOCK = 1024  # samples: it divides that system's buffer, so none are left waiting
_MOST_REAL_CHANNELS = 16  # sound servers claim 32 or more, whatever is plugged in
_MOST_CHANNELS = 10  # one for each player
_USUAL_RATES = (48_000, 44_100, RATE)

# Windows' own error codes, which PortAudio only logs.
_RAW_MODE_UNSUPPORTED = 0x88890027
_DENIED = {WASAPI: 0x80070005, MME: 1}  # E_ACCESSDENIED and MMSYSERR_ERROR


class RefusedError(Exception):
    """A device opens in no way. Its text is PortAudio's."""


@dataclass(frozen=True)
class Microphone:
    stream: Any
    delay: float  # seconds that a sound takes to reach the stream's buffer, where that is known
    is_filtered: bool  # the system's noise and echo effects could not be turned off


def open_microphone(
    device: Device, channels: int | None, callback: Callable[..., None]
) -> Microphone:
    offered = device.channels if device.channels <= _MOST_REAL_CHANNELS else 2
    channels = min(channels or offered, device.channels, _MOST_CHANNELS)
    settings = stream_settings(device, "input")
    try:
        stream, used = _start(sounddevice().InputStream, device, channels, settings, callback)
    except RefusedError:
        if device.host_api in _DENIED and last_host_error() == _DENIED[device.host_api]:
            raise Problem("microphone_denied") from None
        raise
    is_filtered = device.host_api == WASAPI and (
        used is not settings[0] or last_host_error() == _RAW_MODE_UNSUPPORTED
    )
    return Microphone(stream, _hardware_delay(device), is_filtered)


def open_speaker(device: Device, callback: Callable[..., None]) -> Any:
    settings = stream_settings(device, "output")
    channels = min(device.channels, 2)
    return _start(sounddevice().OutputStream, device, channels, settings, callback)[0]


def _hardware_delay(microphone: Device) -> float:
    """Only Core Audio asks the device. The other host APIs give a buffer's size or a constant."""
    if microphone.host_api != CORE_AUDIO:
        return 0
    return float(sounddevice().query_devices(microphone.index)["default_low_input_latency"])


def _start(
    kind: Any, device: Device, channels: int, settings: list[Any], callback: Callable[..., None]
) -> tuple[Any, Any]:
    """The running stream, and the first of the settings that the device took."""
    # A sound server's "own" rate is made up. It runs at 48 kHz, and its resampler slips by a
    # sample now and then, which undoes the removal of the echo.
    own_rate = () if device.channels > _MOST_REAL_CHANNELS else (device.rate,)
    rates = dict.fromkeys((*own_rate, *_USUAL_RATES, device.rate))
    wiring = {"device": device.index, "channels": channels, "callback": callback}
    causes = []
    for extra, rate in product(settings, rates):
        block = _CORE_AUDIO_BLOCK if device.host_api == CORE_AUDIO else round(rate * _BLOCK)
        try:
            options = {"dtype": "float32", "latency": LATENCY, "extra_settings": extra}
            stream = kind(rate, block, **options, **wiring)
            stream.start()
        except sounddevice().PortAudioError as fault:
            causes.append(str(fault.args[0]))
        else:
            return stream, extra
    raise RefusedError(causes[0])
