"""Call Out: when your card matches another player's, be first to call their nickname."""

from voicegm.rules.entry import Entry
from voicegm.rules.games.call_out.dealt import CallOut
from voicegm.rules.games.call_out.real_cards import RealCallOut

GAME = Entry(place=3, dealt=CallOut, real_cards=RealCallOut)
