"""How many utterances does a card take, in whole games in everyday wording?

python -m lab.benchmarks.everyday [--games 2] [--simulated] [GAME...]

It plays through the virtual sound card, in real time, in the standard room. No corpus has these
words, so a Piper voice that trained nothing says them, in three sizes: this is no accuracy figure.
"""

import argparse
import os
import sys
import time
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import cycle, product
from random import Random
from tempfile import TemporaryDirectory
from threading import RLock, Thread

import numpy as np
from scipy.signal import fftconvolve

from lab.simulation.corpus import SPEECH_RMS, prepare
from lab.simulation.everyday import turn_in_everyday_words
from lab.simulation.natural_voices import UNHEARD_VOICE, piper
from lab.simulation.robots import REACTION, EverydayRobots
from lab.simulation.room import Room
from lab.simulation.sound_card import DEVICES, VirtualSoundCard
from lab.simulation.voice_table import ENGLISH, VoiceTable, wishes
from lab.simulation.voices import speed_up
from voicegm.language.text import normalise
from voicegm.rules.calls import Silence
from voicegm.rules.engine import Game
from voicegm.rules.games.last.calls import CallLast
from voicegm.sound import RATE, to_seconds
from voicegm.storage.saves import read_save, save_file

PLAYERS = ("tiger", "panda", "koala")
SIZES = (0.88, 1.0, 1.2)
NOISE = SPEECH_RMS * 10 ** (-25 / 20)
NOISE_SECONDS = 1500
PATIENCE = 5  # seconds for which a player waits for any response, before saying it again


class NaturalMouth:
    """Piper takes seconds over a sentence, so one that is said again only changes in pitch."""

    def __init__(self, seat, room):
        self._size, self._response = SIZES[seat], room.response(seat)[:, 0]
        self._stretches = cycle((1.0, 1.1, 0.95))
        self._ready = {}

    def __call__(self, words):
        self.think_of(words)
        sound, pitches = self._ready[words]
        return fftconvolve(prepare(speed_up(sound, self._size * next(pitches))), self._response)

    def think_of(self, words):
        if words not in self._ready:
            sound = piper(f"{words}.", UNHEARD_VOICE, self._size * next(self._stretches))
            self._ready[words] = sound, cycle((1.0, 1.04, 0.96))


class Counting(EverydayRobots):
    """They count all that they say from the first turn to the winner."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.utterances = self.cards = self.moves = self.mistaken = 0
        self.clock = time.monotonic
        self._intended = None
        self._speaks_until = 0.0
        self._unanswered = None  # the `listen` that they spoke for, until anything else comes
        self._lock = RLock()

    def try_again_if_ignored(self):
        with self._lock:
            if self._unanswered and self.clock() > self._speaks_until + PATIENCE:
                self.report(self._unanswered)

    def play(self, game):
        self._rng = _luck(game)
        calls = super().play(game)
        self._intended = self.meant[-1]
        return calls

    def report(self, record):
        if record["type"] == "heard" and self._intended and record["words"] != "last":
            self.moves += 1
            self.cards += record["words"] not in ("draw", "pass")
            self.mistaken += (record["player"], record["words"]) != self._intended
        if record["type"] == "say":
            self._think_ahead(self._peek())
        with self._lock:
            super().report(record)
            is_speaking = record["type"] == "listen" and self.clock() < self._speaks_until
            self._unanswered = record if is_speaking else None

    def _think_ahead(self, game):
        """Where a game takes another course than was rendered, Piper starts at once."""
        if game and game.expects().offers:
            act, words = turn_in_everyday_words(game, _luck(game))
            self.mouths[act.seat].think_of(words)

    def _sound(self, seat, words):
        sound = super()._sound(seat, words)
        self._speaks_until = self.clock() + REACTION + to_seconds(len(sound))
        return sound

    def _once_more(self, game):
        """If they were not heard, and their card is then read out, they say yes to it."""
        is_waiting = self._intended and game.actions == self._asked_at
        if is_waiting and normalise(self._last_said).removeprefix("or ") == self._intended[1]:
            return [(REACTION, self._calls[0][1], "yes")]
        return super()._once_more(game)

    def _answer(self, options):
        # A noise makes the game listen anew without a word. Nobody starts again in mid-sentence.
        if self.clock() < self._speaks_until and self.records[-2]["type"] == "listen":
            return None
        calls = super()._answer(options)
        if calls and self._intended and not self.of_type("game_over"):
            self.utterances += len(calls)
            print(self._last_said, calls, flush=True)
        return calls


def render_game(name, seed, mouths):
    """Renders the whole game first. A robot that answers late falls a turn behind the game."""
    game, _ = Game.start(wishes(name, PLAYERS, seed).match(ENGLISH).match.rules_ahead()[0])
    for mouth, words in product(mouths, ("last", "yes", "yeah", "no")):
        mouth.think_of(words)
    while not game.outcome:
        if not game.expects().offers:
            game, _ = game.apply(Silence())
            continue
        act, words = turn_in_everyday_words(game, _luck(game))
        mouths[act.seat].think_of(words)
        game, _ = game.apply(act)
        if words.endswith(", last"):
            game, _ = game.apply(replace(act, move=CallLast()))


def through_the_card(game, seed, mouths, room):
    render_game(game, seed, mouths)
    with VirtualSoundCard() as card:
        card.echo_through(room.response(len(PLAYERS))[:, 0] / 2)
        card.speak(NOISE * np.random.default_rng(seed).standard_normal(NOISE_SECONDS * RATE))
        robots = Counting(mouths, PLAYERS, card.speak, _game)
        flags = "--players", ",".join(PLAYERS), f"--seed={seed}", *DEVICES
        playing = Thread(target=card.play, args=(robots, game, *flags))
        playing.start()
        while playing.is_alive():
            playing.join(0.5)
            robots.try_again_if_ignored()
    return robots


def simulated(game, seed, mouths, room):
    table = VoiceTable(PLAYERS, robots=Counting, noise=NOISE, longest=NOISE_SECONDS)
    table.room.echo_through(room.response(len(PLAYERS))[:, 0] / 2)
    table.mouths[:] = mouths
    table.robots.clock = lambda: to_seconds(table.room.now)
    read = table.room.read
    table.room.read = lambda samples: table.robots.try_again_if_ignored() or read(samples)
    return table.play(wishes(game, PLAYERS, seed))


def _luck(game):
    return Random(f"{game.actions} {game.expects().options}")


def _game():
    return read_save().progress.match.game if save_file().exists() else None


def main():
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.everyday", description=__doc__)
    parser.add_argument("games", nargs="*", default=("last", "domino"), metavar="GAME")
    parser.add_argument("--games", type=int, default=2, dest="count", help="of each")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--simulated", action="store_true", help="with no sound card, and quicker")
    options = parser.parse_args()
    play = simulated if options.simulated else through_the_card
    print("| Game | Cards | Other moves | Utterances | For each card | Mistaken moves |")
    print("|---" * 6 + "|")
    for game in options.games:
        for seed in range(options.seed, options.seed + options.count):
            room = Room(seats=len(PLAYERS) + 1, seed=seed)
            mouths = [NaturalMouth(seat, room) for seat in range(len(PLAYERS))]
            with TemporaryDirectory() as home, redirect_stdout(sys.stderr):
                os.environ["VOICEGM_HOME"] = home
                robots = play(game, seed, mouths, room)
            if not robots.of_type("game_over"):
                raise SystemExit("The game did not reach its end.")
            counts = robots.cards, robots.moves - robots.cards, robots.utterances
            cells = game, *counts, f"{robots.utterances / robots.cards:.2f}", robots.mistaken
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
