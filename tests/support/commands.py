"""Running voicegm as a tester does."""

import io
import json
import os
import signal
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest import mock

from voicegm.cli.main import main
from voicegm.storage.saves import read_save, used_slots

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
SPEECH = Path(os.environ["VOICEGM_SPEECH"]) if os.environ.get("VOICEGM_SPEECH") else None


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def of_type(self, *types):
        return [record for record in self.records if record["type"] in types]

    @property
    def said(self):
        return " ".join(record["text"] for record in self.of_type("say"))


class Typist(io.TextIOBase):
    """Standard input that answers each `listen` with `choose(options)`, or ends with None."""

    def __init__(self, choose):
        self.choose = choose
        self.out = io.StringIO()

    def readline(self, size=-1):
        record = json.loads(self.out.getvalue().rsplit("\n", 2)[-2])
        assert record["type"] == "listen", "a line is read only after a listen"
        line = self.choose(record["options"])
        return "" if line is None else f"{line}\n"


def at_random(seed, most_lines=3000):
    rng, typed = Random(seed), []

    def choose(options):
        if len(typed) == most_lines:
            return None
        owed = [option for option in options if option["words"] == "last"]
        option = rng.choice(owed or options)
        typed.append("" if rng.random() < 0.2 else f"{option['player']}: {option['words']}")
        return typed[-1]

    return Typist(choose), typed


def voicegm(*words, typed=""):
    """In this process, which is many times quicker. `typed` is text or a `Typist`."""
    out, err = getattr(typed, "out", io.StringIO()), io.StringIO()
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        mock.patch("sys.stdin", io.StringIO(typed) if isinstance(typed, str) else typed),
        mock.patch.object(signal, "signal"),
        mock.patch("voicegm.cli.messages.say_aloud"),
    ):
        status = main([str(word) for word in words])
    return Run(status, out.getvalue(), err.getvalue())


def typed_game(game, *lines, players="tiger,panda,koala", seed=1, flags=()):
    words = ("play", game, "--text", "--json", "--players", players, "--seed", seed, *flags)
    typed = lines[0] if lines and isinstance(lines[0], Typist) else "".join(f"{x}\n" for x in lines)
    return voicegm(*words, typed=typed)


def saved_game():
    return read_save().progress.match.game if used_slots() else None


def read_lines(file):
    return [json.loads(line) for line in file.read_text().splitlines()]
