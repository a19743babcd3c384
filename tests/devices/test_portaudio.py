"""With a stand-in that answers as sounddevice 0.5 does."""

from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
import sounddevice

from voicegm.devices import portaudio
from voicegm.devices.sound_card_worker import Callbacks

ARRAY = "Microphone Array (Realtek High Definition Audio)"
SPEAKERS = "Speakers (Realtek High Definition Audio)"
LINUX = {"ALSA": [(b"Webcam", 1, 0), (b"Mikrofon f\xfcr USB", 1, 0), (b"Headset", 1, 2)]}
WINDOWS = {
    "MME": [(ARRAY[:31].encode(), 2, 0), (SPEAKERS[:31].encode(), 0, 2)],
    "Windows DirectSound": [(ARRAY.encode(), 2, 0), (SPEAKERS.encode(), 0, 2)],
    "Windows WASAPI": [
        (b"Webcam", 1, 0),
        (ARRAY.encode(), 2, 0),
        (SPEAKERS.encode(), 0, 2),
        (f"{SPEAKERS} [Loopback]".encode(), 2, 0),
    ],
}


@pytest.fixture
def computer(monkeypatch):
    def with_devices(apis, default_inputs):
        entries = [(at, *device) for at, listed in enumerate(apis.values()) for device in listed]

        def query_devices(index=None):
            if index is None:
                return tuple(map(query_devices, range(len(entries))))
            if index >= len(entries):
                raise sounddevice.PortAudioError(f"Error querying device {index}")
            api, name, inputs, outputs = entries[index]
            channels = {"max_input_channels": inputs, "max_output_channels": outputs}
            return {"name": name.decode(), "hostapi": api, "default_samplerate": 48e3, **channels}

        def query_hostapis(api):
            defaults = {"default_input_device": default_inputs[api], "default_output_device": -1}
            return {"name": list(apis)[api], **defaults}

        library = mock.Mock(
            query_devices=query_devices,
            query_hostapis=query_hostapis,
            default=SimpleNamespace(hostapi=0),
            **{
                name: getattr(sounddevice, name)
                for name in ("PortAudioError", "WasapiSettings", "_lib")
            },
        )
        monkeypatch.setattr(portaudio, "sounddevice", lambda: library)
        return library

    return with_devices


def names(direction):
    return [device.name for device in portaudio.devices(direction)]


def test_a_name_that_is_not_utf8_leaves_the_other_devices_listed_and_usable(computer):
    computer(LINUX, [1])
    assert names("input") == ["Webcam", "Headset"]
    assert portaudio.find_device("input", "head").index == 2
    assert portaudio.find_device("input", None).name == "Webcam"


def test_windows_lists_each_device_once_by_its_whole_name_and_in_one_host_api(computer):
    computer(WINDOWS, [0, 2, 5])
    assert (names("input"), names("output")) == (["Webcam", ARRAY], [SPEAKERS])
    for name in (None, "realtek"):
        found = [portaudio.find_device(side, name).index for side in ("input", "output")]
        assert found == [5, 6]


def test_windows_converts_rates_and_asks_for_raw_sound_from_the_microphone_alone(computer):
    computer(WINDOWS, [0, 2, 5])
    for side, raw in (("input", [True, False]), ("output", [False])):
        tried = [
            s._streaminfo
            for s in portaudio.stream_settings(portaudio.find_device(side, None), side)
        ]
        assert all(info.flags & sounddevice._lib.paWinWasapiAutoConvert for info in tried)
        assert [info.streamOption == sounddevice._lib.eStreamOptionRaw for info in tried] == raw


def turn(card):
    """One block of 4 samples: what is played, and where new sounds start."""
    out = np.full((4, 2), np.nan, np.float32)
    timing = SimpleNamespace(currentTime=0, outputBufferDacTime=0)
    card.speak(out, 4, timing, sounddevice.CallbackFlags())
    *starts, (_, (block, *_)) = (card.outbox.get() for _ in range(card.outbox.qsize()))
    assert np.array_equal(block.samples[:, 0], out[:, 0]), "the ear is given what was played"
    return list(out[:, 1]), [(kind, start) for kind, (start, _) in starts]


@pytest.mark.parametrize("flag", ["paInputOverflow", "paInputUnderflow", "paOutputUnderflow"])
def test_sound_that_is_dropped_or_inserted_on_either_side_is_told(flag):
    card = Callbacks()
    for name in (flag, "paPrimingOutput"):
        status = sounddevice.CallbackFlags(getattr(sounddevice._lib, name))
        card.hear(np.zeros((4, 1), np.float32), 4, None, status)
        assert card.outbox.get()[1].is_flagged == (name == flag)


def test_a_sound_follows_on_the_very_sample_that_is_told_or_cuts_off_all_that_waits():
    card = Callbacks()
    card.inbox += [(np.full(5, 1), False), (np.full(9, 2), True), (np.full(9, 3), True)]
    assert turn(card) == ([1, 1, 1, 1], [("started", 0), ("started", 5), ("started", 14)])
    assert turn(card) == ([1, 2, 2, 2], [])
    card.inbox.append((np.full(2, 4), False))
    assert turn(card) == ([4, 4, 0, 0], [("started", 8)])
    card.inbox.append((np.full(1, 5), True))
    assert turn(card) == ([5, 0, 0, 0], [("started", 12)])
