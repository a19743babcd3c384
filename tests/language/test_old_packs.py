"""`fixtures/packs` holds the English pack of each released version, and never changes."""

import shutil

import pytest

from tests.support.commands import FIXTURES, typed_game
from voicegm.bundled import GRAMMARS
from voicegm.language import pack as packs
from voicegm.language.check import check_pack
from voicegm.language.pack import load_language, load_pack


@pytest.fixture
def old(tmp_path, monkeypatch):
    grammars = shutil.copytree(GRAMMARS, tmp_path / "grammars")
    monkeypatch.setattr(packs, "GRAMMARS", grammars)
    yield shutil.copytree(FIXTURES / "packs" / "v1", grammars / "xx")
    load_language.cache_clear()


def edit(file, old_text, new_text):
    file.write_text(file.read_text("utf-8").replace(old_text, new_text), "utf-8")


def test_a_version_1_pack_passes_the_check_and_plays_in_its_own_words(old):
    edit(old / "games" / "call-out.toml", "Let's play", "Shall we play")
    assert check_pack(old) == []
    assert typed_game("call-out", flags=["--language=xx"]).said.startswith("Shall we play Call Out")


def test_a_version_2_pack_passes_the_check_and_plays_as_the_current_one(old):
    assert check_pack(shutil.copytree(FIXTURES / "packs" / "v2", old.with_name("yy"))) == []
    assert typed_game("call-out", flags=["--language=yy"]).said == typed_game("call-out").said


def test_a_version_1_pack_borrows_everyday_wording_for_its_own_phrases(old):
    edit(old / "host.toml", '"pause the game"', '"freeze the whole game"')
    assert typed_game("last", "hang on", flags=["--language=xx"]).of_type("paused")


@pytest.mark.parametrize(("language", "later"), [("en", "Later."), ("he", "אחר כך.")])
def test_later_entries_are_borrowed_from_the_same_language_or_else_english(old, language, later):
    name = load_language("he").entry("language", "name") if language == "he" else "Other"
    edit(old / "language.toml", '"English"', f'"{name}"')
    (old.parent / language / "more.toml").write_text(f'[say]\nlater = "{later}"', "utf-8")
    assert load_pack(old).entry("say", "later") == later


def test_an_entry_of_its_own_version_that_it_lacks_is_still_named(old):
    edit(old / "host.toml", "\ngoodbye =", "\n# goodbye =")
    assert [problem.details["entry"] for problem in check_pack(old)] == ["say.goodbye"]


def test_a_game_that_a_pack_lacks_is_played_in_english(old):
    (old / "games" / "last.toml").unlink()
    assert typed_game("last", flags=["--language=xx"]).said.startswith("Last! Match")
