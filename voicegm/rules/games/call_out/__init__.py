"""Call Out: when your card matches another player's, be first to call their nickname."""

from voicegm.rules.games.call_out.dealt import CallOut
from voicegm.rules.games.call_out.real_cards import RealCallOut
from voicegm.rules.games.entry import Entry

GAME = Entry(place=3, dealt=CallOut, real_cards=RealCallOut)
