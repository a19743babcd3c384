"""Rooms as they really are, with real speech where there is some."""

import tracemalloc
from functools import cache

import numpy as np
import pytest
import soundfile
from scipy.signal import fftconvolve

from lab.benchmarks import taught
from lab.simulation.mouths import flite, people
from lab.simulation.noises import room_noise
from lab.simulation.robots import Robots
from lab.simulation.room import Room
from lab.simulation.voice_table import VoiceTable, in_quiet, wishes
from tests.support.commands import FIXTURES, SPEECH
from tests.support.marks import slow_on_real_speech
from voicegm.devices.audio_files import read_audio
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import Take, shipped_judge
from voicegm.hearing.utterances import Utterance
from voicegm.sound import RATE, to_samples
from voicegm.storage.playback import Playback
from voicegm.table.listening import TAUGHT
from voicegm.table.voices import Voices

CARDS = 16


def play(disturb):
    """The calls that were meant, and those that were heard. `disturb` runs at every card."""

    class Disturbed(Robots):
        overlapping = 0

        def report(self, record):
            super().report(record)
            if record["type"] == "dealt":
                disturb(table.room, len(self.of_type("dealt")))

    mouths, names = people()
    table = VoiceTable(names, robots=Disturbed, echo=1.2, latency=0.3)
    table.mouths[:] = mouths
    wished = wishes("call-out", names, 5, "start=tone", "reminders=off")
    robots = table.play(wished, until=lambda robots: len(robots.of_type("dealt")) > CARDS)
    return robots.meant, [(record["player"], record["words"]) for record in robots.of_type("heard")]


def washing_machine(room, card):
    if card == CARDS // 2:
        noise = room_noise(RATE * 30, 1, np.random.default_rng(0))
        noise = read_audio(SPEECH / "noise" / "washing-machine.flac", 600) if SPEECH else noise
        room.speak(np.resize(noise[:, 0] * 0.008 / noise.std(), RATE * 90))


def table_talk(room, card):
    if card % 2:
        talk = sorted((SPEECH / "talk").glob("*.ogg")) if SPEECH else None
        sound = (
            read_audio(talk[37 * card], 60)[:, 0] if talk else flite("is there any cake", "kal16")
        )
        room.speak(sound * 0.08 / np.abs(sound).max(), after=card % 3)


@pytest.mark.slow
@pytest.mark.parametrize("disturb", [washing_machine, table_talk])
def test_play_goes_on_and_no_call_is_made_up(disturb):
    meant, heard = play(disturb)
    assert set(heard) <= set(meant)
    assert len(heard) >= 0.6 * len(meant) > 2


@cache
def from_a_free_seat(layout):
    """Each player with the verdict on one of their calls."""
    mouths, names = people()
    room = Room(seats=4, layout=layout)

    def heard(player, seat, phrase):
        dry = in_quiet(mouths[player](phrase))
        return fftconvolve(dry, room.response(seat), axes=0).astype(np.float32)

    pairs = [(player, phrase) for player in range(3) for phrase in names]
    judge = shipped_judge(Take(names[p], phrase, heard(p, p, phrase)) for p, phrase in pairs * 2)
    return [(names[p], judge.hear(heard(p, 3, phrase))) for p, phrase in pairs]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["mono", "stereo"])
def test_a_player_who_moves_to_a_free_seat_is_still_named(layout):
    assert sum(verdict.player == player for player, verdict in from_a_free_seat(layout)) >= 5


ONE_IN_NINE = pytest.mark.xfail(bool(SPEECH), reason="one call goes to another player", strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("layout", [pytest.param("mono", marks=ONE_IN_NINE), "stereo"])
def test_a_player_who_moves_to_a_free_seat_is_not_taken_for_another(layout):
    assert all(verdict.player in (player, None) for player, verdict in from_a_free_seat(layout))


@slow_on_real_speech
def test_taught_words_are_understood():
    if SPEECH:
        tally = taught.measure(SPEECH, most_speakers=2)["The teacher"]
        assert tally["right"] >= 0.9 * tally["all"] > 50
    interpreter, words = (
        Interpreter(lambda: None, shipped_judge),
        {word: word for word in ("yes", "no", "help")},
    )
    interpreter.meet(Voices([Take(TAUGHT, w, in_quiet(flite(w))) for w in words]), {}, 1)
    heard = Utterance(in_quiet(flite("help", stretch=1.1)), 0, 0, 0, False)
    assert interpreter.guess(heard, words).words == "help"
    assert interpreter.guess(heard, {"yes": True, "no": False}) is None


def test_a_recording_is_streamed_so_its_length_costs_no_memory(tmp_path):
    def peak(minutes):
        folder = tmp_path / str(minutes)
        folder.mkdir()
        (folder / "journal.jsonl").write_bytes(
            (FIXTURES / "games/call-out/journal.jsonl").read_bytes()
        )
        for track in ("input", "played"):
            soundfile.write(
                folder / f"{track}.wav", np.zeros(to_samples(60 * minutes), "int16"), RATE
            )
        tracemalloc.start()
        playback = Playback(folder)
        assert sum(len(playback.read(RATE)[0]) for _ in range(60 * minutes)) == RATE * 60 * minutes
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(10) < 1.1 * peak(1)
