"""Checking the flags of `play`, before any device is opened."""

import secrets
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from voicegm.cli.house_rules import read_rules
from voicegm.hearing.voices import Voices
from voicegm.host.evening import Wishes
from voicegm.host.table import Pace, Progress
from voicegm.host.takes import shouts_of
from voicegm.language.nicknames import check_nicknames
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.problem import UsageProblem
from voicegm.rules.catalogue import GAMES
from voicegm.rules.house import HouseRules
from voicegm.rules.match import TOURNAMENT

_SEEDS = 1_000_000


def wishes_from(arguments: Namespace, voices: Voices, pack: Pack) -> Wishes:
    game = arguments.game and "-".join(normalise(arguments.game).replace("'", "").split())
    if game is not None and game not in (known := (*GAMES, TOURNAMENT)):
        raise UsageProblem("no_such_game", game=repr(arguments.game), known=known)
    players = voices.players
    if arguments.players is not None:
        players = tuple(name.strip() for name in arguments.players.split(",") if name.strip())
    if players or arguments.players is not None:
        check_nicknames(players, pack)
    house, pace = read_rules(arguments.rule, HouseRules(), Pace())
    seed = secrets.randbelow(_SEEDS) if arguments.seed is None else arguments.seed
    return Wishes(seed, game, players, house, pace, arguments.real_cards)


def check_resume_flags(arguments: Namespace) -> None:
    given = {
        "--players": arguments.players is not None,
        "--seed": arguments.seed is not None,
        "--real-cards": arguments.real_cards,
        "--rule": bool(arguments.rule),
    }
    if flags := tuple(flag for flag, is_given in given.items() if is_given):
        raise UsageProblem("resume_with_flags", flags=flags)


def seated(voices: Voices, players: tuple[str, ...], folder: Path) -> Voices:
    """The takes of those who play, under their nicknames as given, whatever the folders' case."""
    given = {normalise(player): player for player in players}
    for words, player in given.items():
        if words not in map(normalise, voices.players):
            raise UsageProblem(
                "lacks_player", folder=str(folder), player=player, known=voices.players
            )
    takes = [
        replace(take, player=player, phrase=normalise(take.phrase))
        for take in voices.takes
        if (player := given.get(normalise(take.player), ""))
    ]
    recorded = {given.get(normalise(name), name): sound for name, sound in voices.nicknames.items()}
    return Voices(takes, recorded)


def check_takes(voices: Voices, progress: Progress, pack: Pack, folder: Path) -> None:
    players = progress.table.players
    for player in players:
        needed = shouts_of(progress.match, pack, players)
        if lacking := tuple(phrase for phrase in needed if not voices.of(player, phrase)):
            example = f"{player}/{lacking[0]}-1.wav"
            raise UsageProblem(
                "lacks_takes", player=player, phrases=lacking, folder=str(folder), example=example
            )
