"""How quick and how light is live play? `python -m lab.benchmarks.live` (Linux, with PulseAudio).

Start-up, CPU and memory are measured on real processes through the virtual sound card. Verdicts
are timed in whole games in the simulated standard room, with real speech.
"""

import argparse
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

from lab import ROOT
from lab.benchmarks.baselines import NearestTakeJudge
from lab.benchmarks.games import Scene, Tally, simulated
from lab.markdown import heading, row
from lab.simulation.corpus import SPEECH_RMS, Speech, load_words, speech_folder
from lab.simulation.lineups import calm_lineup
from lab.simulation.noises import room_noise
from lab.simulation.room import Room
from lab.simulation.sound_card import VirtualSoundCard
from voicegm.hearing.judge import shipped_judge
from voicegm.sound import RATE

FIXTURES = ROOT / "fixtures"
STARTS = 5
LISTENING = 15  # seconds
VERDICTS = 40
FIRST_EVENING = ("-m", "voicegm", "play", "--json")
PLAY = ("-m", "voicegm", "play", "call-out", "--json", "--rule=call-window=off", "--seed=1")

NOISE = SPEECH_RMS * 10 ** (-25 / 20)

# The least that could be: one process that speaks a sentence, and reads the microphone.
BASELINE = """
import pyttsx3, sounddevice, soundfile, sys
engine = pyttsx3.init()
engine.save_to_file("Let's play.", sys.argv[1])
engine.proxy.startLoop(True)
sounddevice.play(*soundfile.read(sys.argv[1]))
print('"listen"', flush=True)
with sounddevice.RawInputStream(16000, channels=1, dtype="int16") as stream:
    while True:
        stream.read(320)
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


def at_the_table(folder, players, new_judge):
    """The waits for a verdict on a right call and on a wrong one, in seconds."""
    # Ten who share ten words cannot be found among the reporting speakers alone.
    english = load_words(folder, "report")["en"] | load_words(folder, "tune")["en"]
    speech, tally, seeds = Speech("report", {"en": english}, []), Tally(), count()
    while sum(race.wait is not None for race in tally.races if race.calls) < VERDICTS:
        rng = np.random.default_rng(seed := next(seeds))
        lineup = calm_lineup(speech, players, players, 1, (), rng)
        noise = NOISE * room_noise(30 * RATE, 1, rng)[:, 0]
        simulated(Scene(seed, lineup, Room(players, seed=seed), noise), tally, new_judge)
    timed = [race for race in tally.races if race.calls and race.wait is not None]
    return [
        [race.wait for race in timed if bool(race.fined) == is_fine] for is_fine in (False, True)
    ]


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
            "voicegm, first evening": (FIRST_EVENING, ROOT),
            "voicegm, a race": (play, ROOT),
        }
        if arguments.vosk_model:
            with_vosk = (*play, "--vosk-model", arguments.vosk_model.resolve())
            programs["voicegm with Vosk"] = with_vosk, ROOT
        heading("Program", "First word", "Listening", "Memory")
        for name, program in programs.items():
            start, share, megabytes = whole_process(card, *program)
            row(name, f"{start:.2f} s", f"{share:.1%} of a core", f"{megabytes:.0f} MB")
    waits = "Median wait", "95th percentile"
    heading("Players", "Judge", "Prizes", *waits, "Fines", *waits)
    judges = {"voicegm": shipped_judge, "Plain DTW": NearestTakeJudge}
    for players, (name, new_judge) in product((4, 10), judges.items()):
        prizes, fines = at_the_table(arguments.speech, players, new_judge)
        row(players, name, *_summary(prizes), *_summary(fines))


def _summary(waits):
    percentiles = np.percentile(waits, [50, 95]) if waits else [np.nan] * 2
    return len(waits), *(f"{1000 * wait:.0f} ms" for wait in percentiles)


if __name__ == "__main__":
    main()
