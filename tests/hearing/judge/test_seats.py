from dataclasses import replace

import numpy as np
import pytest

from voicegm.hearing.judge import Take, shipped_judge
from voicegm.hearing.judge.seats import Cues, SeatMap, Tally, distinct_channels


def test_copies_and_dead_channels_do_not_count():
    one, other = np.random.default_rng(0).standard_normal((2, 4000), dtype=np.float32)
    assert distinct_channels([np.stack([0 * one, one, -0.5 * one, other, one], axis=1)]) == [1, 3]
    assert distinct_channels([np.zeros((100, 2), np.float32)]) == [0]


def test_two_copies_of_a_channel_are_judged_as_one(party):
    doubled = shipped_judge(Take(t.player, t.phrase, np.tile(t.samples, 2)) for t in party.takes)
    race = party.race(("ann", "tiger", 0.4), ("dan", "tiger", 0.55))
    assert doubled.hear(np.tile(race, 2)) == party.judge.hear(race)


def test_the_first_sound_points_at_its_seat(party_with_microphones):
    party = party_with_microphones
    players = ["ann", "bob", "cal", "dan"]

    def cues(samples):
        return Cues.of(party.burst(samples).spectra)

    seats = SeatMap(
        [[Tally.of(cues(t.samples)) for t in party.takes if t.player == p] for p in players]
    )
    votes = seats.votes(cues(party.race(("cal", "tiger", 0.4), ("ann", "tiger", 0.55))))
    assert players[votes.within(-1, 12)[0].argmax()] == "cal"
    assert players[votes.within(18, 27)[0].argmax()] == "ann"
    assert seats.tell_apart(0, 2)
    assert not seats.tell_apart(2, 2)


def test_a_channel_that_drops_out_gives_no_phase_and_spoils_no_vote(party_with_microphones):
    party = party_with_microphones
    race = party.race(("cal", "tiger", 0.4))
    race[:, 1] = 0
    cues = Cues.of(party.burst(race).spectra)
    assert np.isfinite(SeatMap([[Tally.of(cues)]] * 2).votes(cues).running).all()


@pytest.mark.parametrize(("first", "second"), [("ann", "cal"), ("cal", "ann"), ("dan", "bob")])
def test_several_microphones_name_both_callers(party_with_microphones, first, second):
    party = party_with_microphones
    close, apart = (party.race((first, "panda", 0.4), (second, "panda", t)) for t in (0.52, 0.7))
    assert party.judge.hear(close).player == first
    assert [call.player for call in party.judge.hear(apart).calls] == [first, second]


def test_a_race_with_other_channels_than_the_takes_is_judged_by_voice(party_with_microphones):
    race = party_with_microphones.race(("ann", "last", 0.4))
    verdict = party_with_microphones.judge.hear(race[:, :1])
    assert (verdict.player, verdict.phrase) == ("ann", "last")


def test_one_voice_in_every_seat_is_told_apart_by_the_seat_alone(party_with_microphones):
    party, rng = party_with_microphones, np.random.default_rng(5)

    def from_seat(seat, **options):
        return party.room.record(
            [replace(party.voice("ann", "tiger", 0.3), seat=seat)], rng, **options
        )

    judge = shipped_judge(
        Take(str(s), "tiger", from_seat(s, roll_call=True)) for s in [0, 1, 2, 3] * 2
    )
    assert [judge.hear(from_seat(seat)).player for seat in range(4)] == ["0", "1", "2", "3"]
    assert judge.alike_voices() == []


def test_after_players_change_seats_none_is_misjudged_and_the_new_seats_are_learned(
    party_with_microphones,
):
    party = party_with_microphones
    judge, moved = shipped_judge(party.takes), {"ann": 1, "bob": 0, "cal": 3, "dan": 2}

    def race(player, phrase):
        return party.race(replace(party.voice(player, phrase, 0.4), seat=moved[player]))

    for phrase in ("tiger", "panda"):
        for player in moved:
            assert judge.hear(race(player, phrase)).player in (player, None)
            judge.learn(race(player, phrase), player, phrase)
    for seat, player in enumerate(moved):
        assert judge.hear(race(player, "last")).player == player
        features = judge.comparer.compare(party.burst(race(player, "last")))
        assert features.seat_shares.argmax() == seat
        assert features.seat_shares.max() > 0
