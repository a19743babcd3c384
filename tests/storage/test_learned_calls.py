"""The calls that the judge learns in play are kept beside the takes."""

import errno
import os
from contextlib import closing
from unittest import mock

import numpy as np
import pytest

from tests.support.commands import typed_game
from voicegm.storage.keeper import Keeper
from voicegm.storage.playback import Playback
from voicegm.storage.recording import Recorder
from voicegm.storage.saves import read_save
from voicegm.storage.voices import read_takes, read_voices, write_take
from voicegm.table.problem import Problem
from voicegm.table.settings import Settings
from voicegm.table.voices import MOST_LEARNED, Take, Voices

PHRASES = ("panda", "i know", "koala")


def take(number, learned=False, player="tiger"):
    sound = np.full((800, 1), (number + 0.1) / 100, np.float32)
    return Take(player, PHRASES[number % len(PHRASES)], sound, learned)


def listed(voices):
    return [(t.player, t.phrase, round(t.samples[0, 0] * 100), t.learned) for t in voices.takes]


def files(folder):
    return {file: file.stat().st_ino for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def keeper():
    with closing(Keeper()) as keeper:
        yield keeper


@pytest.fixture
def voices(keeper):
    """Tiger's one take and three learned calls, all remembered."""
    voices = Voices([take(0), *(take(number, learned=True) for number in (1, 2, 3))])
    keeper.store_voice("tiger", voices)
    return voices


def test_they_come_back_in_order_of_age_and_each_race_writes_one_file(keeper, voices, home):
    for number in range(4, 4 + 2 * MOST_LEARNED):
        before = files(home / "voices")
        voices.learn(take(number, learned=True))
        keeper.store_learned("tiger", voices)
        assert len(files(home / "voices").items() - before.items()) == 1
        assert listed(keeper.recall_voice("Tiger")) == listed(voices)
    assert listed(read_voices(home / "voices")) == listed(voices)
    assert keeper.warnings == []


def test_they_lie_where_the_release_does_not_look(voices, home):
    assert [file.name for file in (home / "voices").glob("*/*.wav")] == ["panda-1.wav"]
    learned = sorted(file.name for file in (home / "voices" / "tiger" / "_learned").iterdir())
    assert learned == ["i know-1.wav", "koala-2.wav", "panda-3.wav"]


def test_a_nickname_in_another_letter_case_learns_into_the_same_folder(keeper, voices):
    keeper.store_learned("TIGER", Voices([take(5, learned=True, player="TIGER")]))
    assert keeper.remembered_players() == ["tiger"]
    assert listed(keeper.recall_voice("tiger")) == listed(Voices([take(0), take(5, True)]))


def test_forget_deletes_them_and_none_is_stored_afterwards(keeper, voices, home):
    keeper.forget("tiger")
    keeper.store_learned("tiger", voices)
    assert list(home.rglob("*.wav")) == []


def test_a_game_with_a_voices_folder_leaves_the_remembered_player_alone(keeper, voices, tmp_path):
    keeper.voices_folder = tmp_path
    keeper.store_learned("tiger", Voices([take(9, learned=True)]))
    assert listed(keeper.recall_voice("tiger")) == listed(voices)


def test_a_recording_keeps_them_as_learned(voices, tmp_path):
    typed_game("call-out")
    with closing(Recorder(tmp_path / "recording", None)) as recorder:
        recorder.match(read_save().progress, Settings(), voices)
    (began,) = Playback(tmp_path / "recording").entries()
    assert listed(read_takes(began.takes)) == listed(voices)


def test_learned_calls_alone_make_no_player(tmp_path):
    write_take(tmp_path, take(1, learned=True))
    with pytest.raises(Problem, match="no_takes"):
        read_voices(tmp_path)
    write_take(tmp_path, take(0, player="panda"))
    assert read_voices(tmp_path).players == ("panda",)


@pytest.mark.parametrize("store", [Keeper.store_voice, Keeper.store_learned])
@pytest.mark.parametrize("room_for", [0, 1])
def test_a_disk_that_fills_leaves_the_old_ones_whole_and_says_so(
    store, room_for, keeper, voices, home
):
    before = files(home / "voices")
    newer = Voices([take(6), take(7, learned=True), take(8, learned=True)])
    # Each file is synced, and then its folder.
    syncs = [None] * 2 * room_for + [OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))]
    with mock.patch("os.fsync", side_effect=syncs):
        store(keeper, "tiger", newer)
    assert files(home / "voices") == before
    assert listed(keeper.recall_voice("tiger")) == listed(voices)
    assert [problem.details["cause"] for problem in keeper.warnings] == [os.strerror(errno.ENOSPC)]
