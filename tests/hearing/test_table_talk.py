"""Sentences with pauses in them, and speech amid table talk, as the interpreter hears them."""

from dataclasses import replace

import numpy as np
import pytest

from lab.simulation.mouths import flite, mix
from lab.simulation.noises import clatter
from lab.simulation.voice_table import in_quiet
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import shipped_judge
from voicegm.hearing.listener import Listener
from voicegm.hearing.recognisers import Attempt, Guess, open_recogniser
from voicegm.hearing.table_talk import TableTalk, is_clear
from voicegm.hearing.utterances import Utterance
from voicegm.language.templates import wording_of
from voicegm.sound import to_seconds
from voicegm.table.listening import Listening
from voicegm.table.window import Window

TEMPLATES = [(c, f"[i'll play] [the] {c} [one]") for c in ("green", "red")] + [("help", "help")]
TEMPLATES += [(("red", "green"), "the joker"), (("green",), "the joker make it green")]
TEMPLATES += [("yes", "okay"), ("red", "okay red [one]")]
RARE = "i shall have the green one"
COMMON, WHOLE = (wording_of(t, fillers=("um",)) for t in (TEMPLATES, [*TEMPLATES, ("green", RARE)]))
PLAIN = {"red": "red", "red one": "red", "green": "green", "help": "help"}
TURN = Listening("after-cue", None, PLAIN, wording=COMMON, whole_wording=lambda: WHOLE)
TALK = "we should really go to bed quite soon because the weather is getting colder"


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser("builtin", "en", None)


def heard_in(recogniser, *parts, listening=TURN):
    """All that is heard in (pause, words, gain) said in turn, and when the last of it was."""
    sounds, at = [], 0
    for pause, words, gain in parts:
        sounds.append(
            (at + pause, gain * (flite(words, "rms") if isinstance(words, str) else words))
        )
        at += pause + to_seconds(len(sounds[-1][1]))
    sound = in_quiet(mix(*sounds), before=1, after=4)

    def source(count):
        return sound[listener.now :][:count], np.zeros(count, np.float32)

    listener, interpreter = Listener(source, 1, 0), Interpreter(lambda: recogniser, shipped_judge)
    window, found, wait = Window(0, 0, len(sound) - 3 * 16_000), [], None
    while not (heard := interpreter.hear(listener, window, listening)).is_silence:
        if heard.speech:
            found.append(heard.speech.words)
            wait = to_seconds(listener.now) - 1 - at
    return found, wait


def test_a_pause_does_not_end_a_sentence(recogniser):
    parts = (0, "I'll play", 1), (1.2, "um", 1), (1.0, "the green one", 1)
    assert heard_in(recogniser, *parts)[0] == ["i'll play the green one"]


def test_a_phrase_that_leaves_a_choice_may_go_on_after_a_comma(recogniser):
    parts = (0, "the joker", 1), (0.6, "make it green", 1)
    assert heard_in(recogniser, *parts)[0] == ["the joker make it green"]


def test_a_word_that_also_leads_in_is_not_taken_before_the_rest(recogniser):
    assert heard_in(recogniser, (0, "okay", 1), (0.6, "red one", 1))[0] == ["okay red one"]
    assert heard_in(recogniser, (0, "okay", 1))[0] == ["okay"]


def test_a_sound_made_in_thought_gets_no_reply(recogniser):
    assert heard_in(recogniser, (0, "um", 1))[0] == []


def test_rarer_wording_is_heard_too_but_only_from_a_quiet_table(recogniser):
    assert heard_in(recogniser, (0, RARE, 1))[0] == [RARE]
    assert heard_in(recogniser, (0, TALK, 1), (1.5, RARE, 1))[0] == []


def test_a_finished_phrase_is_not_waited_on(recogniser):
    found, wait = heard_in(recogniser, (0, "the red one", 1))
    assert found == ["the red one"]
    assert wait < 0.3  # on the clock of samples


def test_only_a_few_words_from_a_quiet_table_were_meant_for_it(recogniser):
    assert heard_in(recogniser, (0, "biscuits", 1))[0] == [None]
    assert heard_in(recogniser, (0, "who has moved the biscuits from the table", 1))[0] == [None]
    assert heard_in(recogniser, (0, TALK, 1))[0] == []
    assert heard_in(recogniser, (0, TALK, 1), (1, "biscuits", 1))[0] == []


def test_amid_talk_a_word_that_opens_a_sentence_is_no_call_unless_it_is_raised(recogniser):
    def found(gain):
        return heard_in(recogniser, (0, TALK, 0.4), (1, "help", gain), (0.15, TALK, 0.4))[0]

    assert found(0.3) == []
    assert found(1.5) == ["help"]


def test_amid_talk_a_clear_phrase_still_counts(recogniser):
    parts = (0, TALK, 1), (1, "I'll play the red one", 1)
    assert heard_in(recogniser, *parts)[0] == ["i'll play the red one"]


@pytest.mark.parametrize("is_speech", [True, False])
def test_noise_makes_no_call_doubtful_as_talk_does(is_speech):
    def utterance(sound, start):
        return Utterance(in_quiet(sound), start, start, start + len(sound), False)

    before = flite(TALK) if is_speech else 0.05 * clatter(48_000, np.random.default_rng(0))
    lately, call = [utterance(before, 0)], utterance(0.2 * flite("mine"), len(before) + 8000)
    talk = TableTalk(shipped_judge([]).has_a_voice)
    assert (talk.may_hold(call, lately), talk.may_hold_speech(call, lately)) == (True, is_speech)


def test_what_the_judge_took_for_noise_is_no_talk_though_it_may_have_a_voice():
    cry = Utterance(in_quiet(flite(TALK)), 0, 0, 48_000, False)
    call = Utterance(in_quiet(0.2 * flite("mine")), 56_000, 56_000, 64_000, False)
    talk = TableTalk(lambda sound: True)
    assert talk.may_hold_speech(call, [cry])
    talk.note_noise(cry)
    assert not talk.may_hold_speech(call, [cry])


def test_a_sound_with_no_voice_is_never_put_to_the_recogniser():
    assert heard_in(Doubtful(), (0, 0.1 * clatter(8000, np.random.default_rng(1)), 1))[0] == []


def test_a_conversation_is_remembered_across_a_lull(recogniser):
    assert heard_in(recogniser, (0, TALK, 1), (0.5, TALK, 1), (5, "biscuits", 1))[0] == []
    assert heard_in(recogniser, (0, TALK, 1), (0.5, TALK, 1), (16, "biscuits", 1))[0] == [None]


class Doubtful:
    """Hears every short utterance as "help", surely enough for a quiet table but not amid talk."""

    def follow(self, samples, wording, phrases=()):
        is_short = to_seconds(len(samples)) < 1.5
        return Attempt(Guess("help", True, (), 0.9) if is_short else None)


@pytest.mark.parametrize(("pause", "heard"), [(1.5, ["help"]), (9, [])])
def test_amid_talk_a_doubtful_phrase_counts_when_it_is_soon_said_again(pause, heard):
    talk = (0, TALK, 1), (0.5, TALK, 1)
    assert heard_in(Doubtful(), (0, "help", 1))[0] == ["help"]
    assert heard_in(Doubtful(), *talk, (1, "help", 0.8))[0] == []
    assert heard_in(Doubtful(), *talk, (1, "help", 0.8), (pause, "help", 0.8))[0] == heard


def test_amid_talk_a_short_command_stops_a_race_only_if_it_is_raised_or_said_again(recogniser):
    def found(*parts, **race):
        listening = replace(TURN, is_race=True, **race)
        return heard_in(recogniser, (0, TALK, 0.4), *parts, listening=listening)[0]

    assert found((1, "red one", 0.3)) == []
    assert found((1, "red one", 1.5)) == ["red one"]
    assert found((1, "red one", 0.3), (1, "red one", 0.3)) == ["red one"]
    assert found((1, "red one", 0.3), closer="red one") == ["red one"]


@pytest.mark.parametrize(
    ("words", "meant", "counts"),
    [
        ("red", 0.98, False),
        ("red", 0.996, True),
        ("red one", 0.98, True),
        ("the red one", 0.96, True),
        ("the green one", 0.96, False),
        ("the green one", 0.995, True),
        ("the green", 0.995, False),
    ],
)
def test_amid_talk_the_shorter_and_rarer_a_phrase_the_clearer_it_must_be(words, meant, counts):
    assert is_clear(Guess(words, True, (), meant), TURN) == counts
