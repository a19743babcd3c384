"""How quick and how light is live play? `python -m lab.benchmarks.live` (Linux, with PulseAudio).

Start-up, CPU and memory are measured on real processes through the virtual sound card. Verdicts
and the roll call are timed in the simulated standard room, with real speech.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from itertools import count, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from scipy.signal import fftconvolve

from lab import release
from lab.simulation.corpus import LEAD_IN, frame_powers, load_words, speech_folder
from lab.simulation.mouths import flite
from lab.simulation.robots import REACTION, Robots
from lab.simulation.room import Room
from lab.simulation.sound_card import VirtualSoundCard
from lab.simulation.voice_table import VoiceTable, wishes
from voicegm.sound import RATE, to_seconds

FIXTURES = release.ROOT / "fixtures"
STARTS = 5
LISTENING = 15  # seconds
VERDICTS = 60
PLAY = ("-m", "voicegm", "play", "call-out", "--json", "--rule=call-window=off", "--seed=1")

# What a first attempt would be: one process that speaks a sentence, and decodes all that it hears.
BASELINE = """
import pyttsx3, sounddevice, soundfile, sys, pocketsphinx
engine = pyttsx3.init()
engine.save_to_file("Let's play.", sys.argv[1])
engine.proxy.startLoop(True)
sounddevice.play(*soundfile.read(sys.argv[1]))
decoder = pocketsphinx.Decoder(loglevel="FATAL")
decoder.start_utt()
print('"listen"', flush=True)
with sounddevice.RawInputStream(16000, channels=1, dtype="int16") as stream:
    while True:
        decoder.process_raw(bytes(stream.read(320)[0]))
"""


# The release has this benchmark too, and is timed by its own copy.
RELEASED_TABLE = """
import json, pathlib, sys
from benchmarks.live import at_the_table
print(json.dumps(at_the_table(pathlib.Path(sys.argv[1]), int(sys.argv[2]))))
"""


def whole_process(card, arguments, folder):
    """Seconds to the first word, the share of a core while listening, and megabytes."""
    record = ["parec", "--raw", "--latency-msec=10", "--format=s16le", "--channels=1"]
    environment = card.environment | {"PYTHONPATH": str(folder)}  # so its workers are its own
    pipes = {"env": environment, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    starts = []
    for run in range(STARTS + 1):  # the first one warms the caches
        with subprocess.Popen(record, **pipes) as ear:
            ear.stdout.read(RATE)
            began = time.monotonic()
            with subprocess.Popen([sys.executable, *arguments], cwd=folder, **pipes) as game:
                while not any(ear.stdout.read(320)):
                    pass
                starts.append(time.monotonic() - began)
                ear.kill()
                if run == STARTS:
                    share, megabytes = _while_listening(card, game)
                game.send_signal(signal.SIGTERM)
        time.sleep(0.5)
    return median(starts[1:]), share, megabytes


def _while_listening(card, game):
    next(line for line in game.stdout if b'"listen"' in line)
    card.speak(0.002 * np.random.default_rng(0).standard_normal((LISTENING + 4) * RATE))
    time.sleep(3)
    family = [game.pid, *Path(f"/proc/{game.pid}/task/{game.pid}/children").read_text().split()]

    def field(index):
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in family)
        return sum(int(stat[index]) for stat in stats)

    before = field(11) + field(12)
    time.sleep(LISTENING)
    seconds = (field(11) + field(12) - before) / os.sysconf("SC_CLK_TCK")
    return seconds / LISTENING, field(21) * os.sysconf("SC_PAGESIZE") / 2**20


class Timed(Robots):
    """From the end of a call to its `heard`: the samples waited for, plus the time worked since."""

    overlapping = 0.4

    def watch(self, room):
        self.room, self.waits, self.takes = room, [], []
        read = room.read

        def timed_read(samples):
            block = read(samples)
            self._last_read = time.process_time()
            return block

        room.read = timed_read

    def report(self, record):
        if record["type"] == "heard":
            waited = to_seconds(self.room.now) - self._speech_ends
            self.waits.append(waited + time.process_time() - self._last_read)
        elif record["type"] == "listen" and not self._peek():
            self.takes.append(to_seconds(self.room.now))
        super().report(record)

    def _answer(self, options):
        calls = super()._answer(options) or []
        calls = [(delay, seat, self._sound(seat, words)) for delay, seat, words in calls]
        ends = [delay + self.mouths[seat].seconds for delay, seat, _ in calls]
        self._speech_ends = to_seconds(self.room.now) + max(ends, default=REACTION)
        return calls


class Seated:
    """A real speaker's takes in turn, through the room. flite answers questions for them."""

    def __init__(self, words, response):
        self._words, self._response, self._takes = words, response, count()

    def __call__(self, word):
        clips = self._words.get(word) or [flite(word)]
        clip = clips[next(self._takes) % len(clips)]
        powers = frame_powers(clip)
        self.seconds = 0.005 * np.flatnonzero(powers > powers.max() / 1000)[-1] + LEAD_IN / 4
        return fftconvolve(clip, self._response)


def at_the_table(speech, players):
    """The 50th and 95th percentile of the wait for a verdict, and seconds for each take."""
    room = Room(seats=players)
    everyone = [
        words for split in ("report", "tune") for words in load_words(speech, split)["en"].values()
    ]
    everyone = sorted(everyone, key=len, reverse=True)[:players]
    names = sorted(set.intersection(*map(set, everyone)))[:players]
    waits, takes, seeds = [], [], count()
    while len(waits) < VERDICTS:
        table = VoiceTable(names, robots=Timed, noise=0.03 * 10 ** (-25 / 20), longest=3600)
        table.mouths[:] = [Seated(w, room.response(seat)[:, 0]) for seat, w in enumerate(everyone)]
        table.robots.watch(table.room)
        rules = ("start=tone", "reminders=off", "call-window=1")
        robots = table.play(wishes("call-out", names, next(seeds), *rules), roll_call=True)
        waits += robots.waits
        takes = takes or robots.takes
    return len(waits), *np.percentile(waits, [50, 95]), np.mean(np.diff(takes))


def at_the_released_table(speech, players):
    command = [sys.executable, "-c", RELEASED_TABLE, speech.resolve(), str(players)]
    own = {"cwd": release.unpacked(), "env": os.environ | {"PYTHONPATH": str(release.unpacked())}}
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, **own)
    return json.loads(printed.stdout.splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--speech", type=Path, default=speech_folder(), required=not speech_folder()
    )
    parser.add_argument("--vosk-model", type=Path, help="measure with this model too")
    arguments = parser.parse_args()
    with TemporaryDirectory() as home, VirtualSoundCard() as card:
        os.environ["VOICEGM_HOME"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or no start would be warm
        play = (*PLAY, "--voices", FIXTURES / "voices")
        programs = {
            "Baseline": (("-c", BASELINE, f"{home}/s.wav"), home),
            "The first release": (play, release.unpacked()),
            "voicegm": (play, release.ROOT),
        }
        if arguments.vosk_model:
            with_vosk = (*play, "--vosk-model", arguments.vosk_model.resolve())
            programs["voicegm with Vosk"] = with_vosk, release.ROOT
        heading("Program", "First word", "Listening", "Memory")
        for name, program in programs.items():
            start, share, megabytes = whole_process(card, *program)
            row(name, f"{start:.2f} s", f"{share:.1%} of a core", f"{megabytes:.0f} MB")
        heading("Players", "Judge", "Verdicts", "Median wait", "95th percentile", "A take")
        tables = {"The first release": at_the_released_table, "voicegm": at_the_table}
        for players, (name, timed) in product((4, 10), tables.items()):
            os.environ["VOICEGM_HOME"] = f"{home}/{name} {players}"
            verdicts, *waits, take = timed(arguments.speech, players)
            row(players, name, verdicts, *(f"{1000 * w:.0f} ms" for w in waits), f"{take:.2f} s")


def heading(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
