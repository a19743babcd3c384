"""The first release's judge, as a baseline. It runs in a process of its own, from its own code."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from functools import cache

from lab import release
from voicegm.sound import Samples
from voicegm.table.verdict import Verdict
from voicegm.table.voices import Take

_PROGRAM = """
import pickle, sys, time
from voicegm.hearing.judge import Judge, Take
while sys.stdin.buffer.peek(1):
    takes, races = pickle.load(sys.stdin.buffer)
    judge, results = Judge(Take(*take) for take in takes), []
    for race in races:
        started, verdict = time.process_time(), judge.hear(race)
        said = verdict.kind, verdict.player, verdict.phrase, verdict.onset
        results.append((said, time.process_time() - started))
    pickle.dump(results, sys.stdout.buffer)
    sys.stdout.flush()
"""


def hear_all(takes: Sequence[Take], races: Sequence[Samples]) -> list[tuple[Verdict, float]]:
    """Each race's verdict, and the seconds of processor time that it took."""
    process = _process()
    pickle.dump(([(t.player, t.phrase, t.samples) for t in takes], races), process.stdin)
    process.stdin.flush()
    return [(Verdict(*said), seconds) for said, seconds in pickle.load(process.stdout)]


@cache
def _process() -> subprocess.Popen:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", _PROGRAM], cwd=release.unpacked(), **pipes)
