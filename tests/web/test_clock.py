"""Timing a tap by the finger, and not by its arrival."""

from random import Random

import pytest

from voicegm.frontends.web.clock import PageClock, ping_gap
from voicegm.host.play.entries import DEAD_HEAT_OF_TAPS

APART = 0.03
RACES = 500


class Phone:
    """Each way takes 20 to 200 ms, and a message never overtakes the one before it."""

    def __init__(self, rng, seconds):
        self.clock, self._rng = PageClock(), rng
        self._offset, self._rate = rng.uniform(0, 1e5), 1 + rng.uniform(-5e-5, 5e-5)
        sent = there = back = pings = 0
        while sent < seconds:
            there = max(there, sent + self._trip())
            back = max(back, there + self._trip())
            self.clock.note(sent, self._own(there), back)
            sent, pings = sent + ping_gap(pings), pings + 1

    def tap(self, at):
        """Its moment as it is worked out, and its arrival."""
        arrival = at + self._trip()
        return self.clock.moment_of(self._own(at), arrival), arrival

    def _trip(self):
        return self._rng.uniform(0.02, 0.2)

    def _own(self, moment):
        return self._offset + moment * self._rate


@pytest.mark.parametrize("connected", [5, 60])
def test_taps_30_ms_apart_get_a_clear_and_right_order_99_times_in_100(connected):
    rng, right, by_arrival = Random(1), 0, 0
    for _ in range(RACES):
        at = connected + 1
        first, second = (Phone(rng, connected).tap(at + delay) for delay in (0, APART))
        right += second[0] - first[0] >= DEAD_HEAT_OF_TAPS
        by_arrival += second[1] > first[1]
    assert right / RACES >= 0.99
    assert by_arrival / RACES < 0.7


def test_a_clock_that_stood_still_is_measured_afresh():
    clock = PageClock()
    clock.note(10.0, 5.01, 10.02)
    clock.note(70.0, 6.01, 70.02)
    assert clock.moment_of(6.5, 70.6) == pytest.approx(70.5)


@pytest.mark.parametrize(("claimed", "counted"), [(0, 19), (1e9, 20)])
def test_no_page_can_claim_a_moment_long_before_its_arrival_or_after_it(claimed, counted):
    clock = PageClock()
    clock.note(10.0, 10.01, 10.02)
    assert clock.moment_of(claimed, received=20) == counted
