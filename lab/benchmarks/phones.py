"""How soon phones are told, what that costs a verdict, and how well their taps are put in order.

python -m lab.benchmarks.phones
"""

import argparse
import os
import time
from contextlib import closing, contextmanager, suppress
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from lab.simulation.phones import start_phones
from lab.simulation.robots import Robots
from lab.simulation.voice_table import ENGLISH, VoiceTable, wishes
from voicegm.devices.no_card import NoCard
from voicegm.frontends.base import BaseStage
from voicegm.frontends.web.site import Site
from voicegm.host.match import play_match
from voicegm.host.play.entries import DEAD_HEAT_OF_TAPS
from voicegm.host.stage import Stop
from voicegm.sound import RATE
from voicegm.table.listening import Heard, Speech
from voicegm.table.party import Player
from voicegm.table.sights import Asked, Seated
from voicegm.table.stage_events import CallHeard, Said, Warned

SPEAKERS = ("tiger", "panda", "koala", "zebra")
TAPPERS = ("fox", "owl", "hippo", "mouse", "lion", "camel")
SEATS = (*map(Player, SPEAKERS), *map(Player, TAPPERS, "abcdef"))
JITTER = (0.02, 0.2)  # seconds, each way
APART = 0.03  # seconds between two taps
SETTLING = 10.0  # seconds from the start of the phones' process to the first tap
PACE = 0.3  # seconds that each sentence and each move takes in Domino


class Stopwatch:
    """When each caption was due. A race's cue is held back on purpose, and so is left out."""

    def __init__(self):
        self.said, self._cue = [], None

    def watch(self, news):
        if isinstance(news, Asked):
            self._cue = news.cue if news.listening.is_race else None
        if isinstance(news, Said | Warned):
            self.said.append(None if news.text == self._cue else time.perf_counter())

    def delays(self, seen):
        """To the last of the phones."""
        due = ((number, at) for number, at in enumerate(self.said) if at)
        return [max(phone[number] for phone in seen) - at for number, at in due]


@contextmanager
def served(phones, **options):
    told = []
    with closing(Site(ENGLISH, 0, False, told.append)) as site:
        site.set_up(ENGLISH)
        site.watch(Seated(SEATS))
        future = start_phones(list(told[-1]["seats"].values())[:phones], **options)
        while len(site.passes.phones) < phones:
            time.sleep(0.05)
        list(site.notices())
        yield site, future


def verdict_waits(races, site=None, stopwatch=None):
    """Seconds from the end of each call to its verdict, in a room that runs in real time."""

    class OneAtATime(Robots):
        overlapping = 0

        def good_acts(self, game):
            return [act for act in super().good_acts(game) if act.seat < len(SPEAKERS)]

    table, waits, ends, clocks = VoiceTable(SPEAKERS, robots=OneAtATime), [], [], []
    room, read, speak = table.room, table.room.read, table.room.speak

    def read_in_time(samples):
        clocks[:] = clocks or (NoCard(), time.perf_counter())
        clocks[0].read(samples)
        return read(samples)

    def speak_and_note(sound):
        ends[:] = [clocks[1] + (room.now + np.flatnonzero(abs(sound) > 0.01)[-1]) / RATE]
        speak(sound)

    def note(news):
        if isinstance(news, CallHeard):
            waits.append(time.perf_counter() - ends[0])

    room.read, table.robots._speak = read_in_time, speak_and_note
    table.passes = site and site.passes
    table.pages, table.watchers = site, [note, *([stopwatch.watch, site.watch] if site else [])]
    wished = wishes("thats-mine", SEATS, 1, "start=tone", "call-window=1")
    table.play(wished, until=lambda robots: len(waits) >= races)
    return waits


class SteadyTable(BaseStage):
    is_spoken = False

    def __init__(self, site, moves):
        super().__init__()
        self.passes, self._moves, self._rng = site.passes, moves, Random(1)

    def say(self, line):
        self.caption(line)
        time.sleep(PACE)

    def listen(self, cue, listening):
        self.caption(cue)
        time.sleep(PACE)
        if (moves := self._moves) == 0:
            raise Stop
        self._moves = moves - 1
        player, words = self._rng.choice(listening.offered)
        return Heard(Speech(words, player=player))


def play(game, site, moves, *watchers):
    stage = SteadyTable(site, moves)
    stage.watchers += [*watchers, site.watch]
    with suppress(Stop):
        play_match(stage, ENGLISH, wishes(game, SEATS, 1).match(ENGLISH))


def domino_delays(phones, polls=False):
    stopwatch = Stopwatch()
    with served(phones, polls=polls) as (site, future):
        play("domino", site, 40, stopwatch.watch)
    return stopwatch.delays(future.result())


def tap_order(pairs, polls):
    """The shares of pairs that are clearly in the right order: by the pages' clocks, by arrival."""
    begins, names = time.perf_counter() + SETTLING, [player.nickname for player in SEATS]
    taps = [
        [
            (begins + 0.3 * turn + APART * (seat % 2), f"shout/{name}/last")
            for turn in range(pairs // 5)
        ]
        for seat, name in enumerate(names)
    ]
    times = {name: [] for name in names}
    with served(len(names), jitter=JITTER, taps=taps, polls=polls) as (site, _):
        play("last", site, 0)
        while time.perf_counter() < taps[-1][-1][0] + 1:
            for tap, moment in site.taps():
                times[tap.player].append((moment, time.perf_counter()))
            time.sleep(0.002)
    by_seat = np.array(list(times.values()))
    return (by_seat[1::2] - by_seat[::2] >= DEAD_HEAT_OF_TAPS).mean(axis=(0, 1))


def row(label, seconds):
    median, high, most = 1000 * np.percentile(seconds, [50, 95, 100])
    print(f"| {label} | {len(seconds)} | {median:.0f} ms | {high:.0f} ms | {most:.0f} ms |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=15)
    parser.add_argument("--pairs", type=int, default=500)
    arguments = parser.parse_args()
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores\n")
    print("| Measure | Count | Median | 95th percentile | Longest |\n|---|---|---|---|---|")
    row("Domino, an event to one phone", domino_delays(1))
    row("Domino, an event to the last of ten phones", domino_delays(10))
    row("The same over ordinary requests", domino_delays(10, polls=True))
    stopwatch = Stopwatch()
    with served(10) as (site, future):
        waits = verdict_waits(arguments.races, site, stopwatch)
    row("That's Mine, an event to the last of ten phones", stopwatch.delays(future.result()))
    row("The wait for a verdict, with ten phones", waits)
    row("The wait for a verdict, with no page", verdict_waits(arguments.races))
    print("\n| Taps in the right order | By their clocks | By arrival |\n|---|---|---|")
    for line, polls in (("WebSocket", False), ("Ordinary requests", True)):
        by_clock, by_arrival = tap_order(arguments.pairs, polls)
        print(f"| {line} | {by_clock:.1%} | {by_arrival:.1%} |")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["VOICEGM_HOME"] = home
        main()
