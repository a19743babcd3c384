import shutil

import pytest

from lab.simulation.voice_table import VoiceTable, wishes
from tests.support.commands import FIXTURES


@pytest.fixture
def old(tmp_path):
    """Find It as the last release recorded it, with one say: the answer to "who has it?"."""
    return shutil.copytree(FIXTURES / "formats" / "v3" / "recording", tmp_path / "old")


@pytest.fixture(scope="session")
def played_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEGM_HOME", str(folder / "home"))
        wished = wishes("find-it", ("tiger", "panda"), 100, "target=3", "start=tone")
        VoiceTable(("tiger", "panda")).play(wished, roll_call=True, record=folder / "recording")
    return folder


@pytest.fixture
def new(played_once, tmp_path, home):
    """The same game from its roll call, in a home that remembers those takes."""
    shutil.copytree(played_once / "home", home)
    return shutil.copytree(played_once / "recording", tmp_path / "new")
