"""Does voicegm install with no compiler on every Python and system? It asks the package index.

An installer takes the newest release that fits, even one that it must compile. So each case is
resolved twice, with and without source packages, and the two must agree.
"""

import os
import subprocess
import sys
from pathlib import Path

from supported import SYSTEMS, System
from uv import find_uv_bin

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
# Vosk needs srt, which has no wheel but is plain Python.
WHEELS_ALONE = ("--only-binary", ":all:", "--no-binary", "srt")


def resolved(python: str, system: System, *flags: str) -> set[str]:
    target = ("--python", sys.executable, "--python-version", python)
    target += ("--python-platform", system.target)
    macos = ".".join(map(str, system.oldest_release)) if "darwin" in system.target else ""
    form = ("--quiet", "--no-header", "--no-annotate", "--extra", "portable-test")
    done = subprocess.run(
        [find_uv_bin(), "pip", "compile", *target, *form, *flags, PROJECT],
        env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {}),
        stdout=subprocess.PIPE,
        text=True,
    )
    return set(done.stdout.split()) if done.returncode == 0 else set()


def main() -> int:
    faults = 0
    for python, system in ((python, one) for one in SYSTEMS.values() for python in one.pythons):
        wheels = resolved(python, system, *WHEELS_ALONE)
        if not wheels:
            fault = "cannot be resolved from wheels"
        elif compiled := resolved(python, system) - wheels:
            fault = f"would compile {', '.join(sorted(compiled))}"
        else:
            fault = ""
        faults += bool(fault)
        print(f"Python {python} on {system.target}: {fault or 'wheels alone'}", flush=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
