import numpy as np
import pytest

from lab.benchmarks.echo import SENTENCES, Loudspeaker, echo_of, room_of, say, tone
from lab.simulation import corpus
from voicegm.hearing.echo import remove_own_voice
from voicegm.hearing.echo.canceller import LAG, Canceller
from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.echo.spectra import FRAME, HOP, Tape, analyse, synthesise
from voicegm.hearing.echo.tones import Tones
from voicegm.sound import RATE


def decibels(sound, against):
    return 10 * np.log10(np.sum(sound**2) / np.sum(against**2))


def echo(played, delay=2000, **flaws):
    return echo_of(played, Loudspeaker(**flaws), room_of(0.4, 0), delay, np.random.default_rng(0))


def race(caller=True):
    played = np.pad(say(SENTENCES[3]), (0, RATE))
    clean = np.random.default_rng(0).normal(0, 3e-4, (len(played), 1)).astype(np.float32)
    word = corpus.prepare(say("tiger", "rms")) * caller
    clean[RATE : RATE + len(word), 0] += word
    return clean, played


def test_spectra_turn_back_into_the_same_sound():
    sound = np.random.default_rng(0).normal(size=(2, 1000))
    assert synthesise(analyse(sound), 1000) == pytest.approx(sound, abs=1e-5)


def test_a_tape_keeps_its_latest_rows_and_says_when_one_is_gone():
    tape = Tape(4)
    for row in range(20):
        tape.append(np.array([row]))
    assert tape.read(17, 22).tolist() == [17, 18, 19, 0, 0]
    with pytest.raises(IndexError):
        tape.read(15, 17)


def test_an_echo_matches_far_better_than_another_voice_saying_the_same():
    played = say(SENTENCES[3])[:RATE]
    found = correlate(echo(played, 2000)[6400:, 0], played).scores()
    assert np.argmax(found) == pytest.approx(2000, abs=16)
    assert found.max() > 3 * correlate(say(SENTENCES[3], "rms")[:9600], played).scores().max()


def test_a_tone_is_told_from_the_voice():
    def rings(sound):
        tones = Tones(0)
        frames = [sound[at : at + FRAME] for at in range(0, len(sound) - FRAME, HOP)]
        return any(tones.ringing(frame).any() for frame in frames)

    assert rings(tone(300))
    assert not rings(say(SENTENCES[9]))


@pytest.mark.parametrize("flaws", [{}, {"drift_ppm": 50}, {"drift_ppm": -50}, {"distortion": 0.2}])
def test_subtraction_takes_off_thirty_decibels(flaws):
    played = np.concatenate([say(sentence) for sentence in SENTENCES])[: 640 * HOP]
    heard, canceller = echo(played, **flaws), Canceller(1, 6400)
    blocks = zip(np.split(heard, 640), np.split(played, 640), strict=True)
    left = np.concatenate([canceller.process(*block).copy() for block in blocks])[LAG:]
    assert decibels(left[-2 * RATE :], heard[-2 * RATE :]) < -30


@pytest.mark.parametrize("slip", [-2, 2])
def test_the_room_is_found_again_after_a_slip_and_then_a_jump(slip):
    played = np.concatenate([say(sentence) for sentence in SENTENCES])[: 640 * HOP]
    delays = [2000] * 300 + [2000 + slip] * 36 + [1944] * 304
    heard = {delay: np.split(echo(played, delay), 640) for delay in set(delays)}
    canceller, left = Canceller(1, 6400), []
    for index, (delay, block) in enumerate(zip(delays, np.split(played, 640), strict=True)):
        if index == delays.index(1944):
            canceller.distrust()
        left.append(canceller.process(heard[delay][index], block).copy())
    assert decibels(np.array(left[-100:]), np.array(heard[1944][-100:])) < -30


@pytest.mark.parametrize("flaws", [{}, {"drift_ppm": 50, "distortion": 0.2}])
def test_one_race_loses_its_echo_and_keeps_its_caller(flaws):
    clean, played = race()
    assert decibels(remove_own_voice(clean + echo(played, **flaws), played) - clean, clean) < -15


@pytest.mark.parametrize(("before", "after"), [(0, -RATE), (2 * RATE, RATE)])
def test_what_was_played_may_be_shorter_or_longer_than_the_race(before, after):
    clean, played = race()
    given = np.pad(played, (before, max(after, 0)))[: before + len(played) + after]
    assert decibels(remove_own_voice(clean + echo(played), given) - clean, clean) < -15


def test_an_echo_alone_leaves_only_the_rooms_noise():
    noise, played = race(caller=False)
    assert decibels(remove_own_voice(noise + echo(played), played), noise) < 3


@pytest.mark.parametrize("length", [0, 10, RATE])
def test_a_race_without_that_echo_is_left_alone(length):
    clean, played = race()
    assert np.array_equal(remove_own_voice(clean, played[:length]), clean)


@pytest.mark.parametrize("level", [0.002, 1.9])
def test_what_was_played_may_be_saved_at_any_level(level):
    clean, played = race()
    assert decibels(remove_own_voice(clean + echo(played), level * played) - clean, clean) < -15


@pytest.mark.slow
def test_a_long_race_loses_an_echo_that_drifts():
    played = np.concatenate([say(sentence) for sentence in SENTENCES * 2])
    heard = echo(played, drift_ppm=-50)
    heard += np.random.default_rng(0).normal(0, 3e-4, heard.shape)
    assert decibels(remove_own_voice(heard, played), heard) < -35  # the noise is at -39
