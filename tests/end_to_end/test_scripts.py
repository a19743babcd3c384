"""A Python or a system that has no wheels is told so, before anything is installed."""

import os
import shutil
import subprocess
import sys

import pytest

from scripts.supported import refusal, refusal_here
from tests.support.commands import ROOT

PRETENCES = {
    "Python 3.10 ": "import sys; sys.version_info = (3, 10, 0)",
    "Python 3.99 ": "import sys; sys.version_info = (3, 99, 0)",
    "riscv64": "import platform; platform.machine = lambda: 'riscv64'",
}


@pytest.mark.parametrize(
    ("here", "complaint"),
    [
        (("3.14", "win32", "amd64", ""), None),
        (("3.11", "darwin", "arm64", "14"), None),
        (("3.13", "darwin", "x86_64", "13.6.1"), None),
        (("3.12", "linux", "aarch64", "2.36"), None),
        (("3.15", "win32", "amd64", ""), "Install Python 3.11 to 3.14"),
        (("3.14", "darwin", "x86_64", "15.1"), "Install Python 3.11 to 3.13"),
        (("3.14 (free-threaded)", "linux", "x86_64", "2.36"), "Python 3.14 (free-threaded)"),
        (("3.12", "win32", "arm64", ""), "this system (win32 arm64)"),
        (("3.12", "darwin", "arm64", "12.7"), "macOS 14 or later"),
        (("3.12", "linux", "x86_64", "2.17"), "glibc 2.28"),
        (("3.12", "linux", "x86_64", ""), "glibc 2.28"),
    ],
)
def test_what_has_wheels(here, complaint):
    assert refusal(*here) is None if complaint is None else complaint in refusal(*here)


def test_the_python_that_runs_the_tests_is_welcome():
    assert refusal_here() is None


@pytest.mark.parametrize("named", PRETENCES)
@pytest.mark.parametrize("script", ["play", "test", "portable.py"])
def test_the_scripts_stop_before_they_install_anything(script, named, tmp_path):
    scripts = shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "sitecustomize.py").write_text(PRETENCES[named])
    for program in ("dpkg-query", "apt-get"):
        (tmp_path / program).write_text(f"#!/bin/sh\ntouch '{tmp_path}/asked'")
        (tmp_path / program).chmod(0o755)
    env = {"PYTHON": sys.executable, "PYTHONPATH": str(tmp_path)}
    env |= {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, scripts / script, "play"] if "." in script else [scripts / script]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert named in done.stderr
    assert "nothing was installed" in done.stderr
    assert not (tmp_path / ".venv").exists()
    assert not (tmp_path / "asked").exists()
