import doctest
import subprocess
import sys

import pytest

import voicegm
from tests.support.commands import ROOT


def test_the_example_in_the_manual_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile("docs/tools.md", module_relative=False, encoding="utf-8")
    assert result.attempted > 4
    assert result.failed == 0


def test_just_four_names_are_public():
    assert voicegm.__all__ == ["Call", "Problem", "RaceJudge", "Verdict"]
    assert [getattr(voicegm, name).__name__ for name in voicegm.__all__] == voicegm.__all__
    with pytest.raises(AttributeError):
        _ = voicegm.Judge


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, voicegm; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
