"""From the command to the first real race, by voice, through the virtual sound card.

python -m lab.benchmarks.start_times [--transcript]

Four of flite's voices give their names, take the suggested game and warm up. Then they come back.
They answer a quarter of a second after each prompt has ended, and never cut one short.
"""

import io
import os
import re
import sys
import time
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import replace
from tempfile import TemporaryDirectory

from lab.simulation.mouths import FLITE_VOICES, SyntheticMouth
from lab.simulation.robots import Robots
from lab.simulation.sound_card import DEVICES, VirtualSoundCard
from voicegm.storage.saves import save_file
from voicegm.storage.settings import read_settings, write_settings

NAMES = ("noah", "emma", "sam", "olivia")
# Each part of the start, and how its first sentence begins.
PARTS = {
    "Hello": "Hello! |Hi!",
    "Names": "Clockwise",
    "Menu": "Let's try",
    "Warm-up": r"Warm-up!|\w+, shout",
    "Intro": "Let's play|Find It!",
}


class TimedTable(Robots):
    def __init__(self, card, players):
        mouths = list(map(SyntheticMouth, FLITE_VOICES))
        super().__init__(mouths, NAMES, card.speak, lambda: None, named=False)
        self.players += players
        self.seconds = Counter()
        self.transcript = []
        self.is_racing = False
        self._part = "Loading"
        self._began = self._since = time.perf_counter()

    def report(self, record):
        if self.is_racing:
            return
        now, text = time.perf_counter(), record.get("text", "")
        self.seconds[self._part] += now - self._since
        self._since = now
        self.transcript.append(f"{now - self._began:5.1f} {text or record['type']}")
        self._part = next((p for p, start in PARTS.items() if re.match(start, text)), self._part)
        self.is_racing = self._part == "Intro" and record["type"] == "listen"
        if not self.is_racing:
            super().report(record)

    def _obvious(self, answers, newcomer):
        if "domino" in answers:
            self._last_answer = "yes"
            return "yes"
        return super()._obvious(answers, newcomer)


def start(card, players=()):
    table = TimedTable(card, players)
    with redirect_stdout(io.StringIO()):
        card.play(table, "--seed=1", *DEVICES, until=lambda: table.is_racing)
    assert table.is_racing, table.said
    save_file().unlink()  # as if that game had been played to its end
    settings = read_settings()
    write_settings(replace(settings, games_taught=(settings.last_game,)), {})
    return table


def main():
    with TemporaryDirectory() as os.environ["VOICEGM_HOME"], VirtualSoundCard() as card:
        new = start(card)
        tables = {"New": new, "Returning": start(card, new.players)}
    parts = ("Loading", *PARTS)
    print(f"| Four players, in seconds | {' | '.join(parts)} | In all |")
    print("|---" * (len(parts) + 2) + "|")
    for title, table in tables.items():
        cells = " | ".join(f"{table.seconds[part]:.1f}" for part in parts)
        print(f"| {title} | {cells} | {table.seconds.total():.1f} |")
    if "--transcript" in sys.argv:
        print(*(line for table in tables.values() for line in table.transcript), sep="\n")


if __name__ == "__main__":
    main()
