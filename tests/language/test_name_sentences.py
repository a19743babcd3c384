"""A name is found in the sentence that it came in, and a question is never one."""

import pytest

from voicegm.language.name_sentences import Named, name_in
from voicegm.language.pack import load_language


def found(text):
    return name_in(text, load_language("en" if text.isascii() else "he"))


@pytest.mark.parametrize(
    "text",
    [
        *("this is Ben, he's five", "his name's Ben and he's six", "Ben, age 5", "Ben is five"),
        *("Ben who is seven", "I'm Ben and I'm five and a half", "my son Ben, he's only 4"),
    ],
)
def test_a_childs_name_comes_with_an_age(text):
    assert found(text) == Named("Ben", is_young=True)


@pytest.mark.parametrize(
    "text",
    [
        *("I'm Ben and I'm 35", "I am Ben, I'm seventy two", "Ben is eight", "it's Ben here"),
        *("he's called Ben", "that's Ben", "Ben please", "Hi, I'm Ben!", "just call me Ben"),
    ],
)
def test_the_words_around_a_name_are_left_out(text):
    assert found(text) == Named("Ben")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("זה בן, הוא בן חמש", Named("בן", is_young=True)),
        ("נועה בת שש וחצי", Named("נועה", is_young=True)),
        ("אני נועה ואני בת שלושים וחמש", Named("נועה")),
        ("קוראים לה נועה", Named("נועה")),
    ],
)
def test_in_hebrew(text, named):
    assert found(text) == named


@pytest.mark.parametrize(
    "name",
    [
        *("Mary Ann", "Agent 7", "Big Five", "Salt and Pepper", "R2-D2", "Here"),
        *("בן", "שלום", "בת שבע", "בת-שבע"),
    ],
)
def test_a_plain_name_stays_whole(name):
    assert found(name) == Named(name)


@pytest.mark.parametrize(
    "text",
    [
        "what?",
        "why do you need my name",
        "hello",
        "I'm five",
        "Sam, Noa and Ben",
        "Ben?",
        "מה?",
        "דן, רון",
    ],
)
def test_what_is_no_name(text):
    assert found(text) is None
