"""Whether a player could be heard over the played voice."""

from collections import deque
from statistics import median

import numpy as np

from voicegm.hearing.echo.spectra import to_frames

_PROVEN = to_frames(3)  # of own voice, before anything is claimed
_MEMORY = to_frames(2)  # of own voice that the levels are taken from
_REVIEW_EVERY = 16  # frames
_LOUDER_PART = 0.75  # quantile: a call must get through the vowels, not only the gaps
_CLEAR = 10 ** (8 / 10)  # a player's power over the predicted residue, which errs high by as much
_HYSTERESIS = 2.0  # so that races do not keep changing their rule
_PLAYERS = 9  # utterances that give the players' level
_FAINTEST_PLAYER = 10 ** (-22 / 10)  # of that level
_OVER_NOISE = 10 ** (20 / 10)  # until one is heard, a player is taken to be this far over the noise
_UNDER_ECHO = 10 ** (-10 / 10)  # or this far under the loudspeaker, whichever is more


class Clearance:
    """All levels are powers, summed over the bands."""

    def __init__(self) -> None:
        self.is_clear = False
        self._players: deque[float] = deque(maxlen=_PLAYERS)
        self._frames = 0
        self._levels: deque[tuple[float, float, float]] = deque(maxlen=_MEMORY)

    def forget_echo(self, has_only_slipped: bool = False) -> None:
        """A proven room stays clear through one slip of the sound card, but not a run of them."""
        self.is_clear &= has_only_slipped and self._frames >= _PROVEN
        self._frames = 0

    def note_player(self, level: float) -> None:
        self._players.append(level)

    def is_too_faint(self, level: float) -> bool:
        """In a dead quiet room, a slip of the filter stands out, but far less than a player."""
        return len(self._players) > 1 and level < _FAINTEST_PLAYER * median(self._players)

    def note_own_voice(self, echo: float, residue: float, noise: float) -> None:
        """Of one frame in which only the played voice sounds."""
        self._frames += 1
        self._levels.append((echo, residue, noise))
        if self._frames >= _PROVEN and self._frames % _REVIEW_EVERY == 0:
            self._review(*np.quantile(self._levels, _LOUDER_PART, axis=0).tolist())

    def _review(self, echo: float, residue: float, noise: float) -> None:
        assumed = max(_OVER_NOISE * noise, _UNDER_ECHO * echo)
        player = median(self._players) if self._players else assumed
        needed = _CLEAR / _HYSTERESIS if self.is_clear else _CLEAR
        self.is_clear = residue < max(player / needed, _HYSTERESIS * noise)
