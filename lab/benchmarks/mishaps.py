"""Does a kill or a full disk lose anything? `python -m lab.benchmarks.mishaps` (Linux)

Every game is a process of its own, forked from this one so that it starts at once. The baseline is
the same program, but writing each file in place.
"""

import argparse
import json
import logging
import os
import shutil
import sys
import time
from collections import Counter
from contextlib import closing, contextmanager, nullcontext, suppress
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest import mock

import numpy as np

import voicegm.cli.play  # noqa: F401  loaded once, for all the games
from lab.benchmarks.live import heading, row
from voicegm.cli.main import main as run_voicegm
from voicegm.language.pack import load_language
from voicegm.rules.calls import Act
from voicegm.storage import files, voices
from voicegm.storage.keeper import Keeper
from voicegm.storage.remembered import recall_voice
from voicegm.storage.saves import read_save
from voicegm.storage.settings import read_settings
from voicegm.table.problem import Problem
from voicegm.table.voices import Take, Voices

ENDLESS = ("find-it", "--players=tiger,panda", "--rule=max-rolls=1000", "--rule=target=36")
LIVES = 25  # of one game, which is resumed after each kill
LATEST_KILL = 0.03  # seconds after the lines are typed
PAGE = 4096  # bytes
MOST_FREE = 30  # pages: more than all that is written needs
SMALL_DISK = 10_000_000  # bytes: a larger one is never filled
PHRASES = ("mine", "i know", "last")


@contextmanager
def playing(*flags):
    """Gives the process, its input, and its output and errors together."""
    (given, typed), (printed, taken) = os.pipe(), os.pipe()

    def play():
        os.close(typed)
        sys.stdin = os.fdopen(given)
        sys.stdout = sys.stderr = os.fdopen(taken, "w")
        run_voicegm(["play", "--text", "--json", *flags])

    game = get_context("fork").Process(target=play)
    game.start()
    os.close(given)
    os.close(taken)
    with os.fdopen(typed, "w") as keys, os.fdopen(printed) as screen:
        yield game, keys, screen
    game.join()


@contextmanager
def new_home(place=None):
    with TemporaryDirectory(dir=place) as home, mock.patch.dict(os.environ, VOICEGM_HOME=home):
        yield Path(home)


@contextmanager
def writing_in_place():
    def write_file(file, content, keeps_its_age=False):
        with files.writing(file), files.create(file) as out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())

    with (
        mock.patch.object(files, "write_file", write_file),
        mock.patch.object(voices, "write_file", write_file),
    ):
        yield


def calls_saved():
    """-1 if the save does not open."""
    with suppress(Problem):
        return sum(isinstance(action, Act) for action in read_save().progress.match.game.actions)
    return -1


def kills(seed):
    """For each kill, whether a call that had been announced was lost. A loss ends the game."""
    rng, calls = Random(seed), 0
    with new_home():
        for life in range(LIVES):
            flags = ["--resume"] if life else [*ENDLESS, f"--seed={seed}"]
            with playing(*flags) as (game, keys, screen):
                listen = next(r for r in map(json.loads, screen) if r["type"] == "listen")
                option = rng.choice(listen["options"])
                # Lines are typed ahead, so that the kill lands in the middle of saving them.
                keys.write(f"{option['player']}: {option['words']}\n" + "tiger: mine\n\n" * 3)
                keys.flush()
                time.sleep(rng.uniform(0, LATEST_KILL))
                game.kill()
                announced = screen.read().count('"type": "heard"')
            is_lost, calls = calls_saved() < calls + announced, calls_saved()
            yield Counter(runs=1, calls=announced, lost=is_lost)
            if is_lost:
                return


def typed_game(lines, *flags):
    with playing(*flags) as (_, keys, screen):
        keys.write(lines)
        keys.close()
        return screen.read()


def store_takes(level):
    """Gives the warnings."""
    sound = np.full((8000, 1), level, np.float32)
    with closing(Keeper()) as keeper:
        keeper.store_voice("tiger", Voices([Take("tiger", phrase, sound) for phrase in PHRASES]))
        return keeper.warnings


def full_disk(disk, free_pages):
    """Stores a game, a setting and takes; fills the disk; then changes all three."""
    with new_home(disk) as home:
        typed_game("tiger: slower\ntiger: mine\n", *ENDLESS, "--seed=1")
        store_takes(0.25)
        before = calls_saved()
        (home / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - free_pages * PAGE))
        printed = typed_game("tiger: slower\n" + "tiger: mine\n\n" * 3, "--resume")
        is_told = "No space left" in printed
        are_takes_told = bool(store_takes(0.5))
        try:
            levels = [float(take.samples.mean()) for take in recall_voice("tiger").takes]
            is_whole = (
                levels == [0.25 if are_takes_told else 0.5] * len(PHRASES)
                and read_settings().speed in ((-1, -2) if is_told else (-2,))
                and calls_saved() >= before + (0 if is_told else printed.count('"type": "heard"'))
            )
        except Problem:
            is_whole = False
        return Counter(runs=1, refused=is_told or are_takes_told, lost=not is_whole)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--baseline-kills", type=int, default=100)
    parser.add_argument("--small-disk", type=Path, help="where a tmpfs of about 1 MB is mounted")
    arguments = parser.parse_args()
    if arguments.small_disk and shutil.disk_usage(arguments.small_disk).total > SMALL_DISK:
        parser.error("that disk is too large to be filled")
    logging.disable()
    load_language("en")
    ways = {"voicegm": nullcontext, "Writing in place (baseline)": writing_in_place}
    heading("Program", "Kills", "Calls announced", "Kills that lost one")
    counts = (arguments.kills, arguments.baseline_kills)
    for (name, way), most in zip(ways.items(), counts, strict=True):
        with way():
            every_kill = (kill for seed in count() for kill in kills(seed))
            total = sum(islice(every_kill, most), Counter())
        row(name, total["runs"], total["calls"], total["lost"])
    if arguments.small_disk:
        heading("Program", "Runs", "Ran out of room", "Lost something")
        for name, way in ways.items():
            with way():
                runs = (full_disk(arguments.small_disk, free) for free in range(MOST_FREE))
                total = sum(runs, Counter())
            row(name, total["runs"], total["refused"], total["lost"])


if __name__ == "__main__":
    main()
