"""A table of four that types its first game at random, for counting what the game master says."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from random import Random
from tempfile import TemporaryDirectory

PLAYERS = ("Tiger", "Panda", "Koala", "Zebra")
ANSWERED = 0.7  # of the `listen`s get a random option, and the others silence


@dataclass
class TypedTable:
    """It reads the `--json` records. A speech is all that is said between two `listen`s."""

    seed: int
    said: list[list[str]] = field(default_factory=lambda: [[]])
    calls: int = 0

    def __post_init__(self):
        self._rng = Random(self.seed)

    @property
    def speeches(self):
        return [" ".join(lines) for lines in self.said]

    def arguments(self, game):
        players = ",".join(PLAYERS)
        return ["play", game, "--text", "--json", f"--players={players}", f"--seed={self.seed}"]

    def read(self, record):
        if record["type"] == "say":
            self.said[-1].append(record["text"])
        elif record["type"] == "listen":
            self.said.append([])
        self.calls += record["type"] == "heard"

    def answer(self, options):
        if self._rng.random() >= ANSWERED:
            return ""
        option = self._rng.choice(options)
        return f"{option['player']}: {option['words']}"

    def play(self, game, folder, *flags):
        """With the voicegm that is in `folder`."""
        command = [sys.executable, "-m", "voicegm", *self.arguments(game), *flags]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with TemporaryDirectory() as home:
            environment = os.environ | {"VOICEGM_HOME": home, "PYTHONPATH": str(folder)}
            with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
                for record in map(json.loads, process.stdout):
                    self.read(record)
                    if record["type"] == "listen":
                        print(self.answer(record["options"]), file=process.stdin, flush=True)
        return self
