"""voicegm as pip installs it, run from another folder."""

import json
import os
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
import soundfile

from lab.simulation.mouths import flite
from lab.simulation.voice_table import in_quiet
from tests.support.commands import FIXTURES, ROOT
from tests.support.hosted import Hosted, until
from voicegm.sound import RATE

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
    ignored = shutil.ignore_patterns(".*", "__pycache__", "vosk-model-*", "node_modules")
    shutil.copytree(ROOT, folder, ignore=ignored)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for words in (["init"], ["add", "."], ["commit", "--message=All"]):
        run("git", *identity, *words, cwd=folder)
    return f"git+{folder.as_uri()}"


def installed(source, folder):
    target, offline = folder / "installed", ("--no-deps", "--no-index", "--no-build-isolation")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", target, source(folder / "s"))
    return target


def test_the_page_is_served_from_an_installed_wheel(browser, tmp_path):
    target = installed(as_wheel, tmp_path)
    elsewhere = {"cwd": tmp_path, "env": {"PYTHONPATH": str(target)}}
    (target / "voicegm" / "frontends" / "web" / "page" / "mark.css").write_text("installed")
    words = ("play", "last", "--text", "--web", "--players=tiger,panda", "--seed=22")
    with Hosted(*words, program=[target / "bin" / "voicegm"], **elsewhere) as hosted:
        page, (door, _, secret) = browser.open(hosted.web["url"]), hosted.web["url"].rpartition("/")
        assert page.request.get(f"{door}/files/{secret}/mark.css").text() == "installed"
        page.locator(".fits:not([aria-haspopup])").first.click()
        until(lambda: hosted.of_type("played"))


@pytest.mark.slow
@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_an_installed_copy_runs_the_demo_judges_hears_and_plays_offline_and_serves_the_page(
    source, tmp_path
):
    target = installed(source, tmp_path)
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    (target / "sitecustomize.py").write_text(NO_NETWORK)
    where = run(sys.executable, "-c", "from voicegm.bundled import *; print(DEMO)", **elsewhere)
    assert where.startswith(str(target))
    lines = run(target / "bin" / "voicegm", "demo", "--json", **elsewhere).splitlines()
    assert json.loads(lines[-1])["type"] == "game_over"
    race = tmp_path / "race.m4a"
    run("ffmpeg", "-i", FIXTURES / "races" / "one-caller.flac", race)
    judge = ("judge", "--voices", FIXTURES / "voices", race)
    assert json.loads(run(target / "bin" / "voicegm", *judge, **elsewhere))["player"] == "tiger"
    (tmp_path / "phrases.txt").write_text("tiger: tiger\npanda: panda\nhelp: help [me]")
    soundfile.write(tmp_path / "said.wav", in_quiet(flite("help me", "rms")), RATE)
    hear = ("hear", "--phrases", "phrases.txt", "said.wav")
    assert json.loads(run(target / "bin" / "voicegm", *hear, **elsewhere))["words"] == "help me"
    play = ("play", "call-out", "--text", "--players=נמר,פנדה", "--language=he", "--json")
    assert '"game_over"' in run(target / "bin" / "voicegm", *play, input="\n" * 36, **elsewhere)
    opener = [sys.executable, "-c", "import socket; socket.socket()"]
    assert subprocess.run(opener, **elsewhere).returncode == 99, "the guard itself must work"

    (target / "sitecustomize.py").unlink()  # the page is asked for, so it may open its port
    words = ("play", "last", "--text", "--web", "--players=tiger,panda")
    with Hosted(*words, program=[target / "bin" / "voicegm"], **elsewhere) as hosted:
        page = build_opener(ProxyHandler({})).open(hosted.web["url"]).read()
    assert b"main.js" in page
