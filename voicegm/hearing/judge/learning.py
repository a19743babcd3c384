"""What keeps learning in play from going astray: an answer may be a lie, and players may move."""

from collections.abc import Sequence

import numpy as np

from voicegm.hearing.decision.evidence import Grid
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.takes import Enrolment
from voicegm.table.voices import Take

STRANGE_VOICE = 0.03  # a learned call so much more like another player than its own is set aside
CLEAR_SEAT = 0.12  # a seat with this lead in its share of the opening sound is the caller's
MOST_FROM_A_VOICE = 2.5  # log odds: one race's voice alone never proves that anyone has moved
CONTRADICTION = 1.5  # log odds that players have moved, when the table names another than the seat
MOVED = 2.6  # log odds, added up over one seat's calls, at which the seats are learned anew


def believable(enrolled: Sequence[tuple[Take, Enrolment]]) -> list[tuple[Take, Enrolment]]:
    """Without the learned calls that sound more like another player than like their own.

    They are kept, and may count again once more is known of each voice.
    """
    players = np.array([take.player for take, _ in enrolled])
    voices = np.array([found.template.voice for _, found in enrolled])

    def is_believable(index: int) -> bool:
        likeness, owners = np.delete(voices @ voices[index], index), np.delete(players, index)
        fits = {player: likeness[owners == player].mean() for player in set(owners)}
        return bool(fits.get(players[index], -1) >= max(fits.values(), default=0) - STRANGE_VOICE)

    return [own for n, own in enumerate(enrolled) if not own[0].learned or is_believable(n)]


class SeatWatch:
    """Notices when the voices no longer come from their seats."""

    def __init__(self) -> None:
        self._doubts: dict[int, float] = {}

    def has_moved(self, seat_shares: Floats, by_voice: Grid, caller: int) -> bool:
        """Take note of one call. The arrays are (players,), and `by_voice` adds up to 1."""
        if not seat_shares.any():  # one microphone, or one player
            return False
        second, seat = np.argsort(seat_shares)[-2:].tolist()
        if seat_shares[seat] - seat_shares[second] < CLEAR_SEAT:
            return False
        anyone_else = (1 - by_voice[seat]) / (len(by_voice) - 1)
        against = np.log((anyone_else + 1e-6) / (by_voice[seat] + 1e-6))
        doubt = np.clip(against, -MOST_FROM_A_VOICE, MOST_FROM_A_VOICE)
        doubt += CONTRADICTION * (caller != seat)
        self._doubts[seat] = max(self._doubts.get(seat, 0) + float(doubt), 0)
        return self._doubts[seat] >= MOVED
