"""Does table talk, or the game master's own voice, cause actions that nobody called?

python -m lab.benchmarks.chatter [--minutes 60] [--own-voice] [GAME...]

Each game is hosted live in a simulated room, again and again, with the automatic pause off. The
players never call. After ten seconds of a turn, a key plays it, so that turns end too.
"""

import argparse
import os
import sys
from collections import Counter, deque
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import signal

from lab.simulation.corpus import load_words, speech_folder
from lab.simulation.live_room import SimulatedRoom
from lab.simulation.readings import load_sentences
from lab.simulation.room import Room, Voice
from lab.simulation.voice_table import VoiceTable, wishes
from voicegm.language.text import normalise
from voicegm.rules.catalogue import GAMES
from voicegm.sound import to_samples

PLAYERS = ("signal", "project", "beijing", "speaker")
STAND_INS = {"mine": "print", "i know": "open", "last": "close"}  # nobody recorded the real calls
TURN = 10  # seconds
BETWEEN_SENTENCES = (0.3, 1.5)  # seconds
CUES = ("dealt", "read", "gone", "floor", "turned", "turn")


class ChattyRoom(SimulatedRoom):
    """Sentences follow each other from all seats, as loud as the players."""

    def __init__(self, sentences, acoustics, seconds):
        super().__init__(latency=0.15, noise=2e-3, longest=seconds)
        self.echo_through(acoustics.response(4)[:, 0] * (0.5 if sentences else 1.5))
        self.recent = deque(maxlen=3)
        self.each_block = None
        self._sentences = cycle(sentences) if sentences else None
        self._acoustics = acoustics
        self._next_sentence = 0

    def read(self, samples):
        if self._sentences and self.now >= self._next_sentence:
            said = next(self._sentences)
            response = self._acoustics.response(int(self._rng.integers(4)))[:, 0]
            self.speak(signal.fftconvolve(said.clip, response))
            self.recent.append(f" {normalise(said.text)} ")
            gap = to_samples(self._rng.uniform(*BETWEEN_SENTENCES))
            self._next_sentence = self.now + len(said.clip) + gap
        self.each_block()
        return super().read(samples)


class Onlookers:
    """Stands in for the robots: counts what happens, and presses a key when a turn has lasted."""

    def __init__(self, room):
        self.tally = Counter()
        self._room = room
        self._key = "1"
        self._due = None
        self._was_key = False
        self._pressed_at = 0
        self._provocation = None
        room.each_block = self._press_when_due

    def note(self, heard):
        """Whatever is said next is a reply, if this was the talk's doing."""
        is_taken = heard.speech or heard.shouts or (heard.verdict and heard.verdict.kind != "none")
        self._provocation = heard if is_taken and not self._was_key else None

    def report(self, record):
        kind = record["type"]
        if kind in CUES:
            self.tally["moments"] += 1
            self._due, self._was_key = None, False
        elif kind == "listen":
            self._was_key &= self._room.now < self._pressed_at + to_samples(1)
            self._key = "n" if {"player": None, "words": "no"} in record["options"] else "1"
            self._due = self._due or self._room.now + to_samples(TURN)
        elif kind == "heard" and not self._was_key:
            # Half a card, or "yes" to one that is read out, is a phrase of the moment too.
            phrases = (*normalise(record["words"]).split(), "yes", "yeah", "sure")
            phrases = (normalise(record["words"]),) if record["words"] == "I know" else phrases
            phrases += tuple(STAND_INS.get(phrase, phrase) for phrase in phrases)
            was_said = any(f" {p} " in text for p in phrases for text in self._room.recent)
            self._count("excused" if was_said else "uncalled", record)
        elif kind in ("undone", "paused") and self._provocation:
            self._count("uncalled", record)
        elif kind == "say" and self._provocation:
            self._count("replies", record)

    def _count(self, what, record):
        print(what, record, self._provocation, list(self._room.recent), file=sys.stderr)
        self.tally[what] += 1
        self._provocation = None

    def _press_when_due(self):
        if self._due and self._room.now >= self._due:
            self._room.press(self._key)
            self._due, self._was_key, self._pressed_at = None, True, self._room.now


def measure(game, speech, minutes, with_chatter, split="report"):
    rng, acoustics = np.random.default_rng(0), Room(seats=5)
    sentences = list(rng.permutation(load_sentences(speech, split)))
    room = ChattyRoom(sentences if with_chatter else None, acoustics, 60 * minutes)
    needed = (*PLAYERS, *STAND_INS.values())
    speakers = [w for w in load_words(speech, "report")["en"].values() if w.keys() >= {*needed}]

    def mouth(seat):
        takes = count()

        def say(phrase):
            clips = speakers[seat][STAND_INS.get(phrase, phrase)]
            voice = Voice(clips[next(takes) % len(clips)], seat, onset=0.3)
            return acoustics.record([voice], rng, roll_call=True)[:, 0]

        return say

    onlookers = Onlookers(room)
    seeds = count()
    while room.now < room.ends:
        table = VoiceTable(PLAYERS)
        table.room, table.robots = room.from_now(), onlookers
        table.on_heard = onlookers.note
        table.mouths = list(map(mouth, range(len(PLAYERS))))
        table.play(wishes(game, PLAYERS, next(seeds), "auto-pause=off"))
    return onlookers.tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument(
        "--speech", type=Path, default=speech_folder(), required=not speech_folder()
    )
    parser.add_argument("--minutes", type=float, default=60, help="for each game")
    parser.add_argument("--own-voice", action="store_true", help="no chatter, and a louder echo")
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    arguments = parser.parse_args()
    print("| Game | Races and turns | Uncalled actions | Left out | Needless replies |")
    print("|---|---|---|---|---|")
    with TemporaryDirectory() as home:
        os.environ["VOICEGM_HOME"] = home
        for game in arguments.games:
            tally = measure(
                game, arguments.speech, arguments.minutes, not arguments.own_voice, arguments.split
            )
            uncalled = f"{tally['uncalled']} ({tally['uncalled'] / tally['moments']:.1%})"
            cells = (game, tally["moments"], uncalled, tally["excused"], tally["replies"])
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
