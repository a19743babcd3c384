import numpy as np
import pytest

from voicegm.devices.stream_clock import Block, StreamClock

BLOCK = 0.025  # seconds, of 25 samples


def clock_after(times, flagged=None):
    clock, known = StreamClock(1000), 0
    for index, at in enumerate(times):
        known += len(clock.take(Block(np.zeros((25, 1)), at, index == flagged)))
    assert known == len(times), "no block is kept back for good"
    return clock


def on_time(seconds):
    return np.arange(1, seconds / BLOCK) * BLOCK


@pytest.mark.parametrize("start", [0.03, 2])
@pytest.mark.parametrize("stall", [0.05, 0.4, 3])
def test_a_stall_of_any_length_is_no_loss_if_the_backlog_comes(start, stall):
    """As from a sound server, whose buffer holds many seconds."""
    times = on_time(8)
    times[(times > start) & (times < start + stall)] = start + stall
    clock = clock_after(times)
    assert (clock.losses, clock.origin) == (0, pytest.approx(0))


def test_a_backlog_that_is_itself_held_up_again_and_again_is_no_loss():
    times, free = on_time(8), 2.0
    for index in range(80, 140):
        free += 0.15 if index % 10 == 0 else 0.001
        times[index] = free = max(times[index], free)
    assert clock_after(times).losses == 0


@pytest.mark.parametrize("slop", [0.0003, 0.0006, 0.002])
def test_a_server_that_wakes_a_little_later_each_time_has_lost_nothing(slop):
    """It hands over the blocks that are whole, so the newest is up to a block late."""
    wakes = np.arange(1, 400) * (2 * BLOCK + slop)
    due = on_time(wakes[-1])
    assert clock_after(wakes[np.searchsorted(wakes, due)]).losses == 0


def test_a_loss_longer_than_a_dead_heat_is_found_with_no_flag():
    times = on_time(4)
    times[80:] += 0.031
    assert clock_after(times).losses == 1


@pytest.mark.parametrize("lost", [0.025, 0.3, 10])
def test_a_loss_is_counted_once_and_moves_the_origin(lost):
    times = on_time(5)
    times[80:] += lost
    clock = clock_after(times, flagged=80)
    assert (clock.losses, clock.origin) == (1, pytest.approx(lost))


def test_a_flag_is_believed_though_the_block_is_on_time():
    assert clock_after(on_time(4), flagged=80).losses == 1
