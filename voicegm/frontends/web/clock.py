"""Putting a page's clock on this computer's, so that a tap is timed by the finger."""

from collections import deque
from math import inf

_PINGS_KEPT = 80  # 40 s of them, in which two clocks drift apart by 2 ms or so
_OLDEST_TAP = 1.0  # seconds before its arrival. No page can claim an earlier one
_FIRST_PINGS = 50
_PING_GAPS = (0.1, 0.5)  # seconds: for the first pings, and after them


def ping_gap(pings_sent: int) -> float:
    return _PING_GAPS[pings_sent >= _FIRST_PINGS]


class PageClock:
    """A page read its clock after a ping left and before the answer came, which bounds the offset.

    The quickest way out and the quickest way back need not belong to the same ping.
    """

    def __init__(self) -> None:
        self._bounds: deque[tuple[float, float]] = deque(maxlen=_PINGS_KEPT)

    def note(self, sent: float, on_page: float, received: float) -> None:
        self._bounds.append((sent - on_page, received - on_page))

    def moment_of(self, on_page: float, received: float) -> float:
        if not self._bounds:
            return received
        least, most = -inf, inf
        for low, high in reversed(self._bounds):
            if low > most or high < least:  # the page's clock stood still while the phone slept
                break
            least, most = max(least, low), min(most, high)
        return min(max(on_page + (least + most) / 2, received - _OLDEST_TAP), received)
