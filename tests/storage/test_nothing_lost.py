import errno
import fcntl
import json
import os
import pty
import signal
import stat
import subprocess
import sys
import termios
import time
from contextlib import closing
from functools import partial
from itertools import count
from random import Random

import numpy as np
import pytest

from tests.support.commands import at_random, saved_game, typed_game, voicegm
from tests.support.marks import quick_only
from voicegm.rules.calls import Act
from voicegm.storage.keeper import Keeper
from voicegm.storage.saves import read_save, save_file
from voicegm.storage.settings import settings_file
from voicegm.table.voices import Take, Voices

PLAY = (sys.executable, "-m", "voicegm", "play", "--text", "--json")
ENDLESS = (
    "find-it",
    "--players=tiger,panda",
    "--seed=1",
    "--rule=max-rolls=1000",
    "--rule=target=36",
)


def start(*flags):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*PLAY, *flags], text=True, **pipes)


def next_listen(game):
    records = []
    while not records or records[-1]["type"] != "listen":
        records.append(json.loads(game.stdout.readline()))
    return records


def calls_saved():
    return sum(isinstance(action, Act) for action in saved_game().actions)


@pytest.mark.parametrize("seed", quick_only(range(4), 0))
def test_killing_it_at_25_random_moments_never_loses_a_finished_action(seed):
    rng, calls = Random(seed), 0
    for life in range(25):
        with start(*(["--resume"] if life else ENDLESS)) as game:
            option = rng.choice(next_listen(game)[-1]["options"])
            # Lines are typed ahead, so that the kill lands in the middle of saving them.
            game.stdin.write(f"{option['player']}: {option['words']}\n" + "tiger: mine\n\n" * 3)
            game.stdin.flush()
            time.sleep(rng.uniform(0, 0.03))
            game.kill()
            calls += game.stdout.read().count('"type": "heard"')
        assert calls <= calls_saved() <= calls + 1
        calls = calls_saved()
    assert calls > 5


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_ctrl_c_saves_and_exits_cleanly_even_as_a_background_job(sent):
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with start(*ENDLESS) as game:
        signal.signal(signal.SIGINT, usual)
        next_listen(game)
        print("tiger: mine", file=game.stdin, flush=True)
        next_listen(game)
        game.send_signal(sent)
        assert game.wait() == 0
        assert "Your game is saved" in game.stdout.read()
        assert game.stderr.read() == ""
    assert calls_saved() == 1


@pytest.mark.parametrize("is_signalled", [True, False], ids=["with SIGHUP", "before SIGHUP"])
def test_closing_the_terminal_stops_as_cleanly_as_ctrl_c(is_signalled, home):
    window, terminal = pty.openpty()
    own_it = partial(fcntl.ioctl, 0, termios.TIOCSCTTY, 0) if is_signalled else None
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen(
        [*PLAY, *ENDLESS], start_new_session=True, preexec_fn=own_it, **streams
    ) as game:
        os.close(terminal)
        with os.fdopen(window, "r+b", buffering=0) as screen:
            screen.write(b"tiger: mine\n" + b"\n" * 50)
            while b'"heard"' not in screen.readline():
                pass
        assert game.wait() == 0
    assert calls_saved() == 1
    assert list(home.rglob(".*")) == []


def test_the_drafts_that_a_killed_copy_left_are_deleted_when_no_other_is_playing(home):
    drafts = [home / ".saved-game-2.json.41", home / "voices" / "tiger" / ".mine-1.wav.41"]
    own = home / ".settings.json.bak"
    with closing(Keeper()):
        for file in (*drafts, own):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        typed_game("call-out")
        assert all(draft.exists() for draft in drafts)
    typed_game("call-out")
    assert list(home.rglob(".*")) == [own]


def test_two_copies_at_once_each_keep_their_own_game():
    with start(*ENDLESS) as first:
        next_listen(first)
        with closing(Keeper()) as keeper:
            assert keeper.is_one_of_several
        typed_game("domino")
        assert voicegm("play", "--resume", "--text", "--json").said.startswith("Back to Domino")
        first.stdin.close()
    assert [read_save(slot).progress.match.games for slot in (1, 2)] == [("find-it",), ("domino",)]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_told_once_and_the_old_save_and_the_game_survive(
    code, monkeypatch, home
):
    typed_game("call-out", "", "")
    before = save_file().read_bytes()

    def refuse(handle):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)
    run = voicegm("play", "--resume", "--text", "--json", typed="\n" * 10)
    assert (run.status, len(run.of_type("dealt"))) == (0, 11)
    assert run.err.count(os.strerror(code)) == 1
    assert "saved" not in run.said
    assert save_file().read_bytes() == before
    assert not list(home.glob(".*"))


def test_a_home_that_cannot_be_made_stops_no_game(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path / "file" / "home"))
    run = typed_game("call-out", at_random(1)[0])
    assert run.of_type("game_over")
    assert run.err.count("I cannot write to") == 1


@pytest.mark.parametrize("flags", [ENDLESS, ["--players=tiger,panda"]])
def test_a_home_that_cannot_be_read_is_told_of_and_stops_no_game(flags, home):
    typed_game("call-out", "slower")
    home.chmod(0)
    # Root may read anything, until it gives that right up.
    bounded = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    lines = "forget tiger\nyes\nfind it\n\n"
    done = subprocess.run([*bounded, *PLAY, *flags], input=lines, capture_output=True, text=True)
    home.chmod(0o700)
    assert done.returncode == 0
    assert "Permission denied" in done.stderr
    assert "I couldn't forget Tiger" in done.stdout
    assert '"type": "read"' in done.stdout


def test_a_recording_that_runs_out_of_room_ends_and_the_game_goes_on(tmp_path):
    limited = ["bash", "-c", 'trap "" XFSZ; ulimit -f 3; exec "$@"', "-", *PLAY]
    flags = ["call-out", "--players=a,b", "--record", tmp_path / "r"]
    done = subprocess.run([*limited, *flags], input="\n" * 36, capture_output=True, text=True)
    assert '"game_over"' in done.stdout
    assert "The recording ends here" in done.stderr
    assert voicegm("replay", tmp_path / "r").status == 0


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "is damaged"), ('{"version": 2}', "from a newer")]
)
def test_a_damaged_or_newer_file_is_named_and_left_untouched(content, cause, home):
    home.mkdir()
    for file in (save_file(), settings_file()):
        file.write_text(content)
    resumed = voicegm("play", "--resume", "--text")
    assert resumed.status == 1
    assert f"{save_file()} {'is ' * (cause[0] == 'f')}{cause}" in resumed.err
    run = typed_game("call-out", "tiger: slower", "")
    assert str(settings_file()) in run.err
    assert save_file().read_text() == settings_file().read_text() == content
    assert read_save(2).progress.match.games == ("call-out",)


@pytest.mark.parametrize("writes_that_fit", range(3))
def test_a_disk_that_fills_while_takes_are_stored_leaves_the_old_ones_whole(
    writes_that_fit, monkeypatch
):
    def takes(level):
        sound = np.full((800, 1), level, np.float32)
        return Voices([Take("tiger", phrase, sound) for phrase in ("mine", "last", "panda")])

    def fill_up(handle):
        if stat.S_ISREG(os.fstat(handle).st_mode) and next(writes) >= writes_that_fit:
            os.ftruncate(handle, 100)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with closing(Keeper()) as keeper:
        keeper.store_voice("tiger", takes(0.25))
        writes = count()
        monkeypatch.setattr(os, "fsync", fill_up)
        keeper.store_voice("tiger", takes(0.5))
        kept = keeper.recall_voice("tiger").takes
        assert [warning.details["cause"] for warning in keeper.warnings] == [
            os.strerror(errno.ENOSPC)
        ]
    assert [take.samples.tolist() for take in kept] == [[[0.25]] * 800] * 3
