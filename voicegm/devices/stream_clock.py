"""One stream's count of samples, checked against the computer's own clock."""

from collections import deque
from dataclasses import dataclass

from voicegm.sound import Samples

_STARTING = 0.05  # seconds in which a stream fills its buffers, and keeps no pace
_ON_TIME = 0.03  # seconds: a block can wait for 25 ms to be whole, and a dead heat is 30 ms
_MEMORY = 80  # blocks, about 2 s: two clocks drift by under a millisecond in that time
# Blocks of one lateness that show a pace. A backlog passes each lateness only once.
_FIRST_PACE, _NEW_PACE = 3, 12
_LONGEST_WAIT = 1.5  # seconds without a block on time, in a stream that keeps losing sound


@dataclass(frozen=True)
class Block:
    """What one callback heard or played."""

    samples: Samples  # (samples, channels), at the device's own rate
    at: float  # `time.perf_counter()` in the callback
    is_flagged: bool = False  # the host API said that it dropped or inserted sound


class StreamClock:
    """Tells a stall from a loss. After a stall the blocks catch up, and after a loss they never do.

    A late block is held back until that is known, so a loss is told before the sound after it.
    """

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.losses = 0
        self._samples = 0
        self._held: list[Block] = []
        self._held_origins: list[float] = []
        self._origins: deque[float] = deque(maxlen=_MEMORY)

    @property
    def is_sure(self) -> bool:
        """Whether it has a pace, and the newest block has kept it."""
        return bool(self._origins) and not self._held

    @property
    def origin(self) -> float:
        """When sample 0 passed the callback, going by the blocks that were least late."""
        return min(self._origins)

    def take(self, block: Block) -> list[Samples]:
        """Gives the sound whose place on the clock is now known."""
        self._samples += len(block.samples)
        self._held.append(block)
        self._held_origins.append(origin := block.at - self._samples / self.rate)
        if not self._origins:
            starting = sum(held.at - self._held[0].at < _STARTING for held in self._held)
            if not self._shows_a_pace(self._held_origins[starting:], _FIRST_PACE):
                return []
            self._origins.extend(self._held_origins[starting:])
        elif origin <= self.origin + _ON_TIME:
            self._origins.append(origin)
            self.losses += any(held.is_flagged for held in self._held)
        elif self._shows_a_pace(self._held_origins, _NEW_PACE):
            self._origins.clear()
            self._origins.extend(self._held_origins[-_NEW_PACE:])
            self.losses += 1
        else:
            return []
        known, self._held, self._held_origins = self._held, [], []
        return [held.samples for held in known]

    def _shows_a_pace(self, origins: list[float], blocks: int) -> bool:
        if len(origins) < blocks:
            return False
        latest = min(origins) + _ON_TIME
        is_steady = sum(origin <= latest for origin in origins) >= blocks
        return is_steady or self._held[-1].at - self._held[0].at > _LONGEST_WAIT
