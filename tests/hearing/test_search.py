"""The search, on made-up chances: no network takes part."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicegm.hearing.recognisers.builtin.paths import GAP, Paths
from voicegm.hearing.recognisers.builtin.phones import BLANK
from voicegm.hearing.recognisers.builtin.search import Search
from voicegm.language.templates import wording_of

WAYS = {"a": [(1, 2)], "b": [(3, 4), (3, 5, 5)], "c": [(6,)], "um": [(7,)]}


def heard(*phones):
    fits = np.full((len(phones), GAP + 1), -10.0)
    fits[np.arange(len(phones)), phones] = 0
    fits[:, GAP] = fits[:, BLANK]
    return fits


def best(template, fits):
    paths = Paths(wording_of([("it", template)], fillers=("um",)), WAYS.get)
    search = Search(paths, fits)
    score, _, past = next(end for end in search.ends() if paths.meanings_at(end[1]))
    return score, [(word.text, word.step) for word in search.words(past)]


@given(st.lists(st.sampled_from("abc"), min_size=20, max_size=20))
def test_it_finds_the_one_phrase_among_billions(words):
    phones = [phone for word in words for phone in (*WAYS[word][0], BLANK)]
    starts = itertools.accumulate((len(WAYS[word][0]) + 1 for word in words), initial=0)
    assert best("(a|b|c) " * 20, heard(*phones))[1] == list(zip(words, starts, strict=False))


def test_a_word_has_several_ways_and_a_hesitation_is_left_out():
    score, words = best("a [c] b", heard(1, 2, BLANK, 7, BLANK, 3, 5, BLANK, 5))
    assert words == [("a", 0), ("b", 5)]
    assert score > -5


def test_a_phone_that_was_not_heard_costs_the_phrase():
    whole, _ = best("a b", heard(1, 2, 3, 4, BLANK))
    lacking, _ = best("a b", heard(1, 2, 3, BLANK, BLANK))
    assert whole - lacking == pytest.approx(10, abs=1.5)
