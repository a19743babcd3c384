"""voicegm with its page, in a process of its own and with no sound card."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace
from threading import Thread

from voicegm.storage.keeper import Keeper
from voicegm.table.settings import STEPS

NO_SOUND = ("--input-device", "none", "--output-device", "none")
PATIENCE = 120  # seconds, for anything that should take one, on a machine that may be busy
LONGEST_GAME = 600  # seconds


def until(is_so, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := is_so()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def talk_fast():
    keeper = Keeper()
    keeper.remember(replace(keeper.settings, speed=STEPS["speed"][1]))
    keeper.close()


class Hosted:
    def __init__(self, *words, program=(sys.executable, "-m", "voicegm"), env=None, **options):
        self.records = []
        self.process = subprocess.Popen(
            [*map(str, (*program, *words)), "--json", "--port", "0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"BROWSER": "true"} | (env or {}),
            **options,
        )
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        try:
            until(lambda: self.of_type("web") or self.is_over)
            assert self.of_type("web"), self.process.stderr.read()
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *fault):
        self.process.terminate()
        self._reader.join(PATIENCE)
        _, complaints = self.process.communicate(timeout=PATIENCE)
        assert "Traceback" not in complaints, complaints

    @property
    def web(self):
        return self.of_type("web")[-1]

    @property
    def invitation(self):
        """By way of this computer's own address, which a test may use."""
        return f"{self.web['url'].rpartition('/')[0]}/{self.web['join'].rpartition('/')[2]}"

    @property
    def said(self):
        return " ".join(record["text"] for record in self.of_type("say"))

    @property
    def is_over(self):
        return not self._reader.is_alive()

    def of_type(self, *types):
        return [record for record in self.records[:] if record["type"] in types]

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def _read(self):
        for line in self.process.stdout:
            self.records.append(json.loads(line))
