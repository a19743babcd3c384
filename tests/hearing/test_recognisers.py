import sys
from collections import Counter

import numpy as np
import pytest

from lab.benchmarks import turns
from lab.benchmarks.echo import say
from lab.simulation import corpus
from lab.simulation.voices import FLITE_VOICES
from voicegm.hearing.recognisers import RecogniserError, open_recogniser
from voicegm.hearing.recognisers.graph import FINAL, START, word_graph
from voicegm.hearing.recognisers.spelling import sound_out
from voicegm.sound import RATE

TURN = turns.card_phrases()
AWKWARD = [
    "../x",
    "[red]",
    "{0}",
    "<s>",
    "a(2)",
    "#0",
    "נמר",
    "r2d2",
    "mister zorb",
    "x\0y",
    "k" * 500,
]


@pytest.fixture(scope="module")
def sphinx():
    return open_recogniser("auto", "en", None)


def allowed(arcs, state=START):
    if state == FINAL:
        return [()]
    exits = [arc for arc in arcs if arc.source == state]
    return [(arc.word, *rest) for arc in exits for rest in allowed(arcs, arc.target)]


def test_a_word_graph_is_small_and_allows_just_its_phrases():
    phrases = sorted(tuple(phrase.split()) for phrase in TURN)
    arcs = word_graph(phrases)
    assert sorted(allowed(arcs)) == phrases
    assert len(arcs) < len(phrases) / 10


def test_which_recogniser_is_opened(sphinx):
    assert sphinx.name == "pocketsphinx"
    assert open_recogniser("none", "en", None) is None
    assert open_recogniser("auto", "he", None) is None


@pytest.mark.parametrize(
    ("choice", "language", "cause"),
    [
        ("vosk", "en", "no_model"),
        ("pocketsphinx", "he", "wrong_language"),
        ("auto", "en", "no_library"),
    ],
)
def test_a_recogniser_that_cannot_be_had_says_why(choice, language, cause, monkeypatch):
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    with pytest.raises(RecogniserError) as raised:
        open_recogniser(choice, language, None)
    assert raised.value.cause == cause


@pytest.mark.parametrize("voice", ["slt", "rms"])
@pytest.mark.parametrize(
    "text", ["green happy", "i play the blue winking one last", "yes", "where is green"]
)
def test_a_turn_is_understood_in_digital_silence(sphinx, text, voice):
    guess = sphinx.hear(np.pad(say(text, voice), RATE), TURN)
    assert (guess.words, guess.sure) == (text, True)
    assert len(guess.starts) == len(text.split())
    assert guess.starts[0] == pytest.approx(1, abs=0.08)
    assert list(guess.starts) == sorted(guess.starts)


def test_only_doubt_between_meanings_makes_it_unsure(sphinx):
    said = say("two", "rms")
    assert not sphinx.hear(said, ["two", "too", "green"]).sure
    assert sphinx.hear(said, {"two": 2, "too": 2, "green": 0}).sure


def test_a_meaning_of_no_interest_is_not_swapped_for_another(sphinx):
    said, phrases = say("green", "rms"), {"green": 0, "grey": 1, "help": 2}
    assert sphinx.hear(said, phrases, unless={0}) is None
    assert sphinx.hear(said, phrases, unless={1}) == sphinx.hear(said, phrases) is not None


def test_other_talk_noise_and_silence_are_none_of_the_phrases(sphinx):
    noise = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)
    for sound in (say("could somebody open a window", "rms"), noise, noise[:0], 0 * noise):
        assert sphinx.hear(sound, ["yes", "no", "green happy"]) is None


def test_phrases_with_unknown_words_are_left_out(sphinx):
    assert not sphinx.knows("zzyzzq")
    assert sphinx.hear(say("yes", "rms"), ["yes zzyzzq", "yes", "no", ""]).words == "yes"
    assert sphinx.hear(say("yes", "rms"), ["zzyzzq"]) is None


def test_what_it_heard_before_changes_nothing(sphinx):
    first = sphinx.weigh(say("no", "slt"), ["yes", "no"])
    for letter in "abcdefghi":  # more grammars than it keeps
        sphinx.hear(say("yes", "rms"), [letter])
    assert sphinx.weigh(say("no", "slt"), ["yes", "no"]) == first


def test_learns_a_nickname_from_its_spelling_or_from_a_recording(sphinx):
    sphinx.teach("Zibbo", None)
    sphinx.teach("נמרוד", say("kashoomi", "rms"))
    phrases = ["zibbo", "נמרוד", "tiger", "help"]
    assert sphinx.hear(say("zibbo", "slt"), phrases).words == "zibbo"
    assert sphinx.hear(say("kashoomi", "awb"), phrases).words == "נמרוד"


def test_any_text_can_be_taught_and_nothing_is_printed(capfd):
    sphinx = open_recogniser("pocketsphinx", "en", None)
    assert not any(sphinx.knows(text) for text in [*AWKWARD, ""])
    for text in AWKWARD:
        sphinx.teach(text, say("kashoomi", "rms"))
        assert sphinx.knows(text)
    assert sphinx.hear(say("yes", "rms"), [*AWKWARD, "yes"]).words == "yes"
    assert capfd.readouterr() == ("", "")


def test_sounds_out_a_spelling():
    assert sound_out("Shéeba 2") == ("SH", "IY", "B", "AH", "T", "UW")
    assert sound_out("נמר") == ()


def test_a_choice_of_six_words_in_a_room(sphinx):
    if folder := corpus.speech_folder():
        cases = [case for case in turns.choices(folder, "report", 1) if case[1] in case[0]]
    else:
        rng, words = np.random.default_rng(0), list(turns.COLOURS)
        clips = ((w, corpus.prepare(say(w, voice))) for voice in FLITE_VOICES for w in words)
        cases = [(words, word, turns.as_heard(clip, rng)) for word, clip in clips]
    counts = Counter()
    for offered, word, sound in cases:
        counts += turns.tried(sphinx, sound, dict(zip(offered, offered, strict=True)), word)
    assert counts["right"] >= 0.85 * len(cases)
    assert counts["sure_and_wrong"] <= 0.1 * len(cases)  # a floor: the sample is small
