"""How well are taught words understood, with no recogniser? `python -m lab.benchmarks.taught`

Each Arabic speaker teaches ten words, once each, in the standard room. Their other takes are then
heard as in a turn, and so are the next speaker's, from another seat. When it is in doubt and its
guess is right, the table confirms it.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from lab.markdown import heading, row
from lab.simulation.corpus import load_words, speech_folder
from lab.simulation.room import Room, Voice
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import shipped_judge
from voicegm.hearing.utterances import Utterance
from voicegm.table.listening import TAUGHT
from voicegm.table.voices import Take, Voices

WORDS = 10
TEACHER, FIRST_TIME, LATER = "The teacher", "Another voice, the first time", "Another voice, later"


def measure(speech, most_speakers=None, split="report"):
    """For each kind of voice: a tally of right, sure, wrong and all."""
    rng = np.random.default_rng(0)
    speakers = [w for w in load_words(speech, split)["ar"].values() if len(w) >= WORDS]
    tallies = defaultdict(Counter)
    for index, teacher in enumerate(speakers[:most_speakers]):
        room, taught = Room(seed=index), list(rng.permutation(sorted(teacher))[:WORDS])
        takes = [
            Take(TAUGHT, word, room.record([Voice(teacher[word][0], 0, 0.3)], rng, roll_call=True))
            for word in taught
        ]
        for seat in range(len(speakers)):
            speaker = speakers[(index + seat) % len(speakers)]
            interpreter = Interpreter(lambda: None, shipped_judge)
            interpreter.meet(Voices(list(takes)), {}, channels=1)
            says = [(n, word, c) for word in speaker for n, c in enumerate(speaker[word][1:5])]
            for turn, word, clip in sorted(says, key=lambda say: say[0]):
                if word in taught or not turn:
                    heard = Utterance(
                        room.record([Voice(clip, seat % 4, 0.3)], rng), 0, 0, 0, False
                    )
                    kind = TEACHER if not seat else LATER if turn else FIRST_TIME
                    _hear(interpreter, heard, word, taught, tallies, kind)
    return tallies


def _hear(interpreter, heard, word, taught, tallies, kind):
    guess = interpreter.guess(heard, dict(zip(taught, taught, strict=True)))
    is_right, is_sure = guess is not None and guess.words == word, guess is not None and guess.sure
    tally = tallies[kind if word in taught else "A word that was not taught"]
    tally.update(all=1, right=is_right, sure=is_right and is_sure, wrong=is_sure and not is_right)
    if is_right and not is_sure:
        interpreter.confirm_words()
        interpreter.study()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--speech", type=Path, default=speech_folder(), required=not speech_folder())
    add("--split", choices=["report", "tune"], default="report")
    options = parser.parse_args()
    heading("Voice", "Takes", "Guessed rightly", "Understood at once", "Acted on wrongly")
    for voice, tally in measure(options.speech, split=options.split).items():
        row(voice, tally["all"], *(tally[key] / tally["all"] for key in ("right", "sure", "wrong")))


if __name__ == "__main__":
    main()
