import numpy as np

from voicegm.hearing.judge.learning import SeatWatch
from voicegm.table.voices import MOST_LEARNED, Take, Voices

FIRST_SEAT = np.float32([0.6, 0.1, 0.1, 0.1])


def voice_of(player, chance=0.97):
    return np.where(np.arange(4) == player, chance, (1 - chance) / 3)


def test_one_strange_voice_from_a_seat_is_no_move_but_two_are():
    watch = SeatWatch()
    assert [watch.has_moved(FIRST_SEAT, voice_of(1), 0) for _ in range(2)] == [False, True]


def test_a_strange_voice_that_the_table_confirms_is_a_move():
    assert SeatWatch().has_moved(FIRST_SEAT, voice_of(1), caller=1)


def test_lies_move_nobody_whose_voice_fits_their_seat():
    watch = SeatWatch()
    assert not any(watch.has_moved(FIRST_SEAT, voice_of(0, 0.8), caller=2) for _ in range(20))


def test_sound_from_no_clear_seat_proves_nothing():
    watch = SeatWatch()
    assert not any(watch.has_moved(np.full(4, 0.2), voice_of(1), 1) for _ in range(20))


def test_only_the_newest_learned_calls_of_each_player_are_kept():
    sound = np.zeros((1, 1), np.float32)
    voices = Voices([Take("ann", "mine", sound), Take("bob", "0", sound, learned=True)])
    for number in range(MOST_LEARNED + 2):
        voices.learn(Take("ann", str(number), sound, learned=True))
    newest = [str(number) for number in range(2, MOST_LEARNED + 2)]
    assert [take.phrase for take in voices.takes] == ["mine", "0", *newest]
    assert [take.phrase for take in voices.of("ann")] == ["mine"]
