"""Last!: follow the colour or the face, call "Last!" at one card, and be first to have none."""

from voicegm.rules.entry import Entry
from voicegm.rules.games.last.dealt import Last
from voicegm.rules.games.last.real_cards import RealLast

GAME = Entry(place=5, dealt=Last, real_cards=RealLast)
