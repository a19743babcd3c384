import json

import numpy as np
import pytest
import soundfile

from lab.simulation.mouths import flite, mix
from lab.simulation.voice_table import in_quiet
from tests.support.commands import voicegm
from voicegm.sound import RATE

PHRASES = """# A turn
green happy: [I play] [the] (green;happy) [one]
red sad: [I play] [the] (red;sad) [one]

droid: [it was] R2-D2
"""


@pytest.fixture
def hear(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def hear(*sounds, phrases=PHRASES, encoding="utf-8", flags=()):
        (tmp_path / "phrases.txt").write_bytes(phrases.encode(encoding))
        names = [f"{n}.wav" for n in range(len(sounds))]
        for name, sound in zip(names, sounds, strict=True):
            if sound is not None:
                soundfile.write(name, in_quiet(sound, before=0.8), RATE)
        run = voicegm("hear", "--phrases", "phrases.txt", *flags, *names)
        return run, [json.loads(line) for line in run.out.splitlines()]

    return hear


def test_one_line_for_each_clip_in_order_with_the_words_as_the_template_spells_them(hear):
    halting = mix((0, flite("I play", "rms")), (2.0, flite("the happy green one", "rms")))
    talk = flite("could somebody open a window", "rms")
    run, lines = hear(halting, flite("it was R two D two", "rms"), talk, np.zeros(RATE))
    assert (run.status, run.err) == (0, "")
    assert [list(line.values()) for line in lines] == [
        ["0.wav", "green happy", "I play the happy green one", True],
        ["1.wav", "droid", "it was R2-D2", True],
        ["2.wav", None, None, False],
        ["3.wav", None, None, False],
    ]
    assert list(lines[0]) == ["file", "meaning", "words", "sure"]


def test_a_hesitation_is_kept_only_where_the_template_has_it(hear):
    said = flite("red sad please", "rms"), flite("green happy please", "rms")
    _, lines = hear(*said, phrases="a: red sad [please]\nb: green happy")
    assert [line["words"] for line in lines] == ["red sad please", "green happy"]


def test_an_unreadable_clip_does_not_stop_the_others(hear):
    run, (missing, heard) = hear(None, flite("red sad", "rms"))
    assert run.status == 1
    assert list(missing) == ["file", "error"]
    assert heard["meaning"] == "red sad"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_phrases_as_notepad_saves_them(hear, encoding):
    phrases = PHRASES.replace("\n", " \r\n")
    assert (
        hear(flite("red sad", "rms"), phrases=phrases, encoding=encoding)[1][0]["meaning"]
        == "red sad"
    )


@pytest.mark.parametrize(
    ("phrases", "flags", "complaint"),
    [
        ("a: yes\njust words", [], "Line 2 of"),
        ("# nothing", [], "has no phrases"),
        ("a: (yes|no", [], "Close every bracket"),
        ("a: " + "(" + ";".join("abcdefghijklmnopqrstuvwxyz") + ")", [], "too big"),
        ("a: yes", ["--language=he"], "Vosk"),
    ],
)
def test_what_cannot_be_heard_is_refused_with_its_remedy(hear, phrases, flags, complaint):
    run, lines = hear(np.zeros(RATE), phrases=phrases, flags=flags)
    assert (run.status, lines) == (1, [])
    assert complaint in run.err


@pytest.mark.parametrize(
    ("said", "written"),
    [
        *[("the third one", "the 3rd one"), ("the twenty second one", "the 22nd one")],
        *[("room one hundred", "room 100"), ("in nineteen eighty four", "in 1984")],
        *[("room one zero two", "room 102"), ("Bjorn", "Bjørn")],
    ],
)
def test_numbers_and_names_are_heard_as_people_say_them(hear, said, written):
    others = ["the 2nd one", "the 1st one", "room 1", "in 1994", "Ola"]
    phrases = "\n".join(f"{words}: {words}" for words in (*others, written))
    (line,) = hear(flite(said, "rms"), phrases=phrases)[1]
    assert (line["meaning"], line["words"], line["sure"]) == (written, written, True)
