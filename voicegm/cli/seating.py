"""Matching a `--voices` folder to the players and the game."""

from dataclasses import replace
from pathlib import Path

from voicegm.host.setup.takes import shouts_of
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.storage.voices import read_voices
from voicegm.table.listening import TAUGHT
from voicegm.table.party import Player
from voicegm.table.problem import UsageProblem
from voicegm.table.progress import Progress
from voicegm.table.voices import Voices

__all__ = ["check_players", "check_takes", "read_voices", "seated"]


def check_players(voices: Voices, seats: tuple[Player, ...], folder: Path) -> None:
    for player in seats:
        if player.speaks and normalise(player.nickname) not in map(normalise, voices.players):
            raise UsageProblem(
                "lacks_player", folder=str(folder), player=player.nickname, known=voices.players
            )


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


def check_takes(voices: Voices, progress: Progress, pack: Pack, folder: Path) -> None:
    """Anyone's take of a phrase will do for everyone."""
    speakers = progress.party.speakers
    recorded = {take.phrase for player in speakers for take in voices.of(player)}
    needed = shouts_of(progress.match, pack, progress.party.players)
    if speakers and (lacking := tuple(phrase for phrase in needed if phrase not in recorded)):
        example = f"{speakers[0]}/{lacking[0]}-1.wav"
        raise UsageProblem(
            "lacks_takes", player=speakers[0], phrases=lacking, folder=str(folder), example=example
        )
