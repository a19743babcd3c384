"""How well is an invented nickname spelt? `python -m lab.benchmarks.nicknames --speech DIR`

Real speakers say words that stand for names, of which some are among the thirty likely ones.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from lab.markdown import heading, row
from lab.simulation.corpus import speech_folder
from lab.simulation.says import Says
from voicegm.hearing.nicknames import guess_spelling, sure_name
from voicegm.hearing.recognisers import open_recogniser
from voicegm.hearing.sentences import whole_say

_NAMES = (
    "tiger panda koala zebra lion monkey rabbit turtle dolphin penguin crocodile fox bear wolf owl "
    "cat dog bird pizza mango banana cookie noodle pickle waffle marvin sheila anna david lucy"
)
NAMES = _NAMES.split()
INTRODUCTIONS = ("i'm", "my name is")
OUTCOMES = ("Right at once", "Wrong at once", "Asked, and right", "Asked, and wrong", "No guess")
WORDS = 175


def outcome(recogniser, say):
    if not (heard := whole_say(say.sound)):
        return OUTCOMES[-1]
    sure = sure_name(heard.samples, recogniser, NAMES, INTRODUCTIONS)
    guess = sure or guess_spelling(heard.samples, recogniser, NAMES)
    return OUTCOMES[-1 if guess is None else 2 * (not sure) + (guess != say.meaning)]


def main():
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.nicknames", description=__doc__)
    folder = speech_folder()
    parser.add_argument("--speech", type=Path, default=folder, required=not folder)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    options = parser.parse_args()
    recogniser, tallies = open_recogniser("builtin", "en", None), defaultdict(Counter)
    for say in Says(options.speech, options.split).words(WORDS):
        kind = "Among the likely ones" if say.meaning in NAMES else "Any other"
        tallies[kind][outcome(recogniser, say)] += 1
    heading("Name", *OUTCOMES)
    for kind, tally in sorted(tallies.items()):
        row(f"{kind} ({tally.total()})", *(tally[one] for one in OUTCOMES))


if __name__ == "__main__":
    main()
