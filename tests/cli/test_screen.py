"""What a terminal shows, through a real pseudo-terminal."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from voicegm.frontends.terminal.screen import Screen
from voicegm.language.pack import load_language

COLOUR = re.compile(r"\x1b\[[0-9;]*(?:[34][0-8])[0-9;]*m")


def on_a_terminal(*flags, **environment):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "voicegm", "play", "call-out", "--text", "--seed=1", *flags]
    usual = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment = usual | {"TERM": "xterm-256color"} | environment
    subprocess.run([*command, "--players=[red],panda"], input=b"", stdout=theirs, env=environment)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    return shown.decode()


def test_a_card_is_drawn_large_and_in_colour_and_is_named_too():
    shown = on_a_terminal()
    assert COLOUR.search(shown)
    assert "RED SURPRISED" in shown
    assert "[red]: red surprised." in shown


def test_no_color_is_obeyed():
    shown = on_a_terminal(NO_COLOR="1")
    assert "RED SURPRISED" in shown
    assert not COLOUR.search(shown)


@pytest.mark.parametrize(("flags", "environment"), [(["--plain"], {}), ([], {"TERM": "dumb"})])
def test_plain_mode_is_just_the_captions(flags, environment):
    shown = on_a_terminal(*flags, **environment)
    assert "[red]: red surprised." in shown
    assert shown.isascii()
    assert "\x1b" not in shown


@pytest.mark.parametrize(("peak", "cells"), [(0, 0), (10 ** (-30 / 20), 15), (1, 30)])
def test_the_level_meter_shows_decibels(peak, cells, capsys):
    Screen(load_language("en")).level(peak)
    assert f"[{'#' * cells}{'.' * (30 - cells)}]" in capsys.readouterr().out
