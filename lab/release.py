"""The first release, from this clone's history: the baseline for how much is said."""

import io
import subprocess
import tarfile
from functools import cache
from pathlib import Path

from filelock import FileLock

from lab import ROOT

COMMIT = "27fa01a"


@cache
def unpacked() -> Path:
    """A folder that holds that release."""
    folder = ROOT / "build" / COMMIT
    done = folder / "unpacked"
    with FileLock(folder.with_suffix(".lock")):  # tests run side by side
        if not done.exists():
            command = ["git", "-C", ROOT, "archive", COMMIT]
            archive = subprocess.run(command, check=True, capture_output=True).stdout
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder, filter="data")
            done.touch()
    return folder
