"""Spellings of one name are one name, and names that differ stay apart."""
# ruff: noqa: RUF001

import shutil
import sys
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.commands import FIXTURES, typed_game
from voicegm.language.nickname_checks import is_sayable
from voicegm.language.pack import load_language
from voicegm.language.text import find_name, normalise, without_marks
from voicegm.storage.voices import read_takes, read_voices


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *[("Søren", "soren"), ("Łukasz", "lukasz"), ("Đức", "duc"), ("Þór", "thor")],
        *[("Ægir", "aegir"), ("Strauß", "STRAUSS"), ("I\u015f\u0131l", "İŞİL"), ("Zoë", "Zoe")],
        *[("O\u00b4Neil", "O'Neil"), ("Ka\u02bbiulani", "Ka'iulani"), ("\uff21nn", "Ann")],
        *[("נַמֶר", "נמר"), ("ג\u05f3ון", "ג'ון"), ("مُحَمَّد", "محمـد"), ("أحمد", "احمد")],
        *[("Алёна", "алена"), ("Νίκος", "ΝΙΚΟΣ"), ("ｽｽﾞ", "スズ"), ("ज़ारा", "जारा")],
        *[("An\u200dn\u3164", "Ann"), ("葛\U000e0100", "葛")],
    ],
)
def test_spellings_of_one_name(one, other):
    assert normalise(one) == normalise(other) != ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *[("रीना", "रानी"), ("कमल", "कमला"), ("ராமு", "ராமா"), ("มิน", "มีน"), ("ฝน", "ฝุ่น")],
        *[("ゆず", "ゆす"), ("ユキ", "ユーキ"), ("李", "丽"), ("ג'ון", "גון"), ("טל", "תל")],
    ],
)
def test_names_that_differ_keep_their_own_letters(one, other):
    assert (normalise(one), normalise(other)) == (one, other)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(max_codepoint=0x3200), max_size=8))
def test_a_phrase_that_was_stored_is_found_again_however_a_disk_composes_it(text):
    words = normalise(text)
    assert normalise(words) == normalise(unicodedata.normalize("NFD", text)) == words


def test_every_character_can_be_folded():
    assert normalise("".join(map(chr, range(min(sys.maxunicode, 0x1FFFF))))).startswith("0123")


@pytest.mark.parametrize(
    ("player", "typed"), [("Søren", "Soren"), ("O'Neil", "ONeil"), ("Mary-Jane", "MaryJane")]
)
def test_a_name_typed_on_a_plain_keyboard_makes_the_call(player, typed):
    exact, plain = (
        typed_game("call-out", f"{name}: Ola", players=f"{player},Ola") for name in (player, typed)
    )
    assert [call["player"] for call in plain.of_type("heard")] == [player]
    assert plain.of_type("heard", "say")[-6:] == exact.of_type("heard", "say")[-6:]


def test_a_name_as_typed_comes_before_one_that_it_could_be_short_for():
    assert find_name("oneil", ["O'Neil", "ONeil"]) == "ONeil"
    assert find_name("o neil", ["O'Neil", "ONeil"]) is None


def test_names_that_differ_only_in_their_vowel_signs_play_a_game():
    run = typed_game("call-out", "रानी: रीना", players="रीना,रानी")
    assert [(call["player"], call["words"]) for call in run.of_type("heard")] == [("रानी", "रीना")]


def test_a_vowel_sign_is_no_vowel_point_to_leave_off_the_screen():
    assert without_marks("שָׁלוֹם, कुसुम") == "שלום, कुसुम"


@pytest.mark.parametrize("blank", ["\u3164", "\uffa0", "\u115f\u1160", "\u2800", "\u0640"])
def test_a_name_that_shows_nothing_is_refused(blank):
    run = typed_game("call-out", players=f"{blank},Ola")
    assert run.status == 2
    assert "letter" in run.err


def test_a_stored_game_with_such_a_name_is_not_taken_for_damaged():
    assert is_sayable("\u3164")


def test_an_alphabet_keeps_its_own_letters_in_its_own_order():
    english = load_language("en")
    letters = english.shared["letters"] | {"æ": "æble", "ø": "øre", "å": "ål"}
    danish = replace(english, shared=english.shared | {"letters": letters})
    names = ["Åse", "Zita", "Øjvind", "Émil", "Ole"]
    assert sorted(names, key=danish.alphabetical) == ["Émil", "Ole", "Zita", "Øjvind", "Åse"]
    assert sorted(names, key=english.alphabetical) == ["Åse", "Émil", "Øjvind", "Ole", "Zita"]


def stored(folder, phrases):
    for player, phrase in phrases.items():
        (folder / player).mkdir()
        shutil.copy(FIXTURES / "voices/fox/fox-1.flac", folder / player / f"{phrase}-1.flac")
    return sorted(folder.glob("*/*.flac"))


@pytest.mark.parametrize(
    ("player", "filed_as"),
    [
        *[("Søren", "søren"), ("רוֹנִי", "רוני"), ("ג\u05f3ון", "ג'ון"), ("O'Neil", "o'neil")],
        *[("रीना", "र न"), ("ゆず", "ゆす"), ("O\u00b4Neil", "o neil")],
    ],
)
def test_takes_that_a_release_filed_still_match_the_name(player, filed_as, tmp_path):
    files = stored(tmp_path, {"Ola": filed_as, player: "ola"})
    assert {take.phrase for take in read_takes(files).takes} == {normalise(player), "ola"}
    assert normalise(read_voices(tmp_path).of("Ola")[0].phrase) == normalise(player)


def test_a_take_of_one_players_name_is_never_given_to_another(tmp_path):
    files = stored(tmp_path, {"ゆず": "ゆす", "ゆす": "ゆず"})
    assert [(t.player, t.phrase) for t in read_takes(files).takes] == [
        ("ゆす", "ゆず"),
        ("ゆず", "ゆす"),
    ]
