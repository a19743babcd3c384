from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from lab.simulation import noises
from lab.simulation.corpus import SPEECH_RMS
from lab.simulation.room import Voice
from lab.simulation.voices import flite
from voicegm.hearing.judge import Take, shipped_judge
from voicegm.table.stakes import Stake, Stakes


def said(verdict):
    return verdict.kind, verdict.player, verdict.phrase


def callers(verdict):
    return [(call.player, call.phrase) for call in verdict.calls]


def only(*pairs):
    return Stakes(dict.fromkeys(pairs, Stake()))


def stray(kind, onset, gain_db):
    return Voice(getattr(noises, kind)(np.random.default_rng(3)) * SPEECH_RMS, 1, onset, gain_db)


HEARD_AS_TWO = pytest.mark.xfail(strict=True, reason="the describer takes it for a dead heat")


@pytest.mark.parametrize(
    ("player", "phrase"),
    [
        pytest.param(*call, marks=[HEARD_AS_TWO] * (call == ("bob", "i know")))
        for call in product(["ann", "bob", "cal", "dan"], ["tiger", "i know"])
    ],
)
def test_one_caller_is_named_with_their_phrase_and_onset(party, player, phrase):
    verdict = party.judge.hear(party.race((player, phrase, 0.5), noise_db=35))
    assert said(verdict) == ("call", player, phrase)
    assert callers(verdict) == [(player, phrase)]
    assert verdict.onset == pytest.approx(0.5, abs=0.02)
    assert 0.8 < verdict.confidence <= 1
    assert verdict.voices == 1


@pytest.mark.parametrize("gap", [0.12, 0.3, 0.7, 2.0])
def test_a_later_caller_is_listed_second(party, gap):
    verdict = party.judge.hear(party.race(("bob", "tiger", 0.4), ("ann", "panda", 0.4 + gap)))
    assert said(verdict) == ("call", "bob", "tiger")
    assert callers(verdict) == [("bob", "tiger"), ("ann", "panda")]
    assert verdict.voices == 2
    assert verdict.calls[1].onset == pytest.approx(0.4 + gap, abs=0.05)


def test_a_quiet_first_caller_beats_a_loud_second(party):
    race = party.race(("cal", "panda", 0.4, -8), ("ann", "panda", 0.6, 0))
    assert said(party.judge.hear(race)) == ("call", "cal", "panda")


def test_a_dead_heat_is_too_close(party):
    verdict = party.judge.hear(party.race(("ann", "tiger", 0.4), ("bob", "panda", 0.4)))
    assert (verdict.kind, verdict.player) == ("too_close", None)
    assert set(verdict.contenders) == {"ann", "bob"}


@pytest.mark.parametrize("kind", ["knock", "clap", "breath"])
def test_a_noise_is_no_call(party, kind):
    verdict = party.judge.hear(party.race(stray(kind, 0.4, 5)))
    assert (verdict.kind, verdict.voices) == ("none", 0)


@pytest.mark.parametrize("kind", ["ticking", "motor"])
def test_a_race_may_open_with_loud_noise_and_no_silence(party, kind):
    noise = {"noise": getattr(noises, kind)(64_000, np.random.default_rng(5)), "noise_db": 10}
    assert party.judge.hear(party.race(seconds=2, **noise)).kind == "none"
    verdict = party.judge.hear(party.race(("bob", "panda", 0.8), **noise))
    assert said(verdict) == ("call", "bob", "panda")
    assert verdict.onset == pytest.approx(0.8, abs=0.04)


def test_a_race_may_open_with_loud_clatter(party):
    """Over several clatters, as one falls just between a call and a question about its word."""
    rulings = []
    for seed in range(3, 9):
        noise = {"noise": noises.clatter(64_000, np.random.default_rng(seed)), "noise_db": 10}
        assert party.judge.hear(party.race(seconds=2, **noise)).kind == "none"
        verdict = party.judge.hear(party.race(("bob", "panda", 0.8), **noise))
        assert said(verdict) in {("call", "bob", "panda"), ("unclear", "bob", None)}
        assert verdict.onset == pytest.approx(0.8, abs=0.04)
        rulings.append(verdict.kind)
    assert rulings.count("call") >= 5


def test_a_voice_that_fits_nobody_does_not_erase_its_word(party):
    judge = shipped_judge(take for take in party.takes if take.player != "dan")
    verdict = judge.hear(party.race(("dan", "tiger", 0.4)))
    assert (verdict.phrase, verdict.voices) == ("tiger", 1)


def test_anyones_take_teaches_a_word(party):
    judge = shipped_judge(t for t in party.takes if (t.player, t.phrase) != ("cal", "tiger"))
    assert said(judge.hear(party.race(("cal", "tiger", 0.4)))) == ("call", "cal", "tiger")


def test_a_word_taught_only_by_very_different_voices_is_at_least_not_ignored(party):
    judge = shipped_judge(t for t in party.takes if (t.player, t.phrase) != ("ann", "tiger"))
    assert judge.hear(party.race(("ann", "tiger", 0.4))).player == "ann"


def test_twins_are_in_doubt_until_each_has_a_call_of_their_own(party):
    anns = [take for take in party.takes if take.player == "ann"]
    twins = [replace(take, player=name) for name in ("ann", "eve") for take in anns]
    race = party.race(("ann", "tiger", 0.4))
    verdict = shipped_judge(twins).hear(race)
    assert (verdict.kind, verdict.phrase, verdict.voices) == ("too_close", "tiger", 1)
    own_calls = {("ann", "panda"), ("eve", "tiger")}
    judge = shipped_judge(take for take in twins if (take.player, take.phrase) in own_calls)
    assert said(judge.hear(race, only(*own_calls))) == ("call", "eve", "tiger")


def test_a_clipped_shout_is_still_a_call(party):
    race = party.race(("cal", "panda", 0.4))
    clipped = np.clip(race / (0.25 * np.abs(race).max()), -1, 1)
    assert said(party.judge.hear(clipped)) == ("call", "cal", "panda")


@pytest.mark.parametrize("words", ["help", "repeat", "undo", "roll", "what is the score now"])
def test_a_player_saying_something_else_is_given_no_phrase(party, words):
    verdict = party.judge.hear(party.race(Voice(flite(words, "slt"), 0, 0.4)))
    assert (verdict.kind in ("none", "unclear"), verdict.phrase) == (True, None)


@pytest.mark.parametrize(("kind", "gain_db"), [("knock", 5), ("breath", -15)])
def test_a_noise_before_a_call_does_not_take_its_place(party, kind, gain_db):
    verdict = party.judge.hear(party.race(stray(kind, 0.4, gain_db), ("dan", "panda", 0.7)))
    assert said(verdict) == ("call", "dan", "panda")
    assert verdict.onset == pytest.approx(0.7, abs=0.02)


def test_a_call_that_is_not_allowed_is_no_call_and_the_next_one_wins(party):
    allowed = only(("bob", "tiger"), ("cal", "tiger"))
    assert party.judge.hear(party.race(("ann", "tiger", 0.4)), allowed).kind == "none"
    assert party.judge.hear(party.race(("bob", "last", 0.4)), allowed).kind == "none"
    assert party.judge.hear(party.race(("bob", "tiger", 0.4)), only()).kind == "none"
    verdict = party.judge.hear(party.race(("ann", "tiger", 0.4), ("bob", "tiger", 0.6)), allowed)
    assert callers(verdict) == [("bob", "tiger")]
    assert verdict.onset == pytest.approx(0.6, abs=0.05)


@pytest.mark.parametrize("gain", [0.01, 5])
def test_the_level_of_a_race_does_not_matter(party, gain):
    race = party.race(("cal", "last", 0.4))
    assert said(party.judge.hear(race * gain + 0.01)) == ("call", "cal", "last")


@pytest.mark.parametrize("silence", [0, 30_000])
def test_dry_clips_need_no_noise_and_no_silence(party, silence):
    def dry(player, phrase):
        return np.pad(party.clip(player, phrase)[320:], silence)[:, None]

    judge = shipped_judge(
        Take(t.player, t.phrase, dry(t.player, t.phrase)) for t in party.takes[::2]
    )
    verdict = judge.hear(dry("bob", "panda"))
    assert said(verdict) == ("call", "bob", "panda")
    assert verdict.onset == pytest.approx(silence / 16_000, abs=0.02)


@pytest.mark.parametrize("value", [0, 0.5, np.nan])
@pytest.mark.parametrize("length", [0, 1, 100, 16_000])
def test_a_race_with_no_sound_is_no_call(party, length, value):
    race = np.full((length, 1), value, np.float32)
    assert party.judge.hear(race).kind == "none"
    assert party.judge.spot(race, "last") == ()


@pytest.mark.parametrize(
    "keep",
    [
        lambda take: take.phrase == "tiger",
        lambda take: take.player == "ann",
        lambda take: (take.player, take.phrase) == ("ann", "tiger"),
        lambda take: take.player == "ann" or take.phrase != "tiger",
    ],
    ids=["one phrase", "one player", "one of each", "the others lack it"],
)
def test_a_roll_call_may_have_any_shape(party, keep):
    judge = shipped_judge(filter(keep, party.takes[::2]))
    assert said(judge.hear(party.race(("ann", "tiger", 0.4)))) == ("call", "ann", "tiger")


def test_with_no_takes_nothing_is_a_call(party):
    race = party.race(("ann", "tiger", 0.4))
    for judge in (shipped_judge([]), shipped_judge([Take("ann", "tiger", 0 * race)])):
        assert judge.hear(race).kind == "none"
        assert not judge.learn(race, "ann", "tiger")
        assert judge.alike_voices() == []


def test_no_seat_is_favoured_by_its_name_or_its_place_in_the_roll_call(party):
    renamed = shipped_judge(replace(t, player=t.player[::-1]) for t in reversed(party.takes))
    race = party.race(("ann", "tiger", 0.4), ("bob", "tiger", 0.5))
    one, other = party.judge.hear(race), renamed.hear(race)
    assert (one.player, one.confidence) == (
        other.player[::-1],
        pytest.approx(other.confidence, 1e-3),
    )


def test_a_phrase_is_spotted_at_the_end_of_a_breath(party):
    speech = Voice(flite("red sad last", "rms"), 1, 0.3)
    assert [(c.player, c.phrase) for c in party.judge.spot(party.race(speech), "last")] == [
        ("bob", "last")
    ]


def test_a_phrase_is_spotted_over_another_voice(party):
    race = party.race(Voice(flite("green happy", "rms"), 1, 0.3), ("ann", "last", 0.7))
    (call,) = party.judge.spot(race, "last")
    assert (call.player, call.onset) == ("ann", pytest.approx(0.7, abs=0.06))


@pytest.mark.parametrize("card", ["green happy", "red sad", "blue angry", "yellow surprised"])
def test_a_card_is_not_spotted_as_the_phrase(party, card):
    race = party.race(Voice(flite(card, "slt"), 0, 0.3))
    assert party.judge.spot(race, "last") == party.judge.spot(race, "never recorded") == ()


def test_the_nearest_phrase_is_found_in_a_voice_that_gave_no_takes(party):
    judge = shipped_judge(take for take in party.takes if take.player == "bob")
    assert judge.nearest_phrase(party.race(("cal", "panda", 0.3)))[0] == "panda"
    assert judge.nearest_phrase(party.race(stray("knock", 0.3, 5))) is None


def test_only_a_lone_call_with_a_fitting_word_and_a_possible_voice_is_learned(party):
    judge, race = shipped_judge(party.takes), party.race(("ann", "tiger", 0.4))
    before = judge.hear(race)
    assert not judge.learn(race, "bob", "tiger")
    assert not judge.learn(race, "ann", "panda")
    assert not judge.learn(race, "nobody", "tiger")
    assert not judge.learn(party.race(("ann", "tiger", 0.4), ("bob", "last", 0.6)), "ann", "tiger")
    assert judge.hear(race) == before
    kept = judge.learn(race, "ann", "tiger")
    assert judge.hear(race) == shipped_judge([*party.takes, kept]).hear(race)
    assert (kept.player, kept.phrase, kept.learned) == ("ann", "tiger", True)
    assert judge.hear(race) != before
    assert said(judge.hear(race)) == said(before)


def test_a_learned_call_in_another_players_voice_is_set_aside(party):
    race = party.race(("ann", "tiger", 0.4))
    misled = shipped_judge([*party.takes, Take("bob", "tiger", race, learned=True)])
    assert misled.hear(race) == party.judge.hear(race)


def test_one_voice_in_two_seats_is_warned_of(party):
    rng = np.random.default_rng(4)
    twin = [
        Take("eve", phrase, party.room.record([Voice(party.clip("ann", phrase), 2, 0.3)], rng))
        for phrase in ("tiger", "panda")
    ]
    assert shipped_judge(party.takes + twin).alike_voices() == [("ann", "eve")]
