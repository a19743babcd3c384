"""The first release, from this clone's history: a baseline, and where training starts from."""

import io
import subprocess
import tarfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMIT = "27fa01a"


@cache
def unpacked() -> Path:
    """A folder that holds that release's `voicegm` and `grammars`."""
    folder = ROOT / "build" / COMMIT
    if not folder.is_dir():
        command = ["git", "-C", ROOT, "archive", COMMIT, "voicegm", "grammars"]
        archive = subprocess.run(command, check=True, capture_output=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder
