"""Giving the takes of a `--voices` folder to those who are seated."""

from dataclasses import replace

from voicegm.language.text import normalise
from voicegm.table.listening import TAUGHT
from voicegm.table.party import Player
from voicegm.table.voices import Voices


def seated(voices: Voices, seats: tuple[Player, ...]) -> Voices:
    """The takes of those who speak, under their nicknames as given, whatever the folders' case."""
    given = {normalise(player.nickname): player.nickname for player in seats if player.speaks}
    given[normalise(TAUGHT)] = TAUGHT
    takes = [
        replace(take, player=player, phrase=normalise(take.phrase))
        for take in voices.takes
        if (player := given.get(normalise(take.player), ""))
    ]
    recorded = {given.get(normalise(name), name): sound for name, sound in voices.nicknames.items()}
    return Voices(takes, recorded)
