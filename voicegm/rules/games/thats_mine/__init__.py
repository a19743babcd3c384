"""That's Mine: be first to claim each card that one of your jokers matches."""

from voicegm.rules.entry import Entry
from voicegm.rules.games.thats_mine.dealt import ThatsMine
from voicegm.rules.games.thats_mine.real_cards import RealThatsMine

GAME = Entry(place=2, dealt=ThatsMine, real_cards=RealThatsMine)
