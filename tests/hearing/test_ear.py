from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from lab.benchmarks.echo import (
    CONDITIONS,
    SENTENCES,
    Loudspeaker,
    chime,
    echo_of,
    play_game,
    room_of,
    say,
    tally,
    tone,
)
from lab.simulation import corpus
from voicegm.hearing.ear import Ear
from voicegm.sound import RATE, to_samples, to_seconds

LOUD = Loudspeaker(level_db=10)


def call(text="tiger", voice="rms"):
    return corpus.prepare(say(text, voice))[to_samples(corpus.LEAD_IN) :]


@cache
def calls():
    if folder := corpus.speech_folder():
        speakers = corpus.load_words(folder, "tune")["en"].values()
        return [takes[0] for words in speakers for takes in words.values()]
    return [
        corpus.prepare(say(word, voice)) for word in ("tiger", "mine") for voice in ("slt", "rms")
    ]


def track(seconds, *sounds):
    """Each sound is (second, samples)."""
    samples = np.zeros(to_samples(seconds), np.float32)
    for at, sound in sounds:
        part = sound[: len(samples) - to_samples(at)]
        samples[to_samples(at) :][: len(part)] += part
    return samples


def hear(played, players=0, speaker=LOUD, delay=0.15, latency=0):
    rng = np.random.default_rng(0)
    echo = echo_of(played, speaker, room_of(0.4, 0), to_samples(delay), rng)[:, 0]
    heard = echo + players + rng.normal(0, 0 if speaker.dry else 5e-4, len(played))
    ear = Ear(1, latency)
    return ear, ear.feed(heard.astype(np.float32)[:, None], played)


def starts(utterances):
    return [to_seconds(utterance.start) for utterance in utterances]


def explanation(seconds):
    return track(seconds, (0.3, np.concatenate([say(sentence) for sentence in SENTENCES])))


@pytest.mark.parametrize("condition", CONDITIONS)
def test_hears_the_players_and_never_itself(condition):
    game = play_game(CONDITIONS[condition], calls(), seed=1, rounds=7)
    counts = tally(game, Ear(1).feed(game.heard, game.played))
    assert counts["own"] == 0
    assert counts["found tone"] == counts["tone"] == 2
    assert counts["found first"] + counts["found after"] >= 2


def test_blocks_of_any_size_give_the_same_utterances():
    game = play_game(LOUD, calls(), seed=0, rounds=3)
    whole = Ear(1).feed(game.heard, game.played)
    ear, pieces = Ear(1), []
    cuts = np.cumsum(np.random.default_rng(0).choice([0, 1, 160, 441, 5000], 200))
    for heard, played in zip(np.split(game.heard, cuts), np.split(game.played, cuts), strict=True):
        pieces += ear.feed(heard, played)
    assert ear.position == len(game.played)
    assert len(whole) == 3
    for one, other in zip(whole, pieces, strict=True):
        assert replace(one, samples=None) == replace(other, samples=None)
        assert np.array_equal(one.samples, other.samples)


@pytest.mark.parametrize("speaker", [LOUD, CONDITIONS["virtual card"]], ids=["room", "dry"])
@pytest.mark.parametrize("signal", [tone(), chime()], ids=["tone", "chime"])
@pytest.mark.parametrize("wait", [0.0, 0.05, 0.3])
def test_an_answer_to_its_very_first_sound_has_its_true_start(speaker, signal, wait):
    _, heard = hear(track(3, (1, signal)), track(3, (1.15 + wait, call())), speaker)
    assert starts(heard) == pytest.approx([1.15 + wait], abs=0.04)


@pytest.mark.parametrize("speaker", [LOUD, CONDITIONS["virtual card"]], ids=["room", "dry"])
def test_earcons_a_players_recording_and_a_cut_sentence_are_all_its_own(speaker):
    earcon = np.concatenate([tone(300, 0.1), tone(600, 0.1), tone(1600, 0.1)])
    cut = say(SENTENCES[0])[: to_samples(0.37)]
    recording = say("panda", "slt")
    played = track(12, (0.5, earcon), (2, recording), (4, cut), (6, earcon), (8, recording))
    assert hear(played, speaker=speaker)[1] == []


@pytest.mark.parametrize("delay", np.arange(0.04, 0.09, 0.008).round(3).tolist())
def test_is_not_deafened_by_catching_only_the_first_instant_of_its_echo(delay):
    played = track(3.5, (0.5, say(SENTENCES[2])))
    _, heard = hear(played, track(3.5, (2.6, call())), delay=delay)
    assert starts(heard) == pytest.approx([2.6], abs=0.04)


def test_a_loudspeaker_that_is_muted_makes_no_utterance_and_no_deafness():
    played = explanation(9)
    echo = np.roll(played, 1000) * (np.arange(len(played)) < 4 * RATE)
    _, heard = hear(played, echo + track(9, (8, call())), CONDITIONS["headphones"])
    assert starts(heard) == pytest.approx([8], abs=0.04)


def test_measures_the_delay_of_a_bluetooth_speaker_that_the_stream_did_not_report():
    ear, heard = hear(explanation(3), delay=0.325, latency=800)
    assert ear.echo_delay == pytest.approx(to_samples(0.325), abs=16)
    assert heard == []


def test_a_delay_that_was_measured_stands_when_the_echo_is_lost():
    ear, _ = hear(explanation(3), delay=0.325, latency=800)
    played = explanation(3)
    ear.feed(np.random.default_rng(0).normal(0, 5e-4, (len(played), 1)), played)
    assert ear.echo_delay == pytest.approx(to_samples(0.325), abs=16)


def test_with_headphones_the_reported_latency_stands_and_it_hears_through():
    ear, _ = hear(explanation(6), speaker=CONDITIONS["headphones"], latency=800)
    assert ear.echo_delay == 800
    assert ear.hears_through_own_voice


def test_claims_nothing_before_it_has_spoken_for_a_while():
    assert not hear(explanation(2))[0].hears_through_own_voice


def test_stop_is_heard_whole_over_a_long_explanation():
    stop = track(12, (9, call("stop")))
    ear, [heard] = hear(explanation(12), stop)
    assert ear.hears_through_own_voice
    assert heard.over_own_voice
    assert to_seconds(heard.start) == pytest.approx(9, abs=0.04)
    said = stop[heard.offset :][: len(heard.samples)]
    assert np.sum((heard.samples[:, 0] - said) ** 2) < 0.1 * np.sum(said**2)


def test_an_echo_that_cannot_be_subtracted_is_not_heard_and_not_heard_through():
    played = explanation(10)
    scrambled = np.roll(played, 1600) * np.repeat(
        np.random.default_rng(0).choice([-1, 1], 1000), 160
    )
    ear, heard = hear(played, scrambled, CONDITIONS["headphones"])
    assert heard == []
    assert not ear.hears_through_own_voice


def hear_changing(played, *changes, players=0):
    """From each change's second on, the echo is later by its samples, and louder by its factor."""
    rng = np.random.default_rng(0)
    heard = echo_of(played, LOUD, room_of(0.4, 0), 2000, rng)[:, 0]
    spectrum, turns = np.fft.rfft(heard), np.fft.rfftfreq(len(heard))
    for at, later, louder in changes:
        changed = louder * np.fft.irfft(spectrum * np.exp(-2j * np.pi * turns * later))
        heard[to_samples(at) :] = changed[to_samples(at) :]
    heard = heard + players + rng.normal(0, 5e-4, len(played))
    ear = Ear(1)
    return ear, ear.feed(heard.astype(np.float32)[:, None], played)


@pytest.mark.parametrize("slip", [1 / 3, 1, -2, 5, 640])
def test_still_hears_through_its_voice_straight_after_the_sound_card_slips(slip):
    stop = track(9.5, (8.3, call("stop")))
    ear, heard = hear_changing(explanation(9.5), (6.5, slip, 1), players=stop)
    assert ear.hears_through_own_voice
    assert starts(heard) == pytest.approx([8.3], abs=0.04)


@pytest.mark.parametrize(
    "changes",
    [[(6.5, 5, 1), (8, 10, 1)], [(6.5, 5, 4)]],
    ids=["a run of slips", "a slip and a new volume"],
)
def test_must_prove_again_that_it_hears_through_after(changes):
    assert not hear_changing(explanation(9.5), *changes)[0].hears_through_own_voice


def test_the_delay_between_microphones_survives():
    played, voice = explanation(8), track(8, (6, call()))
    left, right = np.roll(played, 900) / 3 + voice, np.roll(played, 903) / 4 + np.roll(voice, -4)
    [heard] = Ear(2).feed(np.column_stack([left, right]), played)
    one, other = heard.samples.T
    assert max(range(-8, 9), key=lambda lag: one @ np.roll(other, lag)) == 4


def test_goes_on_after_samples_that_are_no_numbers():
    heard = track(3, (1.5, call()))
    heard[100:103] = np.nan, np.inf, 1e30
    assert starts(Ear(1).feed(heard[:, None], track(3))) == pytest.approx([1.5], abs=0.03)


def test_refuses_unequal_lengths():
    with pytest.raises(ValueError, match="does not go with"):
        Ear(1).feed(np.zeros((RATE, 1), np.float32), track(0.5))
