"""The real sound card's code on stand-ins for Windows and macOS, whose true times are known."""

import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from lab.simulation.host_apis import (
    AIR_RATE,
    DEVICE_IN_USE,
    HOST_APIS,
    Hardware,
    InlineWorker,
    Laptop,
)
from tests.support.commands import voicegm
from voicegm.devices.portaudio import CORE_AUDIO, MME, WASAPI
from voicegm.devices.room import RealRoom
from voicegm.devices.sound_card import SoundCard
from voicegm.frontends.room.mouth import Mouth
from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.listener import Listener
from voicegm.sound import RATE, Clip, to_samples, to_seconds
from voicegm.speaking.tones import RACE_TONE
from voicegm.table.problem import Problem

every_api = pytest.mark.parametrize("api", HOST_APIS)
HISS = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)
CLICK = np.full(8, 0.9)
CLOSE = 0.012  # seconds: the stand-ins' hardware takes 0.008, which Windows does not tell


@pytest.fixture
def laptop_with(monkeypatch):
    def build(api, **options):
        laptop = Laptop(api, **options)
        monkeypatch.setitem(sys.modules, "sounddevice", laptop)
        clock = SimpleNamespace(perf_counter=lambda: laptop.now)
        for module in ("sound_card_worker", "room"):
            monkeypatch.setattr(f"voicegm.devices.{module}.time", clock)
        monkeypatch.setattr("voicegm.devices.sound_card.Worker", lambda _: InlineWorker(laptop))
        return laptop

    return build


def open_room(microphone=None, presses=list):
    return RealRoom(lambda: SoundCard(microphone, None, None), presses, pytest.fail, lambda _: None)


def key_after_voice(laptop, seconds, meanwhile=lambda: None):
    """Seconds by which a key lands later than a sound that was made with it."""
    room = open_room(presses=lambda: [("a", seconds)])
    meanwhile()
    laptop.say(CLICK, at=seconds)
    heard, _ = room.read(to_samples(seconds + 0.3))
    return to_seconds(room.keys()[0][1] - np.argmax(heard[:, 0] > 0.4))


def echo_delay(room):
    """In seconds, of a sound that is played now. It is where the sound card says it is."""
    start = room.play(Clip(HISS)) - room._position
    heard, played = room.read(start + 2 * RATE)
    assert np.argmax(abs(played) > 0.02) == pytest.approx(start, abs=3)
    scores = correlate(heard[:, 0], np.pad(played, (RATE, 0))).scores()
    assert scores.max() > 20
    return to_seconds(np.argmax(scores))


def cue_error(laptop, room):
    """Seconds by which the page is told of a tone later than the table hears it."""
    mouth, told = Mouth(room, Listener(room.read, 2, room.latency), None, (), lambda: None), []
    mouth.play(HISS)
    quiet_from = round((laptop.now + 0.05) * AIR_RATE)
    mouth.play(
        RACE_TONE, foretell=lambda cue: told.append(laptop.now + room.seconds_until(cue.start))
    )
    return (
        told[0] - (quiet_from + np.argmax(abs(laptop.loudspeaker[quiet_from:]) > 0.02)) / AIR_RATE
    )


@every_api
def test_a_key_lands_with_a_shout_that_was_made_at_the_same_moment(api, laptop_with):
    assert abs(key_after_voice(laptop_with(api), 1.0)) < CLOSE


def test_a_macs_slow_microphone_does_not_put_keys_ahead(laptop_with):
    assert abs(key_after_voice(laptop_with(CORE_AUDIO, microphone=Hardware(delay=0.05)), 1)) < 0.004


@every_api
@pytest.mark.parametrize(
    "options",
    [{}, {"speaker": Hardware(44_100, hidden_delay=0.275)}, {"echo": 0}],
    ids=["built in", "Bluetooth", "headphones"],
)
def test_the_page_is_told_when_the_table_hears_a_cue(api, options, laptop_with):
    assert abs(cue_error(laptop_with(api, **options), open_room())) < CLOSE


@every_api
def test_with_no_microphone_the_cue_is_timed_by_the_speaker(api, laptop_with):
    laptop, room = laptop_with(api), open_room("none")
    sounds_at = laptop.now + room.seconds_until(room.latency) + to_seconds(room.play(Clip(HISS)))
    room.read(RATE)
    assert abs(sounds_at - np.argmax(abs(laptop.loudspeaker) > 0.02) / AIR_RATE) < CLOSE


@every_api
@pytest.mark.parametrize("sides", [["input"], ["output"], ["input", "output"]], ids="+".join)
def test_dropped_sound_is_told_and_the_echo_keeps_its_delay(api, sides, laptop_with):
    laptop, room = laptop_with(api), open_room()
    usual = echo_delay(room)
    laptop.stall(0.6, laptop.now + 0.1, sides)
    room.read(2 * RATE)
    assert room.overflows == 1
    assert echo_delay(room) == pytest.approx(usual, abs=CLOSE)


@pytest.mark.parametrize("stall", [0.16, 0.25, 2.5])
def test_windows_tells_of_a_loss_before_it_hands_on_the_sound_after_it(stall, laptop_with):
    laptop, room = laptop_with(WASAPI), open_room()
    laptop.stall(stall, 1, ["input"])
    laptop.say(CLICK, at=1 + stall + 0.02)
    while room.read(256)[0].max() < 0.4:
        pass
    assert laptop.streams[0].lost
    assert room.overflows == 1


@every_api
def test_keys_are_timed_anew_after_a_loss(api, laptop_with):
    laptop = laptop_with(api)
    assert abs(key_after_voice(laptop, 3, lambda: laptop.stall(0.5, at=1))) < CLOSE


@every_api
@pytest.mark.parametrize("seed", range(3))
def test_stalls_that_the_buffers_ride_out_spoil_nothing(api, seed, laptop_with):
    laptop, room, rng = laptop_with(api), open_room(), np.random.default_rng(seed)
    usual, at = echo_delay(room), laptop.now
    for _ in range(40):
        laptop.stall(seconds := rng.uniform(0.02, 0.07), at)
        at += seconds + rng.uniform(0.004, 0.05)
    assert echo_delay(room) == echo_delay(room) == usual
    assert [stream.lost for stream in laptop.streams] == [0, 0]
    assert room.overflows == 0


@every_api
@pytest.mark.parametrize("microphone", [None, "none"])
def test_a_speaker_whose_queue_grows_and_shrinks_has_lost_nothing(api, microphone, laptop_with):
    laptop, room = laptop_with(api), open_room(microphone)
    for seconds in (0.1, -0.1, 0.05, -0.05):
        laptop.ask_earlier(seconds)
        room.read(RATE)
    assert room.overflows == 0


def test_a_stream_that_keeps_losing_sound_is_no_lost_device(laptop_with):
    laptop, room = laptop_with(WASAPI), open_room()
    for at in np.arange(0.5, 9, 0.25):
        laptop.stall(0.2, at)
    room.read(6 * RATE)
    assert room.overflows > 1


@pytest.mark.parametrize("drift_ppm", [-4000, 4000])
def test_two_clocks_that_drift_apart_are_lined_up_again_in_silence(drift_ppm, laptop_with):
    """As much as in 40 minutes at 50 ppm."""
    laptop = laptop_with(WASAPI, speaker=Hardware(drift_ppm=drift_ppm))
    room = open_room()
    room.read(30 * RATE)
    start = room.play(Clip(np.float32(CLICK) * 2)) - 30 * RATE
    heard, played = room.read(RATE)
    assert np.argmax(played > 0.9) == pytest.approx(start, abs=2)
    assert np.argmax(heard[:, 0] > 0.25) - start == pytest.approx(
        room.latency, abs=to_samples(0.05)
    )
    assert room.overflows == 0
    assert laptop.now == pytest.approx(31, abs=0.15), "the ear has not fallen behind"


@every_api
def test_a_speaker_that_stops_calling_back_is_a_lost_device(api, laptop_with):
    laptop, card = laptop_with(api), SoundCard(None, None, None)
    laptop.stall(20, at=1, sides=["output"])
    with pytest.raises(Problem, match="device_lost"):
        card.read(3 * RATE)


@pytest.mark.parametrize("raw_mode", ["works", "ignored", "fails"])
def test_windows_goes_round_the_microphones_effects_or_knows_that_it_cannot(raw_mode, laptop_with):
    laptop = laptop_with(WASAPI)
    laptop.raw_mode = raw_mode
    assert open_room().is_filtered == (raw_mode != "works")
    assert [stream.is_raw for stream in laptop.streams] == [raw_mode == "works", False]


def doctor_says(status):
    with mock.patch("voicegm.cli.doctor._Doctor.check_voice", return_value=()):
        run = voicegm("doctor", "--json", "--asr=none", "--language=en")
    return " ".join(check["text"] for check in run.of_type("check") if check["status"] == status)


@pytest.mark.parametrize("api", [WASAPI, MME])
def test_a_microphone_that_the_privacy_setting_denies_has_its_own_remedy(api, laptop_with):
    laptop_with(api).is_denied = True
    run = voicegm("play")
    assert run.status == 1
    assert "then Privacy, then Microphone" in run.err
    assert run.err.strip() == doctor_says("fault")


def test_a_microphone_that_is_in_use_is_not_blamed_on_privacy(laptop_with):
    laptop_with(WASAPI, microphone=Hardware(error=DEVICE_IN_USE))
    with pytest.raises(Problem, match="device_refused"):
        open_room()


def test_a_mac_denies_its_microphone_with_zeros(laptop_with):
    laptop_with(CORE_AUDIO).is_denied = True
    assert "privacy settings" in doctor_says("fault")


def test_the_doctor_tells_how_to_turn_off_effects_that_raw_mode_could_not(laptop_with):
    laptop_with(WASAPI, echo=0).raw_mode = "ignored"
    assert "turn off audio enhancements" in doctor_says("note")


def test_a_game_tells_of_those_effects_once_and_goes_on(laptop_with):
    laptop = laptop_with(WASAPI, echo=0)
    laptop.raw_mode, tick = "ignored", laptop.tick

    def until_ctrl_c():
        tick()
        if laptop.now > 20:
            laptop.tick = tick
            raise KeyboardInterrupt

    laptop.tick = until_ctrl_c
    run = voicegm("play", "--json", "--asr=none")
    assert run.status == 0
    assert run.err.count("turn off audio enhancements") == 1
    assert run.of_type("listen")
