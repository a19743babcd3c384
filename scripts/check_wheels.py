"""Does voicegm install with no compiler on every Python and system? It asks the package index.

An installer takes the newest release that fits, even one that it must compile. So each case is
resolved twice, with and without source packages, and the two must agree.
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from uv import find_uv_bin

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28")
OLDEST_MACOS = "14.0"  # for onnxruntime on Python 3.14, and for PyAV
# Vosk needs srt, which has no wheel but is plain Python.
WHEELS_ALONE = ("--only-binary", ":all:", "--no-binary", "srt")


def resolved(python: str, system: str, *flags: str) -> set[str]:
    target = ("--python", sys.executable, "--python-version", python, "--python-platform", system)
    form = ("--quiet", "--no-header", "--no-annotate", "--extra", "portable-test")
    done = subprocess.run(
        [find_uv_bin(), "pip", "compile", *target, *form, *flags, PROJECT],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        stdout=subprocess.PIPE,
        text=True,
    )
    return set(done.stdout.split()) if done.returncode == 0 else set()


def main() -> int:
    faults = 0
    for python, system in product(PYTHONS, SYSTEMS):
        wheels = resolved(python, system, *WHEELS_ALONE)
        if not wheels:
            fault = "cannot be resolved from wheels"
        elif compiled := resolved(python, system) - wheels:
            fault = f"would compile {', '.join(sorted(compiled))}"
        else:
            fault = ""
        faults += bool(fault)
        print(f"Python {python} on {system}: {fault or 'wheels alone'}", flush=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
