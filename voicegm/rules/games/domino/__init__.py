"""Domino: lay each card next to one of its colour or its face, and be first to have none."""

from voicegm.rules.entry import Entry
from voicegm.rules.games.domino.dealt import Domino
from voicegm.rules.games.domino.real_cards import RealDomino

GAME = Entry(place=4, dealt=Domino, real_cards=RealDomino)
