"""A family's stored wins and voices, and a kill at any change to a file."""

import os
import re
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from unittest import mock
from uuid import uuid4

import numpy as np

from tests.support.commands import voicegm
from voicegm.storage.family_records import read_records
from voicegm.storage.files import home
from voicegm.storage.keeper import Keeper
from voicegm.storage.remembered import recall_voice, remembered_players
from voicegm.table.family_records import CountedGame, FamilyRecords
from voicegm.table.voices import Take, Voices


class Killed(BaseException):
    pass


def store(name, wins=0, voice=None, phrases=("mine",)):
    """A voice is a number, by which it can be known again."""
    with closing(Keeper()) as keeper:
        games = tuple(CountedGame(uuid4().hex, (name,)) for _ in range(wins))
        keeper.add_records(FamilyRecords(counted=games))
        if voice:
            sound = np.full((800, 1), voice / 100, np.float32)
            keeper.store_voice(name, Voices([Take(name, phrase, sound) for phrase in phrases]))


def wins():
    return {entry.player: entry.games for entry in read_records().wins}


def voices():
    stored = {name: recall_voice(name).takes for name in remembered_players()}
    return {name: round(100 * takes[0].samples[0, 0]) for name, takes in stored.items() if takes}


def files_that_name(name):
    def names_it(file):
        text = file.read_text("utf-8") if file.suffix == ".json" else ""
        text = re.sub(r"[0-9a-f]{16,}", "", text)  # a random id may spell "dad"
        return name.casefold() in f"{file.name} {text}".casefold()

    return sorted(str(file.relative_to(home())) for file in home().rglob("[!.]*") if names_it(file))


def lobby(players, *lines):
    flags = [f"--players={players}"] * bool(players)
    return voicegm("play", "--text", "--json", *flags, typed="".join(f"{x}\n" for x in lines))


@contextmanager
def killed_after(changes):
    """From then on no file changes. It gives a list, which holds something if the kill came."""
    made, kills = count(), []

    def guarded(change):
        def guard(path, *rest, **options):
            is_draft = not rest and os.fspath(path).rpartition(".")[2].isdecimal()
            if not (is_draft or str(path).endswith(".lock")) and next(made) >= changes:
                kills.append(path)
                raise Killed
            return change(path, *rest, **options)

        return guard

    with ExitStack() as stack, suppress(Killed):
        for name in ("replace", "rename", "unlink", "rmdir"):
            stack.enter_context(mock.patch.object(os, name, guarded(getattr(os, name))))
        yield kills
