"""How soon does the game master begin a line? `python -m lab.benchmarks.first_sound`

The wait runs from the moment that a line is due to its first sound at the speaker of a virtual
sound card (Linux, with PulseAudio). No sentence is in the cache. The lines are those of
`tests/host/transcripts`, drawn at random.
"""

import argparse
import os
import subprocess
import time
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Event, Thread

import numpy as np

from lab.benchmarks.live import heading, row
from lab.simulation.sound_card import VirtualSoundCard
from voicegm.devices.room import RealRoom
from voicegm.devices.sound_card import SoundCard
from voicegm.frontends.room.mouth import Mouth
from voicegm.hearing.listener import Listener
from voicegm.sound import RATE, Clip, silence, to_samples
from voicegm.speaking.engine import Engine
from voicegm.speaking.natural import piper_engine
from voicegm.speaking.pace import WORDS_A_MINUTE
from voicegm.speaking.voice import Voice

TRANSCRIPTS = Path(__file__).resolve().parents[2] / "tests" / "host" / "transcripts"
AUDIBLE = 100  # of 32,768
QUIET = to_samples(0.5)  # between two lines


class Speaker:
    """Notes when the virtual speaker next makes a sound."""

    def __init__(self, card):
        record = ["parec", "--raw", "--latency-msec=5", "--format=s16le", "--channels=1"]
        self._ear = subprocess.Popen(record, env=card.environment, stdout=subprocess.PIPE)
        self.sounded, self.at = Event(), None
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        while block := self._ear.stdout.read(160):
            if not self.sounded.is_set() and np.frombuffer(block, "<i2").max() > AUDIBLE:
                self.at = time.perf_counter()
                self.sounded.set()

    def close(self):
        self._ear.kill()
        self._ear.wait()


def whole_line(engine, line):
    """The baseline: all of it is rendered, and brought to 16 kHz, before any is played."""
    return Voice(lambda *_: Clip(engine.render(line, WORDS_A_MINUTE).at(RATE))).clips(["line"])


def by_sentence(engine, line):
    return Voice(engine.render).clips([line])


def ready_made(engine, line):
    """What the sound card alone takes."""
    return [Clip(np.full(QUIET, 0.5, np.float32))]


def waits(way, engine, lines, room, listener, speaker):
    mouth = Mouth(room, listener, None, (), lambda: None)
    for line in lines:
        speaker.sounded.clear()
        due = time.perf_counter()
        mouth.start(way(engine, line))
        assert speaker.sounded.wait(10), line
        yield speaker.at - due
        listener.advance(room.play(Clip(silence(0.01))) + QUIET)


def spoken_lines(count):
    texts = (file.read_text("utf-8") for file in sorted(TRANSCRIPTS.glob("*.txt")))
    lines = {line for text in texts for line in text.splitlines() if line[:1].isupper()}
    return Random(0).sample(sorted(lines), count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--natural", type=Path, help="the folder of a Piper voice")
    parser.add_argument("--lines", type=int, default=30)
    arguments = parser.parse_args()
    lines, engines = spoken_lines(arguments.lines), {"System": lambda: Engine(["en-us"])}
    if arguments.natural:
        engines["Natural"] = lambda: piper_engine(arguments.natural)
    with VirtualSoundCard() as card, closing(Speaker(card)) as speaker:
        os.environ.update(card.environment)
        room = RealRoom(lambda: SoundCard("pulse", "pulse", None), list, print, lambda _: None)
        listener = Listener(room.read, room.channels, room.latency)
        heading("Voice", "Rendered", "Median wait", "95th percentile", "Longest")

        def measure(name, title, way, engine=None):
            measured = list(waits(way, engine, lines, room, listener, speaker))
            figures = np.percentile(measured, [50, 95, 100])
            row(name, title, *(f"{1000 * seconds:.0f} ms" for seconds in figures))

        measure("None", "Beforehand", ready_made)
        for name, start_engine in engines.items():
            with closing(start_engine()) as engine:
                engine.render("Ready.", WORDS_A_MINUTE)
                measure(name, "Whole (baseline)", whole_line, engine)
                measure(name, "By sentence", by_sentence, engine)
        room.close()


if __name__ == "__main__":
    main()
