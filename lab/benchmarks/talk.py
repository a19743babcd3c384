"""How much the game master says in a table's first typed game of four, beside the first release.

python -m lab.benchmarks.talk [SEEDS]
"""

import sys
from functools import cache
from statistics import mean

from lab import release
from lab.simulation.typed_table import TypedTable
from lab.simulation.voice_table import game_master
from voicegm.rules.catalogue import GAMES
from voicegm.sound import to_seconds


@cache
def seconds_of(text):
    return to_seconds(len(game_master().speak([text])))


def figures(game, folder, seeds):
    """The longest and the mean speech in words, and the words and the seconds for each call."""
    tables = [TypedTable(seed).play(game, folder) for seed in range(1, seeds + 1)]
    words = [len(speech.split()) for table in tables for speech in table.speeches]
    seconds = sum(seconds_of(text) for table in tables for lines in table.said for text in lines)
    calls = sum(table.calls for table in tables)
    return max(words), mean(words), sum(words) / calls, seconds / calls


def main(seeds=5):
    print("| Game | Longest speech | Mean | Words a call | Seconds a call | Fall in seconds |")
    print("|---|---|---|---|---|---|")
    for game in GAMES:
        then, now = (figures(game, folder, seeds) for folder in (release.unpacked(), release.ROOT))
        cells = " | ".join(f"{b:.3g} ({a:.3g})" for a, b in zip(then, now, strict=True))
        print(f"| {game} | {cells} | {1 - now[-1] / then[-1]:.0%} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
