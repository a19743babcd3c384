"""Matching a `--voices` folder to the players and the game."""

from pathlib import Path

from voicegm.host.setup.takes import shouts_of
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.storage.seating import seated
from voicegm.storage.voices import read_voices
from voicegm.table.party import Player
from voicegm.table.problem import UsageProblem
from voicegm.table.progress import Progress
from voicegm.table.voices import Voices

__all__ = ["check_players", "check_takes", "read_folder", "seated"]


def read_folder(folder: Path, is_typed: bool) -> Voices:
    """Typed play uses only the players' names, so it spares loading the judge."""
    if is_typed:
        return read_voices(folder)
    from voicegm.hearing.voiced import holds_a_voice

    return read_voices(folder, holds_a_voice)


def check_players(voices: Voices, seats: tuple[Player, ...], folder: Path) -> None:
    for player in seats:
        if player.speaks and normalise(player.nickname) not in map(normalise, voices.players):
            raise UsageProblem(
                "lacks_player", folder=str(folder), player=player.nickname, known=voices.players
            )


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
