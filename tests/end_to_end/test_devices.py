"""Devices and echoes as they really are, through the virtual sound card."""

from threading import Timer

import numpy as np
import pytest
import soundfile
import soxr

from lab.simulation.mouths import FLITE_VOICES, SyntheticMouth
from lab.simulation.robots import Robots
from lab.simulation.room import Room
from lab.simulation.sound_card import DEVICES
from tests.support.commands import saved_game, voicegm
from voicegm.hearing.echo.delay import correlate
from voicegm.sound import RATE, to_samples

TWO = ("tiger", "panda")
MINE = ("thats-mine", "--players=tiger,panda", "--seed=1", *DEVICES)

ONLY_ONE_RATE = """
import sounddevice

usual_devices = sounddevice.query_devices

def one_rate(usual_stream):
    def stream(samplerate, *arguments, **options):
        if samplerate != {rate}:
            raise sounddevice.PortAudioError("Invalid sample rate")
        return usual_stream(samplerate, *arguments, **options)
    return stream

def devices(*which):
    found = usual_devices(*which)
    return found if which else [entry | dict(default_samplerate={rate}) for entry in found]

sounddevice.InputStream = one_rate(sounddevice.InputStream)
sounddevice.OutputStream = one_rate(sounddevice.OutputStream)
sounddevice.query_devices = devices
"""

# PulseAudio's own convolver slips at random on a busy machine, and enough slips rightly put the
# races on the tone. This one is exact to the sample. It works in partitions of one block, since a
# slow callback would itself drop sound.
STEADY_ECHO = """
import numpy as np, sounddevice

usual_stream, response = sounddevice.OutputStream, np.load({file!r})

def stream(samplerate, blocksize, callback, **options):
    assert samplerate == 48_000
    parts = np.pad(response, (0, -len(response) % blocksize)).reshape(-1, blocksize)
    spectra = np.fft.rfft(parts, 2 * blocksize)
    past, frame = np.zeros_like(spectra), np.zeros(2 * blocksize)

    def through_the_room(out, frames, *rest):
        callback(out, frames, *rest)
        frame[:frames], frame[frames:] = frame[frames:], out[:, 0]
        past[1:], past[0] = past[:-1], np.fft.rfft(frame)
        out[:] = np.fft.irfft(np.einsum("pb,pb->b", past, spectra))[frames:, None]

    return usual_stream(samplerate, blocksize, callback=through_the_room, **options)

sounddevice.OutputStream = stream
"""


class Polite(Robots):
    overlapping = 0


def table(sound_card, robots=Polite):
    return robots(list(map(SyntheticMouth, FLITE_VOICES[:2])), TWO, sound_card.speak, saved_game)


def calls(robots):
    return [(record["player"], record["words"]) for record in robots.of_type("heard")]


def start_game_with(code, sound_card, folder):
    """It runs first in each of the game's processes, the sound card's worker too."""
    (folder / "sitecustomize.py").write_text(code)
    sound_card.more_environment = {"PYTHONPATH": str(folder)}


def echo_delay(recording):
    heard, _ = soundfile.read(recording / "input.wav", 3 * RATE, always_2d=True)
    played, _ = soundfile.read(recording / "played.wav", 3 * RATE)
    return np.argmax(correlate(heard[RATE:, 0], played).scores()) / RATE


def test_players_call_over_a_late_reverberant_echo(sound_card, tmp_path):
    response = np.pad(Room().response(0)[:, 0], (to_samples(0.15), 0))
    np.save(file := str(tmp_path / "response.npy"), soxr.resample(response, RATE, 48_000) / 3)
    start_game_with(STEADY_ECHO.format(file=file), sound_card, tmp_path)
    robots = table(sound_card)
    status = sound_card.play(
        robots, *MINE, "--record", tmp_path / "r", until=lambda: len(calls(robots)) == 6
    )
    assert status == 0
    assert echo_delay(tmp_path / "r") > 0.2  # the card's own 0.1 s, and the room's 0.15
    assert "Shout as soon as you know" in robots.said
    assert "Wait for the beep" not in robots.said
    assert not robots.of_type("wrong_slap", "false_start"), robots.said
    meant = iter(robots.meant)
    assert all(call in meant for call in calls(robots))
    assert len(robots.meant) <= 8, robots.said
    assert voicegm("replay", tmp_path / "r", "--json").of_type("heard") == robots.of_type("heard")


def test_the_game_waits_for_a_device_that_vanishes_and_carries_on(sound_card):
    class Clumsy(Polite):
        def report(self, record):
            if (
                record["type"] == "listen"
                and len(calls(self)) == 1
                and not self.of_type("unplugged")
            ):
                self.records.append({"type": "unplugged"})
                sound_card.unplug()
                return
            super().report(record)
            if record["type"] == "paused":
                self.saved = saved_game()
                Timer(2, sound_card.plug_in).start()

        def _once_more(self, game):
            return self.play(game)

    robots = table(sound_card, Clumsy)
    assert (
        sound_card.play(robots, *MINE, "--rule=start=tone", until=lambda: len(calls(robots)) == 3)
        == 0
    )
    assert len(robots.of_type("paused")) == 1
    assert "I can hear you again" in robots.said
    assert "I lost some sound there, so once more." in robots.said
    assert saved_game().actions[: len(robots.saved.actions)] == robots.saved.actions != ()


@pytest.mark.parametrize("rate", [8_000, 44_100, 96_000])
def test_a_device_that_offers_only_one_rate(rate, sound_card, tmp_path):
    start_game_with(ONLY_ONE_RATE.format(rate=rate), sound_card, tmp_path)
    robots = table(sound_card)
    assert sound_card.play(robots, *MINE, "--rule=start=tone", until=lambda: calls(robots)) == 0
    assert calls(robots) == robots.meant[-1:]


@pytest.mark.parametrize("typed", ["A", "ש"], ids=["caps lock", "Hebrew layout"])
def test_with_no_microphone_a_buzzer_plays_against_a_computer(typed, sound_card):
    class Fingers(Polite):
        def _answer(self, options):
            return sound_card.press(typed)

    robots = table(sound_card, Fingers)
    flags = ("--key=tiger=a", "--computer=easy", "--input-device=none", "--rule=start=tone")
    assert sound_card.play(robots, "thats-mine", *flags, until=lambda: calls(robots)) == 0
    assert calls(robots) == [("tiger", "mine")]
    assert not robots.of_type("false_start")


def test_a_game_with_no_visual_cpp_runtime_names_it(sound_card, tmp_path, capfd):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing')")
    sound_card.more_environment = {"PYTHONPATH": str(tmp_path)}
    assert sound_card.play(table(sound_card), *MINE) == 1
    assert "because Microsoft's Visual C++ runtime is missing" in capfd.readouterr().err
