"""Says so if voicegm's libraries have no wheels for this Python or this system, and exits 1.

An old Python must get as far as the message, so this file keeps to old syntax.
"""

import platform
import sys
import sysconfig
from collections import namedtuple

System = namedtuple("System", "title target oldest_release pythons")

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# By kind and processor. `check_wheels.py` holds each of these to the package index.
SYSTEMS = {
    ("win32", "amd64"): System("Windows on x86-64", "x86_64-pc-windows-msvc", (), PYTHONS),
    ("darwin", "arm64"): System(
        "macOS 14 or later on Apple silicon", "aarch64-apple-darwin", (14, 0), PYTHONS
    ),
    ("darwin", "x86_64"): System(
        "macOS 13 or later on Intel", "x86_64-apple-darwin", (13, 0), PYTHONS[:3]
    ),
    ("linux", "x86_64"): System(
        "Linux on x86-64 with glibc 2.28 or later", "x86_64-manylinux_2_28", (2, 28), PYTHONS
    ),
    ("linux", "aarch64"): System(
        "Linux on ARM64 with glibc 2.28 or later", "aarch64-manylinux_2_28", (2, 28), PYTHONS
    ),
}


def refusal(python, kind, processor, release):
    """`release` is that of macOS or of glibc, such as "14.5"."""
    system = SYSTEMS.get((kind, processor))
    numbers = tuple(int(part) for part in (release + ".0").split(".") if part.isdigit())
    if system is None or numbers < system.oldest_release:
        titles = "; ".join(known.title for known in SYSTEMS.values())
        this = " ".join(filter(None, (kind, release, processor)))
        return (
            f"voicegm's libraries are not made for this system ({this}), so nothing was "
            f"installed. It needs one of these, with a 64-bit Python: {titles}."
        )
    if python not in system.pythons:
        return (
            f"voicegm's libraries are not made for Python {python} on this system, so nothing was "
            f"installed. Install Python {system.pythons[0]} to {system.pythons[-1]}, and use that."
        )
    return None


def refusal_here():
    python = ".".join(map(str, sys.version_info[:2]))
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        python += " (free-threaded)"
    if platform.python_implementation() != "CPython":
        python += f" ({platform.python_implementation()})"
    if sys.platform == "win32":  # an x86-64 Python will do on an ARM computer too
        return refusal(python, "win32", sysconfig.get_platform().partition("-")[2] or "x86", "")
    processor = platform.machine() if sys.maxsize > 2**32 else "32-bit"
    release = platform.mac_ver()[0] if sys.platform == "darwin" else platform.libc_ver()[1]
    return refusal(python, sys.platform, processor, release)


if __name__ == "__main__":
    sys.exit(refusal_here())
