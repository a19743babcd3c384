import re
import shutil
import tomllib
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegm.bundled import GRAMMARS
from voicegm.language.check import check_pack
from voicegm.language.narrator import Narrator
from voicegm.language.pack import languages, load_language

ENGLISH = load_language("en")


def told(problems):
    return [Narrator(ENGLISH).problem(problem.key, problem.details).text for problem in problems]


def checked_with(section, key, value):
    """The English pack with one entry changed, or left out where `value` is None."""
    entries = {**ENGLISH.shared.get(section, {}), key: value}
    entries = {key: entry for key, entry in entries.items() if entry is not None}
    pack = replace(ENGLISH, shared={**ENGLISH.shared, section: entries})
    with mock.patch("voicegm.language.check.load_pack", side_effect=[ENGLISH, pack]):
        return check_pack(GRAMMARS / "en")


def toml(text):
    return tomllib.loads(f"value = {text}")["value"] if text else None


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(GRAMMARS / "en", tmp_path / "xx")


@pytest.mark.parametrize("language", languages())
def test_every_pack_that_ships_is_complete(language):
    assert told(check_pack(GRAMMARS / language)) == []


@pytest.mark.parametrize(
    ("entry", "value", "message"),
    [
        ("say.model_ready", "", "lacks say.model_ready"),
        ("say.model_redy", '"Ready."', "has say.model_redy, which the English pack does not"),
        ("sey.model_ready", '"Ready."', "has sey, which"),
        ("say.model_ready", '"In {foldr}."', "uses {foldr}"),
        ("say.model_ready", '["Fine.", "In {folder.colur}."]', "uses {folder.colur}"),
        ("events.holds", '"{player} has {cards:crads}."', "uses {cards:crads}"),
        ("say.model_ready", '"In {folder."', "a brace out of place"),
        ("say.model_ready", '"In {}."', "a brace out of place"),
        ("say.model_ready", "3", "wrong form"),
        ("say.model_ready", "[]", "wrong form"),
        ("say.model_ready", '" "', "is empty"),
        ("counts.cards", '{ by = "n", one = "a card" }', "no wording for the case other"),
        ("counts.cards", '{ by = "n", oen = "a card", other = "cards" }', "uses n = oen"),
        ("counts.cards", '{ by = "m", other = "cards" }', "uses {m}"),
        ("say.model_purpose", '{ vosk = "A recogniser." }', "wrong form"),
        ("calls.mine", '"mine"', "wrong form"),
        ("calls.mine", '{ words = "mine", also = "all mine" }', "wrong form"),
        ("calls.mine", '{ words = "mine", also = ["[all mine"] }', "out of place in '[all mine'"),
        ("calls.mine", '{ words = "[all] mine" }', "out of place"),
        ("calls.mine", '{ words = "mine", also = ["my {card}"] }', "uses {card}"),
        ("house_rules.sit-out", '{ words = "a", values = { on = "b", off = "c" } }', "question"),
        ("house_rules.sit-out", '{ words = "a", question = "?", values = { on = "b" } }', "off"),
        ("everyday.pause", '"hang on"', "wrong form"),
        ("everyday.pause", '["(hang|hold on"]', "out of place in '(hang|hold on'"),
        ("everyday.pause", '["hang on <a_momnet>"]', "uses <a_momnet>"),
        ("everyday.pause", '["hang on {player}"]', "uses {player}"),
        ("around.playing", '["I play"]', "out of place"),
        ("around.playing", '["[I play {call}]"]', "out of place"),
        ("parts.spare", '"(a|b"', "out of place"),
        ("parts.spare", '"a <spare>"', "uses <spare>"),
        ("lists.and", '[", "]', "wrong form"),
        ("language.accents", '"en"', "wrong form"),
        ("letters.a", "1", "wrong form"),
    ],
)
def test_each_mistake_is_named_once(entry, value, message):
    (text,) = told(checked_with(*entry.split("."), toml(value)))
    assert message in text


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        ("say.model_ready", '["Ready.", "It is in {folder}."]'),
        ("events.holds", '{ by = "cards", two = "A pair.", 11 = "Eleven.", other = "{cards}" }'),
        ("events.rolled", '{ by = "card.colour", red = "Red!", other = "{card.face}" }'),
        ("counts.apples", '{ by = "n", one = "an apple", other = "{n} apples" }'),
        ("everyday.pause", "[]"),
        ("parts.spare", '"(a|b) <can_you>"'),
        ("letters.ß", '"straße"'),
    ],
)
def test_a_translator_may_word_things_another_way(entry, value):
    assert told(checked_with(*entry.split("."), toml(value))) == []


def test_a_pack_saved_by_windows_is_complete(pack):
    for file in pack.rglob("*.toml"):
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert check_pack(pack) == []


def test_a_game_file_that_is_missing_or_misnamed_is_named(pack):
    (pack / "games" / "last.toml").rename(pack / "games" / "lst.toml")
    lacking, unknown = told(check_pack(pack))
    assert "lacks games/last.toml" in lacking
    assert "has games/lst.toml" in unknown


@pytest.mark.parametrize("content", [b"[say", b"stray = 1", b"\xff\xfe", b"say = [1]"])
@pytest.mark.parametrize("file", ["tools.toml", "games/last.toml"])
def test_a_file_that_is_no_pack_file_is_a_problem(content, file, pack):
    (pack / file).write_bytes(content)
    assert told(check_pack(pack))


@pytest.mark.parametrize("version", ["0", "99", "[]", '"two"'])
def test_a_version_that_no_pack_has_is_a_problem(version, pack):
    file = pack / "language.toml"
    file.write_text(re.sub(r"(?m)^version = .*", f"version = {version}", file.read_text()))
    assert [problem.key for problem in check_pack(pack)] == ["newer_file"]


ENTRIES = [(section, key) for section, keys in ENGLISH.shared.items() for key in list(keys)[:4]]
ENTRIES.remove(("language", "version"))  # loading checks that one, and `checked_with` loads nothing
ENTRIES = [entry for entry in ENTRIES if entry[0] != "parts"]  # each that uses one is named too
VALUES = st.recursive(
    st.integers() | st.booleans() | st.text("a {}[]()|:.!", max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["by", "other", "words", "also"]), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=80)
@given(st.sampled_from(ENTRIES), VALUES)
def test_whatever_an_entry_holds_the_check_ends_in_words(entry, value):
    assert all(entry[0] in text for text in told(checked_with(*entry, value)))
