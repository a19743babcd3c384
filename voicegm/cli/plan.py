"""Checking the flags of `play`, before any device is opened."""

import secrets
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.cli.players import seats_from, young_among
from voicegm.host.setup.presets import Presets
from voicegm.language.pack import DEFAULT_LANGUAGE, Pack, languages, load_language
from voicegm.language.text import normalise
from voicegm.rules.catalogue import GAMES
from voicegm.rules.match import TOURNAMENT
from voicegm.storage.files import check_free
from voicegm.storage.keeper import Keeper
from voicegm.storage.saves import Save
from voicegm.table.house_rules import read_rules
from voicegm.table.problem import UsageProblem
from voicegm.table.progress import Progress

if TYPE_CHECKING:
    from voicegm.table.voices import Voices

_SEED_BITS = 128  # so that nobody can search for the deal that fits the cards that they see
_SETTLED_BY_A_SAVE = ("players", "seed", "rule", "real_cards", "key", "computer", "head_start")


@dataclass(frozen=True)
class Plan:
    pack: Pack
    presets: Presets
    progress: Progress | None  # the one match to play, when nothing is left to ask
    voices: "Voices | None"


def make_plan(arguments: Namespace, keeper: Keeper) -> Plan:
    save, folder, language = None, arguments.voices, arguments.language
    if arguments.resume:
        save = _saved(arguments, keeper)
        language = language or save.progress.party.language
    progress = save.progress if save else None
    is_settled = arguments.game and (arguments.players or arguments.voices)
    if not is_settled and keeper.settings.language in languages():
        language = language or keeper.settings.language
    pack = load_language(language or DEFAULT_LANGUAGE)
    voices = None
    if folder:
        from voicegm.cli import seating

        voices = seating.read_folder(folder, is_typed=arguments.text)
    if progress:
        seats = progress.party.seats
        presets = Presets(
            progress.match.setup.seed, seats=seats, young=young_among(arguments, seats, pack)
        )
    else:
        presets = _presets(arguments, voices.players if voices else (), pack)
        progress = presets.match(pack) if presets.is_settled else None
    if voices:
        seating.check_players(voices, presets.seats, folder)
        voices = seating.seated(voices, presets.seats)
        if progress and not arguments.text:
            seating.check_takes(voices, progress, pack, folder)
    if arguments.record:
        check_free(arguments.record)
    keeper.voices_folder = folder
    if save and save.voices and not folder:
        keeper.voices_folder = Path(save.voices)
        voices = None if arguments.text else keeper.voices_of(save)
    return Plan(pack, presets, progress, voices)


def _saved(arguments: Namespace, keeper: Keeper) -> Save:
    values = {flag: getattr(arguments, flag) for flag in _SETTLED_BY_A_SAVE}
    given = (flag for flag, value in values.items() if value or type(value) is int)
    if flags := tuple(f"--{flag.replace('_', '-')}" for flag in given):
        raise UsageProblem("resume_with_flags", flags=flags)
    return keeper.resume(_game_named(arguments))


def _game_named(arguments: Namespace) -> str | None:
    game: str | None = arguments.game and "-".join(
        normalise(arguments.game).replace("'", "").split()
    )
    if game is not None and game not in (known := (*GAMES, TOURNAMENT)):
        raise UsageProblem("no_such_game", game=repr(arguments.game), known=known)
    return game


def _presets(arguments: Namespace, in_folder: tuple[str, ...], pack: Pack) -> Presets:
    game = _game_named(arguments)
    read_rules(arguments.rule)
    if arguments.real_cards and arguments.computer:
        raise UsageProblem("computers_with_real_cards")
    seed = secrets.randbits(_SEED_BITS) if arguments.seed is None else arguments.seed
    seats = seats_from(arguments, in_folder, pack)
    young = young_among(arguments, seats, pack)
    return Presets(seed, game, seats, tuple(arguments.rule), arguments.real_cards, young)
