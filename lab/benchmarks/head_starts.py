"""The share of race games that a child, and a player who just shouts, win against three adults.

The help for young players was tuned on other seeds than these.

python -m lab.benchmarks.head_starts [EVENINGS]
"""

import sys

from lab.simulation.family import CHILD, SHOUTER, share_of_wins
from voicegm.rules.catalogue import GAMES, is_race_game

TABLES = {
    "Child, against medium adults": (CHILD, "medium"),
    "Child, against hard adults": (CHILD, "hard"),
    "Shouter, against medium adults": (SHOUTER, "medium"),
}


def main(evenings=40):
    games = [game for game in GAMES if is_race_game(game)]
    print(f"| Marked as young (and not marked) | {' | '.join(games)} |")
    print("|---" * (len(games) + 1) + "|")
    for title, levels in TABLES.items():
        shares = [
            [share_of_wins(game, *levels, evenings, is_young=on) for on in (True, False)]
            for game in games
        ]
        print(f"| {title} | {' | '.join(f'{a:.0%} ({b:.0%})' for a, b in shares)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
