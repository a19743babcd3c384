"""Finding a device by its name."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from voicegm.table.problem import Problem

Direction = Literal["input", "output"]

NO_MICROPHONE = "none"  # as a device's name: the table plays with keys alone


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    channels: int
    rate: int


def sounddevice() -> Any:
    """Imported late: without the system's PortAudio it fails, and typed play must still work."""
    try:
        import sounddevice
    except OSError as fault:
        raise Problem("no_portaudio") from fault
    return sounddevice


def devices(direction: Direction) -> list[Device]:
    return [
        Device(index, entry["name"], channels, round(entry["default_samplerate"]))
        for index, entry in _entries()
        if (channels := entry[f"max_{direction}_channels"])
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
        default = sounddevice().default.device[direction]
        return next((device for device in present if device.index == default), present[0])
    wanted = name.strip().casefold()
    found = [device for device in present if device.name.casefold() == wanted]
    found = found or [device for device in present if wanted in device.name.casefold()]
    if not found:
        known = tuple(dict.fromkeys(device.name for device in present))
        raise Problem(f"no_such_{direction}_device", name=name, known=known)
    return found[0]
