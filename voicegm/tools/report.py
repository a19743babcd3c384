"""The doctor's report, which a user can send in."""

import json
import platform
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from voicegm import __version__
from voicegm.storage.files import write_file


def write_report(file: Path, lines: Iterable[str]) -> None:
    """The lines are JSON. The user's own folder, which often holds their name, becomes `~`."""
    text = "\n".join((*_about_this_computer(), "", *lines, ""))
    own_folder = re.escape(json.dumps(str(Path.home()), ensure_ascii=False)[1:-1])
    write_file(file, re.sub(rf"{own_folder}(?!\w)", "~", text).encode(errors="replace"))


def _about_this_computer() -> Iterator[str]:
    yield f"voicegm {__version__}"
    yield f"{platform.python_implementation()} {platform.python_version()}, {platform.platform()}"
    yield f"perf_counter: {time.get_clock_info('perf_counter').resolution} s"
    yield f"home: {'ASCII' if str(Path.home()).isascii() else 'not ASCII'}"
    with suppress(PackageNotFoundError):  # run from a clone that was never installed
        needs = [need for need in requires("voicegm") or () if "extra ==" not in need]
        for library in dict.fromkeys(re.split(r"[^\w-]", need)[0] for need in needs):
            with suppress(PackageNotFoundError):
                yield f"{library} {version(library)}"
