"""Templates that grow out of all proportion are quick, or are refused with their line.

Each runs in a process of its own, under a cap on memory and on processor time.
"""

import json
import os
import random
import resource
import shutil
import subprocess
import sys

import pytest
import soundfile
from hassil.parse_expression import parse_sentence
from hassil.sample import sample_expression

from lab.simulation.mouths import flite
from lab.simulation.voice_table import in_quiet
from tests.support.commands import ROOT
from voicegm.language import phrase_counts
from voicegm.language.check import check_pack
from voicegm.language.graphs import TooAmbiguous, merged
from voicegm.language.templates import unambiguous_wording, wording_of
from voicegm.sound import RATE

MOST_BYTES = 900_000_000
MOST_SECONDS = 30  # it stops a run that would never end, and is no measure of speed


def capped(*words, folder):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))

    paths = {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}
    return subprocess.run(
        [sys.executable, "-m", "voicegm", *words],
        cwd=folder,
        env=os.environ | paths | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        input="",
        capture_output=True,
        text=True,
    )


def hear(lines, folder):
    (folder / "phrases.txt").write_text(f"clear: tiger\n\n{lines}\nother: yes")
    soundfile.write(folder / "said.wav", in_quiet(flite("tiger", "rms")), RATE)
    return capped("hear", "--phrases", "phrases.txt", "said.wav", folder=folder)


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param("x: " + "[a] " * 1000, id="one optional word"),
        pytest.param("x: " + "(ba|do)" * 10, id="joined syllables"),
        pytest.param(
            "\n".join(f"x{n}: [a] [the] number {n}" for n in range(2000)),
            id="one start on many lines",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_clear_word_is_heard_beside_a_huge_template(lines, tmp_path):
    run = hear(lines, tmp_path)
    assert run.returncode == 0, run.stderr
    assert [json.loads(run.stdout)[field] for field in ("meaning", "sure")] == ["clear", True]


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        pytest.param("[a] " * 4900, "too many ways", id="one optional word"),
        pytest.param("[a|b] " * 30 + "a " + "(a|b) " * 30, "too many ways", id="looking back"),
        pytest.param("(ba|do)" * 14, "too big", id="joined syllables"),
    ],
)
def test_a_template_that_is_too_much_is_refused_with_its_line(template, cause, tmp_path):
    run = hear(f"x: {template}", tmp_path)
    assert (run.returncode, run.stdout) == (1, "")
    assert "Line 3 of phrases.txt" in run.stderr
    assert cause in run.stderr


def test_a_phrase_of_several_lines_has_all_their_meanings():
    wording = unambiguous_wording([("x", "[a] [a] b"), ("y", "a (b|c)"), ("x", "a b")])
    read = [wording.read(words) for words in ("a b", "b", "a c", "a")]
    assert read == [("x", "y"), ("x",), ("y",), ()]


def test_everyday_wording_that_would_stall_a_game_is_named_by_its_words():
    stalling = wording_of([(1, "wait " + "[a|b] " * 30 + "a " + "(a|b) " * 30)])
    with pytest.raises(TooAmbiguous) as refusal:
        merged([wording_of([(0, "help")]), stalling])
    assert refusal.value.details["template"].startswith("wait ")


@pytest.mark.parametrize("seed", range(20))
def test_plain_phrases_are_counted_as_hassil_lists_them(seed):
    rng, template = random.Random(seed), "x"
    for _ in range(4):
        form = rng.choice(["({}|b)", "[{}] c", "[d|{}] e", "({};f;g)", "(h|i|j) {}", "k[s] {}"])
        template = form.format(template)
    listed = list(sample_expression(parse_sentence(template).expression))
    assert phrase_counts._count(template, {}) == len(listed)


def with_also(folder, file, key, template):
    """A copy of English in which one entry has another template. Returns it with its line."""
    shutil.copytree(ROOT / "grammars" / "en", folder)
    lines = (folder / file).read_text().split("\n")
    at = next(at for at, line in enumerate(lines) if line.startswith(f"{key} = {{ words"))
    lines[at] = f'{key} = {{ words = "{key}", also = ["{template}"] }}'
    (folder / file).write_text("\n".join(lines))
    return at + 1


def test_a_pack_with_millions_of_phrases_for_one_keyword_is_refused_with_its_line(tmp_path):
    shutil.copytree(ROOT / "voicegm", tmp_path / "voicegm")
    shutil.copytree(ROOT / "grammars", tmp_path / "grammars")
    (tmp_path / "models").symlink_to(ROOT / "models")
    line = with_also(tmp_path / "grammars" / "xx", "host.toml", "help", "(a|b) " * 24)
    run = capped("play", "last", "--text", "--players=a1,b2", "--language=xx", folder=tmp_path)
    assert run.returncode == 1
    assert f"Line {line} of {tmp_path / 'grammars' / 'xx' / 'host.toml'}" in run.stderr


@pytest.mark.parametrize(
    ("file", "key", "template"),
    [
        ("host.toml", "help", "(a;b;c;d;e;f;g;h;i;j)"),
        ("language.toml", "red", "(a|b) " * 24),
        ("language.toml", "base", "{colour} " * 24),
    ],
)
def test_the_doctor_names_every_kind_of_entry_that_has_too_many(file, key, template, tmp_path):
    line = with_also(tmp_path / "xx", file, key, template)
    (problem,) = check_pack(tmp_path / "xx")
    assert (problem.key, problem.details["line"]) == ("pack_many_phrases", line)
