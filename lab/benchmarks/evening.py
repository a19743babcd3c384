"""Whole games of Call Out through the virtual sound card, as near to a real table as can be had.

python -m lab.benchmarks.evening --speech DIR [--games 3]

Excited actors sit in a measured room, with a recorded noise and the game master's own echo. The
opening of a sentence stands for each nickname. It runs in real time, on Linux with PulseAudio.
"""

import argparse
import os
import sys
import time
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.signal import fftconvolve

from lab.simulation.corpus import SPEECH_RMS, Speech, speech_folder, speech_level
from lab.simulation.lineups import excited_lineup
from lab.simulation.mouths import flite
from lab.simulation.robots import REACTION, Robots
from lab.simulation.room import POSES, MeasuredRoom, equalise
from lab.simulation.sound_card import DEVICES, VirtualSoundCard
from lab.simulation.surroundings import load_noises, load_rooms
from voicegm.sound import RATE
from voicegm.storage.saves import read_save, save_file

NICKNAMES = ("tiger", "panda", "koala", "zebra")
NOISES = ("clock-tick", "rain", "fire-crackling")  # the games take turns
NOISE_SECONDS = 1500
PATIENCE = 3  # seconds for which a caller waits for an answer, before calling again
ENDINGS = AT_ONCE, ASKED, RUN_OFF, WRONG, MISSED = (
    "Right at once",
    'Right after "Who was that?"',
    "Run-off",
    "Wrong",
    "Missed, or unclear",
)


class Actor:
    """A mouth in a seat. No race uses a reading that the roll call did."""

    def __init__(self, lineup, seat, room, rng):
        name = lineup.players[seat]
        self._readings = {
            nickname: [lineup.takes[name, word][-1], *lineup.calls[name, word]]
            for nickname, word in zip(NICKNAMES, lineup.words, strict=False)
        }
        self._seat, self._room, self._rng = seat, room, rng

    def __call__(self, words):
        is_roll_call, readings = _game() is None, self._readings.get(words)
        if readings is None:
            clip = flite(words)
        elif is_roll_call and len(readings) > 1:
            clip = readings.pop(0)
        else:
            clip = readings[self._rng.integers(len(readings))]
        pose = self._rng.integers(POSES) + POSES * is_roll_call
        clip = equalise(clip * (SPEECH_RMS / speech_level(clip)), self._rng)
        return fftconvolve(clip, self._room.response(self._seat, pose)[:, 0])


class Scorers(Robots):
    """They note how each race with one caller ends."""

    overlapping = 0.25

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.endings, self._call, self._was_asked = Counter(), None, False
        self._called_at = -np.inf

    def play(self, game):
        calls = super().play(game)
        if calls and len(calls) == 1 and game.expects().is_race:
            self._call, self._was_asked = self.meant[-1], False
        return calls

    def _once_more(self, game):
        if game.actions == self._asked_at and self._is_waiting():
            return None  # a noise was heard first, and the game master listens on
        if calls := super()._once_more(game):
            self._called_at = time.monotonic()
        # A sentence may be misheard as the command that ends all time limits.
        return calls or ([(REACTION, 0, "next")] if "No time limits" in self.said else None)

    def _is_waiting(self):
        return time.monotonic() - self._called_at < PATIENCE

    def report(self, record):
        if self._call and (ending := self._ending(record)):
            self.endings[ending] += 1
            self._call = None
        super().report(record)

    def _ending(self, record):
        match record:
            case {"type": "say", "text": text} if "Who was that" in text:
                self._was_asked = True
            case {"type": "heard", "player": str(player), "words": words}:
                is_right = (player, words) == self._call
                return WRONG if not is_right else ASKED if self._was_asked else AT_ONCE
            case {"type": "run_off"}:
                return RUN_OFF
            case {"type": "listen", "options": [{"player": str()}, *_]} if not self._is_waiting():
                return MISSED
            case {"type": "dealt"}:
                return MISSED
        return None


def play(speech, seed, noise_db):
    rng = np.random.default_rng(seed)
    seats = len(NICKNAMES)
    rooms = load_rooms(speech.folder, speech.split).values()
    rooms = [places for places in rooms if MeasuredRoom.holds(places, seats, "mono")]
    room = MeasuredRoom(rooms[seed % len(rooms)], seats, "mono")
    lineup = excited_lineup(speech, seats, seats, "excited", True, rng)
    clips = load_noises(speech.folder, speech.split)[NOISES[seed % len(NOISES)]]
    noise = np.resize(clips[rng.integers(len(clips))], NOISE_SECONDS * RATE)
    with TemporaryDirectory() as home, VirtualSoundCard() as card:
        os.environ["VOICEGM_HOME"] = home
        card.echo_through(room.response(0, POSES)[:, 0] / 2)
        card.speak(noise * (SPEECH_RMS * 10 ** (-noise_db / 20) / noise.std()))
        actors = [Actor(lineup, seat, room, rng) for seat in range(seats)]
        scorers = Scorers(actors, NICKNAMES, card.speak, _game)
        flags = "--players", ",".join(NICKNAMES), f"--seed={seed}", "--rule=call-window=2"
        with redirect_stdout(sys.stderr):
            status = card.play(scorers, "call-out", *flags, *DEVICES)
    if status or not scorers.of_type("game_over"):
        raise SystemExit(f"The game did not reach its end. Its exit status was {status}.")
    return scorers.endings


def _game():
    return read_save().progress.match.game if save_file().exists() else None


def main():
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.evening", description=__doc__)
    parser.add_argument(
        "--speech", type=Path, default=speech_folder(), required=not speech_folder()
    )
    parser.add_argument("--split", choices=["report", "tune"], default="report")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--noise-db", type=float, default=15, help="below the speech")
    options = parser.parse_args()
    speech = Speech.load(options.speech, options.split)
    print("| Noise | One-caller races |", " | ".join(ENDINGS), "|")
    print("|---" * (2 + len(ENDINGS)) + "|")
    for seed in range(options.seed, options.seed + options.games):
        endings = play(speech, seed, options.noise_db)
        cells = NOISES[seed % len(NOISES)], endings.total(), *(endings[e] for e in ENDINGS)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
