from types import SimpleNamespace

from voicegm.devices import portaudio

NAMES = (b"Webcam", b"Mikrofon f\xfcr USB", b"Headset")


class PortAudioError(Exception):
    pass


def query_devices(index=None):
    """As sounddevice 0.5 does it."""
    if index is None:
        return tuple(map(query_devices, range(len(NAMES))))
    if index >= len(NAMES):
        raise PortAudioError(f"Error querying device {index}")
    return {"name": NAMES[index].decode(), "max_input_channels": 1, "default_samplerate": 48e3}


def test_a_name_that_is_not_utf8_leaves_the_other_devices_listed_and_usable(monkeypatch):
    default = SimpleNamespace(device={"input": 1})
    library = SimpleNamespace(
        query_devices=query_devices, PortAudioError=PortAudioError, default=default
    )
    monkeypatch.setattr(portaudio, "sounddevice", lambda: library)
    assert [(d.index, d.name) for d in portaudio.devices("input")] == [
        (0, "Webcam"),
        (2, "Headset"),
    ]
    assert portaudio.find_device("input", "head").index == 2
    assert portaudio.find_device("input", None).name == "Webcam"
