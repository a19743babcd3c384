"""The whole games in `fixtures/games`: who plays, and what must happen on the way."""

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


GAMES = {"call-out": call_out}
