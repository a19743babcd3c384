"""The whole games in `fixtures/games`: who plays, and what must happen on the way."""

from tests.support.robots import LastRobots, Robots
from tests.support.table import VoiceTable
from voicegm.host.evening import Wishes
from voicegm.host.table import Pace
from voicegm.rules.house import HouseRules

PLAYERS = ("tiger", "panda", "koala")
BRISK = Pace(start="tone", call_window=1.2)


def call_out():
    """The demo."""
    table = VoiceTable(PLAYERS, script=[None, [(0.3, 2, "tiger")]])
    wishes = Wishes(5, "call-out", PLAYERS, HouseRules(reminders="off"), BRISK)
    return table, wishes, ["right_name", "wrong_name", "dice_race_won"]


class Eager(Robots):
    """Everyone who could win a race enters it, so the second "I know!" is always too late."""

    overlapping = 1


def find_it():
    wishes = Wishes(100, "find-it", PLAYERS[:2], HouseRules(target=3), BRISK)
    return VoiceTable(PLAYERS[:2], robots=Eager), wishes, ["found", "remembered"]


def thats_mine():
    wishes = Wishes(1, "thats-mine", PLAYERS, pace=BRISK)
    return VoiceTable(PLAYERS), wishes, ["claimed", "collected"]


def domino():
    wishes = Wishes(121, "domino", PLAYERS[:2])
    return VoiceTable(PLAYERS[:2]), wishes, ["laid", "another_turn"]


def last():
    wishes = Wishes(22, "last", PLAYERS[:2])
    events = ["called_last", "forgot_last", "late_last"]
    return VoiceTable(PLAYERS[:2], robots=LastRobots), wishes, events


GAMES = {
    "find-it": find_it,
    "thats-mine": thats_mine,
    "call-out": call_out,
    "domino": domino,
    "last": last,
}
