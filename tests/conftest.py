import pytest
from hypothesis import settings

from lab.simulation.sound_card import VirtualSoundCard

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=20)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real saved game."""
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICEGM_DEBUG", "1")  # or a fault would pass for a plain message
    return tmp_path / "home"


@pytest.fixture
def sound_card():
    with VirtualSoundCard() as card:
        yield card


@pytest.fixture
def browser():
    from tests.support.browser import chromium  # the tests that run on any system have no browser

    with chromium() as opened:
        yield opened


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "sound_card" in item.fixturenames:
            item.add_marker("real_time")
        if "browser" in item.fixturenames:
            item.add_marker("browser")
