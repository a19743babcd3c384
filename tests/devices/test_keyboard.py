import os
import pty
import signal
import termios
import time
from unittest import mock

import pytest

from voicegm.devices.keyboard import keyboard
from voicegm.frontends.room.keys import buzzer_of


@pytest.fixture(params=["terminal", "pipe"])
def keys(request, monkeypatch):
    """The end that is typed into. The other is standard input."""
    typed, read = pty.openpty() if request.param == "terminal" else os.pipe()[::-1]
    with os.fdopen(read, encoding="utf-8") as stdin, os.fdopen(typed, "wb", buffering=0) as keys:
        monkeypatch.setattr("sys.stdin", stdin)
        yield keys


def wait_for(pressed, count):
    presses = []
    while len(presses) < count:
        presses += pressed()
        time.sleep(0.001)
    return presses


@pytest.mark.timeout(60)
def test_keys_get_their_names_and_a_moment_on_the_finest_clock(keys, capsys, monkeypatch):
    monkeypatch.setattr(time, "perf_counter", lambda: 7.0)
    with keyboard() as pressed:
        assert pressed() == []
        keys.write("Aש \r\n\t\x1b[B\x1bOD\x1b[Z1\x1b".encode())
        names, moments = zip(*wait_for(pressed, 10), strict=True)
    assert names == ("a", "ש", "space", "enter", "next", "next", "back", "back", "1", "escape")
    assert set(moments) == {7.0}
    assert tuple(capsys.readouterr()) == ("", "")


@pytest.mark.timeout(60)
@pytest.mark.parametrize("keys", ["terminal"], indirect=True)
def test_ctrl_c_still_stops_the_game_and_the_terminal_is_put_back(keys):
    before = termios.tcgetattr(keys)
    with mock.patch.object(signal, "raise_signal") as raised, keyboard() as pressed:
        pressed()
        assert termios.tcgetattr(keys) != before
        keys.write(b"\x03a")
        assert wait_for(pressed, 1)[0][0] == "a"
    raised.assert_called_once_with(signal.SIGINT)
    assert termios.tcgetattr(keys) == before


@pytest.mark.parametrize("is_missing", [True, False])
def test_with_no_input_there_are_no_keys(is_missing, monkeypatch):
    with open(os.devnull) as nothing:  # noqa: PTH123
        monkeypatch.setattr("sys.stdin", None if is_missing else nothing)
        with keyboard() as pressed:
            assert pressed() == []


@pytest.mark.parametrize(
    ("typed", "buzzer"),
    [("ש", "a"), ("ך", "l"), ("/", "q"), ("ф", "a"), ("m", "צ"), ("ס", None), ("enter", None)],  # noqa: RUF001
)
def test_a_buzzer_is_its_key_whichever_layout_is_on(typed, buzzer):
    assert buzzer_of(typed, {"a", "l", "q", "צ", None}) == buzzer
