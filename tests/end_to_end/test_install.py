"""voicegm as pip installs it, run from another folder."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.commands import FIXTURES, ROOT

NO_NETWORK = """
import os, sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and os._exit(99))
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    ignored = shutil.ignore_patterns(".*", "__pycache__", "vosk-model-*")
    shutil.copytree(ROOT, folder, ignore=ignored)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for words in (["init"], ["add", "."], ["commit", "--message=All"]):
        run("git", *identity, *words, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_an_installed_copy_runs_the_demo_judges_and_plays_with_the_network_unused(source, tmp_path):
    target = tmp_path / "installed"
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    run(
        sys.executable, "-m", "pip", "install", *offline, "--target", target, source(tmp_path / "s")
    )
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    (target / "sitecustomize.py").write_text(NO_NETWORK)
    where = run(sys.executable, "-c", "from voicegm.bundled import *; print(DEMO)", **elsewhere)
    assert where.startswith(str(target))
    lines = run(target / "bin" / "voicegm", "demo", "--json", **elsewhere).splitlines()
    assert json.loads(lines[-1])["type"] == "game_over"
    race = shutil.copy(FIXTURES / "races" / "one-caller.flac", tmp_path)
    judge = ("judge", "--voices", FIXTURES / "voices", race)
    assert json.loads(run(target / "bin" / "voicegm", *judge, **elsewhere))["player"] == "tiger"
    play = ("play", "call-out", "--text", "--players=נמר,פנדה", "--language=he", "--json")
    assert '"game_over"' in run(target / "bin" / "voicegm", *play, input="\n" * 36, **elsewhere)
    opener = [sys.executable, "-c", "import socket; socket.socket()"]
    assert subprocess.run(opener, **elsewhere).returncode == 99, "the guard itself must work"
