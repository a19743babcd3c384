"""Sets voicegm up and runs it, on any system: `python scripts/portable.py play|test [FLAGS]`.

`test` runs the tests that need no sound card and no Linux program.
"""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

from supported import refusal_here

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TESTS = ("tests/rules", "tests/host", "tests/language")
COMMANDS = {
    "play": ("", ("-P", "-m", "voicegm", "play")),
    "test": ("[portable-test]", ("-m", "pytest", *(str(ROOT / folder) for folder in TESTS))),
}


def set_up(command: str, extras: str) -> None:
    stamp, wanted = VENV / f"portable-{command}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up voicegm in {VENV}. This takes a minute, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = ("install", "--quiet", "--prefer-binary", "--editable", f"{ROOT}{extras}")
    pipes = {"stdin": subprocess.DEVNULL, "stdout": sys.stderr}
    if status := subprocess.call([PYTHON, "-m", "pip", *install], **pipes):
        sys.exit(status)
    stamp.write_bytes(wanted)


def main() -> int:
    command, *flags = sys.argv[1:] or [""]
    if command not in COMMANDS:
        sys.exit(__doc__)
    if refusal := refusal_here():
        sys.exit(refusal)
    extras, words = COMMANDS[command]
    if command == "play" and not flags:
        flags = ["--or-demo"]
    set_up(command, extras)
    with subprocess.Popen([PYTHON, *words, *flags], env=os.environ | {"PYTHONUTF8": "1"}) as child:
        while True:
            with suppress(KeyboardInterrupt):  # the game gets it too, and needs time to save
                return child.wait()


if __name__ == "__main__":
    sys.exit(main())
