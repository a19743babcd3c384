"""The commands in the README and in the page on the command line run as they are printed."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.support.commands import ROOT
from voicegm.cli.arguments import build_parser

PAGES = ("README.md", "docs/commands.md")
# These install things. `.ci/run` runs the scripts' set-up, and test_install.py runs pip and git.
SET_UP = ("git clone ", "scripts/play", "scripts/test")


def examples():
    for page in PAGES:
        for block in re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S):
            for line in filter(None, block.replace("\\\n", " ").splitlines()):
                yield line.partition(" # ")[0].strip()


def needs_a_sound_card(line):
    return line.startswith(("voicegm play", "voicegm doctor")) and "--text" not in line


COMMANDS = [line for line in examples() if not line.startswith(SET_UP)]


@pytest.mark.parametrize(
    "line",
    [
        pytest.param(line, marks=[pytest.mark.slow] * line.startswith("voicegm demo"))
        for line in COMMANDS
        if not needs_a_sound_card(line)
    ],
)
def test_an_example_runs(line):
    voicegm = f'voicegm() {{ {shlex.quote(sys.executable)} -m voicegm "$@"; }}'
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", f"{voicegm}; {line}"],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip()


def test_the_examples_that_need_a_sound_card_have_valid_flags():
    """`tests/end_to_end` runs such commands."""
    lines = list(filter(needs_a_sound_card, COMMANDS))
    commands = [build_parser().parse_args(shlex.split(line)[1:]).command for line in lines]
    assert "play" in commands
    assert len(COMMANDS) > len(lines) + 2


def test_the_scripts_that_the_examples_name_can_be_run():
    scripts = [line.split()[0] for line in examples() if line.startswith("scripts/")]
    assert {"scripts/play", "scripts/test"} <= set(scripts)
    assert all(os.access(ROOT / script, os.X_OK) for script in scripts)


def test_every_flag_of_play_is_in_the_manual(capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args(["play", "--help"])
    flags = set(re.findall(r"--[a-z][a-z-]+", capsys.readouterr().out)) - {"--help"}
    described = set(re.findall(r"--[a-z][a-z-]+", (ROOT / "docs/commands.md").read_text("utf-8")))
    assert "--resume" in flags
    assert flags - described == set()
