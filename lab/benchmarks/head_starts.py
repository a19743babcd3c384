"""The share of race games that a child, and a player who just shouts, win against three adults.

python -m lab.benchmarks.head_starts [EVENINGS]
"""

import sys
from statistics import mean

from lab.simulation.family import CHILD, SHOUTER, share_of_wins
from voicegm.rules.catalogue import GAMES, is_race_game

TABLES = {
    "Child, against medium adults": (CHILD, "medium"),
    "Child, against hard adults": (CHILD, "hard"),
    "Shouter, against medium adults": (SHOUTER, "medium"),
}


def main(evenings=20):
    games = [game for game in GAMES if is_race_game(game)]
    print(f"| With head starts that adapt (and with none) | {' | '.join(games)} | All |")
    print("|---" * (len(games) + 2) + "|")
    for title, levels in TABLES.items():
        shares = [[share_of_wins(g, *levels, evenings, on) for on in (True, False)] for g in games]
        shares.append([*map(mean, zip(*shares, strict=True))])
        print(f"| {title} | {' | '.join(f'{a:.0%} ({b:.0%})' for a, b in shares)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
