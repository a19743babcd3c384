"""Finding a device by its name."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from voicegm.table.problem import Problem

Direction = Literal["input", "output"]

NO_MICROPHONE = "none"  # as a device's name: the table plays with keys alone
# Windows lists each device once for every host API. Only this one has both the whole names and a
# way round the system's effects on the microphone.
WASAPI = "Windows WASAPI"
MME = "MME"
CORE_AUDIO = "Core Audio"
_LOOPBACK = "[Loopback]"  # ends the name under which WASAPI lists a speaker as a microphone


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    channels: int
    rate: int
    host_api: str = ""
    is_default: bool = False


def sounddevice() -> Any:
    """Imported late: without the system's PortAudio it fails, and typed play must still work."""
    try:
        import sounddevice
    except OSError as fault:
        # On Windows and macOS it comes with sounddevice, and no system package would help.
        is_bundled = sys.platform in ("win32", "darwin")
        raise Problem("broken_portaudio" if is_bundled else "no_portaudio") from fault
    return sounddevice


def devices(direction: Direction) -> list[Device]:
    entries = list(_entries())
    apis = {e["hostapi"]: sounddevice().query_hostapis(e["hostapi"]) for _, e in entries}
    if wasapi := {number: api for number, api in apis.items() if api["name"] == WASAPI}:
        apis = wasapi
    return [
        Device(
            index,
            entry["name"],
            channels,
            round(entry["default_samplerate"]),
            api["name"],
            index == api[f"default_{direction}_device"]
            and (bool(wasapi) or entry["hostapi"] == sounddevice().default.hostapi),
        )
        for index, entry in entries
        if (api := apis.get(entry["hostapi"]))
        and (channels := entry[f"max_{direction}_channels"])
        and not entry["name"].endswith(_LOOPBACK)
    ]


def _entries() -> Iterator[tuple[int, Any]]:
    """One name that is not UTF-8 makes the whole list fail. Then each is asked for by itself."""
    library = sounddevice()
    try:
        yield from enumerate(library.query_devices())
    except UnicodeDecodeError:
        with suppress(library.PortAudioError):  # past the last device
            for index in count():
                with suppress(UnicodeDecodeError):
                    yield index, library.query_devices(index)


def find_device(direction: Direction, name: str | None) -> Device:
    """By its whole name, else by a part of it. With no name, the system's default."""
    present = devices(direction)
    if not present:
        raise Problem(f"no_{direction}_device", name=name)
    if name is None:
        return next((device for device in present if device.is_default), present[0])
    wanted = name.strip().casefold()
    found = [device for device in present if device.name.casefold() == wanted]
    found = found or [device for device in present if wanted in device.name.casefold()]
    if not found:
        known = tuple(dict.fromkeys(device.name for device in present))
        raise Problem(f"no_such_{direction}_device", name=name, known=known)
    return found[0]


def stream_settings(device: Device, direction: Direction) -> list[Any]:
    """The `extra_settings` to try, best first."""
    if device.host_api != WASAPI:
        return [None]
    library = sounddevice()
    # Without the conversion, a stream must have the very rate and channels of the system's mix.
    usual, raw = (library.WasapiSettings(auto_convert=True) for _ in range(2))
    # Noise and echo effects duck a second caller, and spoil the removal of our own echo.
    raw._streaminfo.streamOption = library._lib.eStreamOptionRaw  # sounddevice has no name for it
    return [raw, usual] if direction == "input" else [usual]


def last_host_error() -> int:
    """The system's own code, unsigned. sounddevice tells it for only one of PortAudio's errors."""
    return int(sounddevice()._lib.Pa_GetLastHostErrorInfo().errorCode) & 0xFFFFFFFF
