import errno
from unittest import mock

import numpy as np
import pytest

from lab.benchmarks.formats import Form
from lab.benchmarks.roll_calls import outcome, real_roll_call
from lab.simulation.mouths import flite, knock, mix
from tests.support.commands import SPEECH, voicegm
from tests.support.marks import slow_on_real_speech
from voicegm import RaceJudge
from voicegm.sound import RATE, silence
from voicegm.storage.voices import read_voices
from voicegm.tools.splitting import find_takes

STEP = 1.8  # seconds from the start of one take to the next


def recorded(sounds, extra=()):
    sound = mix(*((0.05 + STEP * n, s) for n, s in enumerate(sounds)), *extra)
    return sound[:, None] + np.random.default_rng(0).normal(0, 0.002, (len(sound), 1)).astype("f4")


def takes(*phrases):
    return [flite(p, voice, s) for voice in ("slt", "rms") for p in phrases for s in (1.0, 1.08)]


def split(folder, sound, *flags, players="Tiger,Panda", form="wav"):
    file = Form(form, 44_100).save(folder / "roll call", sound)
    return voicegm("voices", "split", file, "--players", players, "--out", folder / "out", *flags)


def test_a_phone_recording_with_knocks_becomes_a_folder_that_judges_a_race(tmp_path):
    sound = recorded(takes("tiger", "panda"), [(1.2, knock()), (8.4, knock())])
    run = split(tmp_path, sound, "--game", "call-out", form="m4a")
    assert (run.status, run.err) == (0, "")
    names = sorted(file.name for file in (tmp_path / "out" / "Panda").iterdir())
    assert names == ["panda-1.wav", "panda-2.wav", "tiger-1.wav", "tiger-2.wav"]
    race = recorded([silence(0.1), flite("tiger", "rms", 0.95), silence(0.1)])
    verdict = RaceJudge(tmp_path / "out").judge(Form("wav").save(tmp_path / "race", race))
    assert (verdict.player, verdict.phrase) == ("Panda", "tiger")


def test_a_tournament_takes_its_phrases_in_the_order_that_the_manual_gives(tmp_path):
    phrases = ("mine", "i know", "tiger", "last")
    sound = recorded([flite(phrase) for phrase in phrases])
    run = split(tmp_path, sound, "--game", "tournament", "--takes", "1", players="tiger")
    judge = RaceJudge(tmp_path / "out")
    races = (Form("wav").save(tmp_path / "race", recorded([flite(said)])) for said in phrases)
    assert (run.status, *(judge.judge(race).phrase for race in races)) == (0, *phrases)


def test_a_pause_inside_a_phrase_does_not_make_two_takes():
    halting = mix((0, flite("I")), (0.65, flite("know")))
    found = find_takes(recorded([halting, flite("I know"), silence(0), halting]), wanted=3)
    assert [take.start / RATE for take in found] == pytest.approx([0, STEP, 3 * STEP], abs=0.15)


def test_talk_in_another_room_is_no_take():
    sound = recorded(takes("tiger"), [(0.9, 0.04 * flite("hello", "awb"))])
    assert len(find_takes(sound, wanted=4)) == 4


@pytest.mark.parametrize("found", [0, 3, 5])
def test_when_the_count_is_off_it_says_where_the_takes_are_and_writes_nothing(found, tmp_path):
    sound = recorded([*(takes("mine") * 2)[:found], silence(0.01)])
    run = split(tmp_path, sound, "--phrases", "mine")
    *places, verdict = run.err.splitlines()
    assert (run.status, len(places), (tmp_path / "out").exists()) == (1, found, False)
    assert f"found {found}, so I wrote nothing" in verdict
    assert not found or places[1].startswith("Take 2: 1.")


def test_takes_that_should_match_and_do_not_are_pointed_out(tmp_path):
    sound = recorded([flite("crocodile", "slt"), flite("fox", "rms")])
    run = split(tmp_path, sound, "--phrases", "fox", players="tiger")
    assert run.status == 0
    assert "takes of fox by tiger, from 0." in run.err


def test_a_nickname_is_never_a_path_and_a_folder_is_never_overwritten(tmp_path):
    flags = ("--phrases", "../y", "--takes", "1")
    assert split(tmp_path, recorded([flite("mine")]), *flags, players="../x").status == 0
    (take,) = read_voices(tmp_path / "out").takes
    assert (take.player, take.phrase) == ("../x", "../y")
    assert split(tmp_path, recorded([flite("mine")]), *flags, players="z").status == 2
    assert read_voices(tmp_path / "out").players == ("../x",)


def test_a_full_disk_leaves_no_part_of_the_folder(tmp_path):
    full = [None, OSError(errno.ENOSPC, "No space left on device")]
    with mock.patch("voicegm.storage.voices.write_file", side_effect=full):
        run = split(tmp_path, recorded(takes("mine")), "--phrases", "mine")
    assert (run.status, list((tmp_path / "out").iterdir())) == (1, [])


@pytest.mark.parametrize(
    "flags",
    [
        ("--players", "a,A", "--phrases", "mine"),
        ("--players", "a,b", "--phrases", " , "),
        ("--players", "a,b", "--phrases", "mine", "--takes", "0"),
        ("--players", "a,b", "--phrases", "mine", "--takes", "99999999999"),
        ("--players", "a,b", "--game", "domino"),
        ("--players", "a,b"),
    ],
)
def test_wrong_usage_is_told_before_the_file_is_read(flags, tmp_path):
    assert voicegm("voices", "split", "gone.wav", "--out", tmp_path / "out", *flags).status == 2


@slow_on_real_speech
def test_a_roll_call_in_a_room_is_split_right_or_refused():
    """Real voices where there are some. Without them, only the plumbing is checked."""
    if SPEECH:
        calls = [real_roll_call(SPEECH, seed) for seed in range(4)]
    else:
        calls = [(recorded(takes("mine")), [0.1 + STEP * n for n in range(4)])] * 2
    outcomes = [outcome(*call) for call in calls]
    assert "wrong" not in outcomes
    assert outcomes.count("right") >= len(calls) - 1
