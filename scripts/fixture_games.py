"""The whole games in `fixtures/games`: who plays, and what must happen on the way."""

from lab.simulation.robots import LastRobots, Robots
from lab.simulation.voice_table import VoiceTable, wishes

THREE = ("tiger", "panda", "koala")
TWO = THREE[:2]
BRISK = ("start=tone", "call-window=1.2")


class Eager(Robots):
    """Everyone who could win a race enters it, so the second "I know!" is always too late."""

    overlapping = 1


def find_it():
    wished = wishes("find-it", TWO, 100, "target=3", *BRISK)
    return VoiceTable(TWO, robots=Eager), wished, ["found", "remembered"]


def thats_mine():
    wished = wishes("thats-mine", THREE, 1, "start=card", "call-window=1.2")
    return VoiceTable(THREE), wished, ["claimed", "collected"]


def call_out():
    """The demo."""
    table = VoiceTable(THREE, script=[None, [(0.3, 2, "tiger")]])
    wished = wishes("call-out", THREE, 5, "reminders=off", *BRISK)
    return table, wished, ["right_name", "wrong_name", "dice_race_won"]


def domino():
    return VoiceTable(TWO), wishes("domino", TWO, 121), ["laid", "another_turn"]


def last():
    events = ["called_last", "forgot_last", "late_last"]
    return VoiceTable(TWO, robots=LastRobots), wishes("last", TWO, 22), events


GAMES = {
    "find-it": find_it,
    "thats-mine": thats_mine,
    "call-out": call_out,
    "domino": domino,
    "last": last,
}
