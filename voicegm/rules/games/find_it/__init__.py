"""Find It: be first to claim the card that the dice show, or to remember who holds it."""

from voicegm.rules.entry import Entry
from voicegm.rules.games.find_it.dealt import FindIt
from voicegm.rules.games.find_it.real_cards import RealFindIt

GAME = Entry(place=1, dealt=FindIt, real_cards=RealFindIt)
