"""`voicegm voices split`."""

import logging
import re
from argparse import Namespace
from collections.abc import Sequence
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory

from voicegm.devices.audio_files import read_audio
from voicegm.devices.terminal import Terminal
from voicegm.hearing.judge import Take, shipped_model, takes_agree
from voicegm.host.setup.takes import shouts_of
from voicegm.language.narrator import Narrator
from voicegm.language.nickname_checks import LONGEST_NICKNAME
from voicegm.language.pack import DEFAULT_LANGUAGE, Pack, load_language
from voicegm.language.text import normalise
from voicegm.rules.catalogue import GAMES
from voicegm.rules.house import Setup
from voicegm.rules.match import TOURNAMENT, Match
from voicegm.rules.seats import Seat
from voicegm.sound import to_seconds
from voicegm.storage.files import make_folder, reading, writing
from voicegm.storage.voices import MOST_TAKES, write_take
from voicegm.table.problem import Problem, UsageProblem
from voicegm.tools.splitting import find_takes

_log = logging.getLogger(__name__)

LONGEST_ROLL_CALL = 900  # seconds: ten players' two takes of ten names need about 400


def run(arguments: Namespace) -> int:
    pack = load_language(arguments.language or DEFAULT_LANGUAGE)
    terminal, narrator, folder = Terminal(as_json=False), Narrator(pack), arguments.out
    players = _names(arguments.players, "--players")
    if arguments.game:
        phrases = _shouts(arguments.game, players, pack)
    else:
        phrases = _names(arguments.phrases, "--phrases")
    if arguments.takes > MOST_TAKES:
        raise UsageProblem("many_takes", folder=str(folder), phrase=phrases[0], most=MOST_TAKES)
    with reading(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise UsageProblem("split_folder_in_use", folder=str(folder))

    recording = read_audio(arguments.file, LONGEST_ROLL_CALL)
    order = list(product(players, phrases, range(arguments.takes)))
    found = find_takes(recording, len(order))
    _log.debug("takes, in seconds: %s", [(_seconds(s.start), _seconds(s.end)) for s in found])
    if len(found) != len(order):
        for number, stretch in enumerate(found, 1):
            start, end = _seconds(stretch.start), _seconds(stretch.end)
            terminal.warn(narrator.line("split_heard", number=number, start=start, end=end).text)
        raise Problem("split_count", file=str(arguments.file), wanted=len(order), found=len(found))

    takes = [
        Take(player, phrase, stretch.of(recording))
        for (player, phrase, _), stretch in zip(order, found, strict=True)
    ]
    _write(folder, takes)
    # One take too many and one too few leave the count right, and every label between them wrong.
    for at in range(0, len(takes), arguments.takes):
        pairs = combinations(takes[at : at + arguments.takes], 2)
        if not all(
            takes_agree(one.samples, other.samples, shipped_model()) for one, other in pairs
        ):
            player, phrase, start = takes[at].player, takes[at].phrase, _seconds(found[at].start)
            doubt = narrator.line("split_doubt", player=player, phrase=phrase, start=start)
            terminal.warn(doubt.text)
    done = narrator.line("split_done", takes=len(takes), folder=folder)
    terminal.report({"type": "say", "text": done.text})
    return 0


def _names(listed: str, flag: str) -> list[str]:
    names = [" ".join(name.split()) for name in re.split("[,\uff0c\u060c]", listed) if name.strip()]
    distinct = {normalise(name) for name in names if len(name) <= LONGEST_NICKNAME} - {""}
    if not names or len(distinct) != len(names):
        raise UsageProblem("split_names", flag=flag)
    return names


def _shouts(game: str, players: Sequence[str], pack: Pack) -> list[str]:
    match = Match(GAMES if game == TOURNAMENT else (game,), Setup(len(players), 0, Seat(0)))
    if phrases := list(shouts_of(match, pack, players)):
        return phrases
    raise UsageProblem("split_no_shouts", game=game)


def _write(folder: Path, takes: Sequence[Take]) -> None:
    """In a hidden draft first, so that a full disk leaves no half of a roll call."""
    with writing(folder):
        make_folder(folder)
        with TemporaryDirectory(prefix=".", dir=folder) as draft:
            for take in takes:
                write_take(Path(draft), take)
            for entry in list(Path(draft).iterdir()):
                entry.rename(folder / entry.name)


def _seconds(samples: int) -> str:
    return f"{to_seconds(samples):.1f}"
