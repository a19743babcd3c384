import itertools

import numpy as np
import pytest

from lab.benchmarks.echo import say
from lab.simulation import corpus
from lab.simulation.room import Room, Voice
from lab.simulation.says import COLOURS, COMMANDS, FACES, Says, turn_with
from lab.simulation.voices import FLITE_VOICES
from voicegm.hearing.recognisers import RecogniserError, open_recogniser
from voicegm.hearing.recognisers.spelling import sound_out
from voicegm.hearing.sentences import whole_say
from voicegm.language.templates import wording_of
from voicegm.sound import RATE

OPENINGS, CLOSINGS = ("", "i play", "play"), ("", "one", "card")
TURN = {command: command for command in (*COMMANDS, "where is green")} | {
    " ".join(f"{opening} {article} {card} {closing} {last}".split()): (colour, face, last)
    for colour, face, opening, article, closing, last in itertools.product(
        COLOURS, FACES, OPENINGS, ("", "the"), CLOSINGS, ("", "last")
    )
    for card in (f"{colour} {face}", f"{face} {colour}")
}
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
def builtin():
    return open_recogniser("builtin", "en", None)


def test_which_recogniser_is_opened():
    assert open_recogniser("auto", "en", None).name == "builtin"
    assert open_recogniser("none", "en", None) is None
    assert open_recogniser("auto", "he", None) is None


@pytest.mark.parametrize(
    ("choice", "language", "cause"),
    [
        ("vosk", "en", "no_model"),
        ("builtin", "he", "wrong_language"),
    ],
)
def test_a_recogniser_that_cannot_be_had_says_why(choice, language, cause):
    with pytest.raises(RecogniserError) as raised:
        open_recogniser(choice, language, None)
    assert raised.value.cause == cause


@pytest.mark.parametrize("voice", ["slt", "rms"])
@pytest.mark.parametrize(
    "text", ["green happy", "i play the blue winking one last", "yes", "where is green"]
)
def test_a_turn_is_understood_in_digital_silence(builtin, text, voice):
    guess = builtin.hear(np.pad(say(text, voice), RATE), TURN)
    assert (guess.words, guess.sure) == (text, True)
    assert len(guess.starts) == len(text.split())
    assert guess.starts[0] == pytest.approx(1, abs=0.08)
    assert list(guess.starts) == sorted(guess.starts)


def test_only_doubt_between_meanings_makes_it_unsure(builtin):
    said = say("two", "rms")
    assert not builtin.hear(said, ["two", "too", "green"]).sure
    assert builtin.hear(said, {"two": 2, "too": 2, "green": 0}).sure


def test_other_talk_noise_and_silence_are_none_of_the_phrases(builtin):
    noise = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)
    for sound in (say("could somebody open a window", "rms"), noise, noise[:0], 0 * noise):
        assert builtin.hear(sound, ["yes", "no", "green happy"]) is None


def test_phrases_that_cannot_be_spelt_are_left_out(builtin):
    assert not builtin.knows("זזז")
    assert builtin.hear(say("yes", "rms"), ["yes זזז", "yes", "no", ""]).words == "yes"
    assert builtin.hear(say("yes", "rms"), ["זזז"]) is None


def test_what_it_heard_before_changes_nothing(builtin):
    first = builtin.hear(say("no", "slt"), ["yes", "no"])
    for letter in "abcdefghi":  # more graphs than it keeps
        builtin.hear(say("yes", "rms"), [letter])
    assert builtin.hear(say("no", "slt"), ["yes", "no"]) == first


def test_learns_a_nickname_from_its_spelling_or_from_a_recording(builtin):
    builtin.teach("Zibbo", None)
    builtin.teach("נמרוד", say("kashoomi", "rms"))
    phrases = ["zibbo", "נמרוד", "tiger", "help"]
    assert builtin.hear(say("zibbo", "slt"), phrases).words == "zibbo"
    assert builtin.hear(say("kashoomi", "awb"), phrases).words == "נמרוד"


def test_any_text_can_be_taught_and_nothing_is_printed(capfd):
    recogniser = open_recogniser("builtin", "en", None)
    assert not any(recogniser.knows(text) for text in [*AWKWARD, ""])
    for text in AWKWARD:
        recogniser.teach(text, say("kashoomi", "rms"))
        assert recogniser.knows(text)
    assert recogniser.hear(say("yes", "rms"), [*AWKWARD, "yes"]).words == "yes"
    assert capfd.readouterr() == ("", "")


def test_sounds_out_a_spelling():
    assert sound_out("Shéeba 2") == ("SH", "IY", "B", "AH", "T", "UW")
    assert sound_out("נמר") == ()


def test_a_graph_is_followed_and_its_hesitations_are_left_out(builtin):
    wording = wording_of(turn_with(()), fillers=("um",))
    guess = builtin.follow(say("play the sad purple one", "rms"), wording).guess
    assert wording.read(guess.words) == ("purple sad",)
    assert guess.sure


@pytest.mark.parametrize("name", ["r2 d2", "c3po", "zibbo", "k9"])
def test_a_nickname_is_heard_from_its_spelling_alone(name):
    said = {"r2 d2": "R two D two", "c3po": "C three P O", "zibbo": "zibbo", "k9": "K nine"}
    recogniser = open_recogniser("builtin", "en", None)
    recogniser.teach(name, None)
    assert recogniser.hear(say(said[name], "rms"), [name, *COMMANDS]).words == name


@pytest.mark.parametrize(
    ("said", "pause"), [("green sad", "none"), ("green", "breath"), ("i will play the", "long")]
)
def test_it_waits_as_long_as_the_sentence_may_need(builtin, said, pause):
    templates = [("sad", "[i will play the] green sad"), ("any", "green"), ("help", "help")]
    assert builtin.follow(say(said, "rms"), wording_of(templates)).pause == pause


def test_a_choice_of_six_words_in_a_room(builtin):
    rng = np.random.default_rng(0)
    if folder := corpus.speech_folder():
        words = ["bird", "happy", "house", "marvin", "seven", "yes"]
        said = Says(folder, "report").words(140)
        cases = [(say.meaning, say.sound) for say in said if say.meaning in words]
    else:
        words, room = list(COLOURS), Room()
        clips = ((w, corpus.prepare(say(w, voice))) for voice in FLITE_VOICES for w in words)
        cases = [(w, room.record([Voice(clip, 0, 0.5)], rng)) for w, clip in clips]
    guesses = [(word, builtin.hear(whole_say(sound).samples, words)) for word, sound in cases]
    assert sum(bool(guess) and guess.words == word for word, guess in guesses) >= 0.85 * len(cases)
    wrong = [guess for word, guess in guesses if guess and guess.sure and guess.words != word]
    assert len(wrong) <= 0.06 * len(cases)
