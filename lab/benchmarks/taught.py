"""How well are taught words understood, with no recogniser? `python -m lab.benchmarks.taught`

Each Arabic speaker teaches ten words, two takes of each, in the standard room. Their other takes
are then heard as in a turn, and so are the next speaker's, from another seat.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from lab.simulation.corpus import load_words, speech_folder
from lab.simulation.room import Room, Voice
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import shipped_judge
from voicegm.hearing.utterances import Utterance
from voicegm.table.listening import TAUGHT
from voicegm.table.voices import Take, Voices

WORDS = 10
TAKES = 2


def measure(speech, most_speakers=None):
    """For the teacher and for another voice: a tally of right, sure, wrong and all."""
    rng = np.random.default_rng(0)
    speakers = [w for w in load_words(speech, "report")["ar"].values() if len(w) >= WORDS]
    tallies = {"The teacher": Counter(), "Another speaker": Counter()}
    for index, teacher in enumerate(speakers[:most_speakers]):
        room, taught = Room(seed=index), list(rng.permutation(sorted(teacher))[:WORDS])
        takes = [
            Take(TAUGHT, word, room.record([Voice(clip, 0, 0.3)], rng, roll_call=True))
            for word in taught
            for clip in teacher[word][:TAKES]
        ]
        interpreter = Interpreter(lambda: None, shipped_judge)
        interpreter.meet(Voices(takes), {}, channels=1)
        for seat, tally in enumerate(tallies.values()):
            speaker = speakers[(index + seat) % len(speakers)]
            for word in taught:
                for clip in speaker.get(word, [])[TAKES:]:
                    heard = Utterance(room.record([Voice(clip, seat, 0.3)], rng), 0, 0, 0, False)
                    guess = interpreter.guess(heard, dict(zip(taught, taught, strict=True)))
                    is_right = guess is not None and guess.words == word
                    is_sure = guess is not None and guess.sure
                    tally.update(all=1, right=is_right, sure=is_right and is_sure)
                    tally.update(wrong=is_sure and not is_right)
    return tallies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--speech", type=Path, default=speech_folder(), required=not speech_folder()
    )
    print("| Voice | Takes | Understood | Without being asked again | Acted on wrongly |")
    print("|---|---|---|---|---|")
    for voice, tally in measure(parser.parse_args().speech).items():
        shares = " | ".join(
            f"{tally[key] / tally['all']:.1%}" for key in ("right", "sure", "wrong")
        )
        print(f"| {voice} | {tally['all']} | {shares} |")


if __name__ == "__main__":
    main()
