import pytest

from tests.support.transcripts import FOLDER, PINNED


@pytest.mark.parametrize("name", PINNED)
def test_a_seeded_game_goes_word_for_word_as_pinned(name):
    assert PINNED[name]().splitlines() == (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
