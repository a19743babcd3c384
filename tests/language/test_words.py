from itertools import combinations

import pytest

from voicegm.language.matcher import Leeway, Matcher
from voicegm.language.nickname_checks import reserved_words, spelled_alike
from voicegm.language.pack import load_language
from voicegm.language.text import normalise, split_speaker
from voicegm.table.wording import Wording

ENGLISH = load_language("en")


def matched(typed, *phrases):
    wording = Wording.of({phrase: phrase for phrase in phrases})
    return Matcher(ENGLISH, wording, {*wording.words}).read(typed, lambda _: Leeway.SLIPS)


@pytest.mark.parametrize("typed", ["Zoë's  HAND!", "\ufeffzoe\u2019s hand", " zoe\u0308's\thand. "])
def test_case_accents_and_punctuation_make_no_difference(typed):
    assert normalise(typed) == "zoe's hand"


@pytest.mark.parametrize("typed", ["gren happy", "green hapyp", "green happy please"])
def test_a_slip_of_the_finger_is_mended(typed):
    assert matched(typed, "green happy", "red sad") == ["green happy"]


@pytest.mark.parametrize("typed", ["green sad", "red", "red mad", "banana", "", "player3"])
def test_other_words_are_never_bent_into_a_phrase(typed):
    assert matched(typed, "green happy", "red sad", "player1") == []


def test_a_word_between_two_phrases_is_ambiguous():
    assert sorted(matched("mile", "mila", "milo")) == ["mila", "milo"]


def test_a_nickname_may_hold_a_colon():
    assert split_speaker("A:B : a:b", ["a", "a:b"]) == ("a:b", " a:b")


def test_the_alphabet_ignores_case_and_accents():
    assert sorted(["Zebra", "émile", "ant"], key=ENGLISH.alphabetical) == ["ant", "émile", "Zebra"]


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [("tiger", "Tigger", True), ("cat", "kat", True), ("tiger", "timmy", False)],
)
def test_nicknames_that_would_sound_alike(one, other, alike):
    assert bool(spelled_alike(one, [other])) == alike


def test_the_offered_nicknames_fill_a_table_and_are_unlike_each_other():
    offered = ENGLISH.entry("nicknames", "offered")
    assert len(offered) > 10
    assert not [pair for pair in combinations(offered, 2) if spelled_alike(pair[0], pair[1:])]
    assert not [name for name in offered if spelled_alike(name, reserved_words(ENGLISH))]
