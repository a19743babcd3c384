"""Does a replay's memory grow with its length? `python -m lab.benchmarks.long_replay` (POSIX only).

The demo's recording is repeated to 18 minutes and to ten times that, and each is replayed.
With `--review`, each is opened for `voicegm review --report`.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import wave
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from voicegm.bundled import DEMO
from voicegm.devices.audio_files import read_audio
from voicegm.hearing.listener import STEP
from voicegm.sound import RATE, to_16_bits


def repeat_demo(folder, games, seconds_each):
    """Each game is followed by silence, up to `seconds_each`."""
    shutil.copytree(DEMO / "voices", folder / "voices")
    length = seconds_each * RATE // STEP * STEP
    for track in ("input", "played"):
        sound = read_audio(DEMO / f"{track}.ogg", seconds_each)[:, 0]
        game = to_16_bits(np.pad(sound, (0, length - len(sound)))).tobytes()
        with wave.open(str(folder / f"{track}.wav"), "wb") as out:
            out.setparams((1, 2, RATE, 0, "NONE", ""))
            for _ in range(games):
                out.writeframes(game)
    header, *lines = (DEMO / "journal.jsonl").read_text().splitlines()
    with (folder / "journal.jsonl").open("w") as journal:
        print(header, file=journal)
        for shift in range(0, games * length, length):
            for entry in map(json.loads, lines):
                if window := entry.get("window"):
                    entry["window"] = {key: at and at + shift for key, at in window.items()}
                    entry |= {key: entry[key] + shift for key in ("began", "ended")}
                print(json.dumps(entry), file=journal)


def cost_of(*words):
    """Seconds of CPU, megabytes at the peak, and how many lines of each type it printed."""
    command = [sys.executable, "-m", "voicegm", *words, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        kinds = Counter(json.loads(line)["type"] for line in process.stdout)
        *_, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, kinds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[4, 40], help="of 4.5 minutes each")
    parser.add_argument("--review", action="store_true", help="in place of the replay")
    options = parser.parse_args()
    print("| Minutes | CPU seconds | Peak memory |\n|---|---|---|")
    for games in options.games:
        with TemporaryDirectory() as name:
            repeat_demo(Path(name), games, seconds_each=270)
            words = ("review", name, "--report") if options.review else ("replay", name)
            seconds, megabytes, kinds = cost_of(*words)
        if not (kinds["summary"] if options.review else kinds["game_over"] == games):
            raise SystemExit("It did not reach its end.")
        print(f"| {games * 4.5:g} | {seconds:.1f} | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
