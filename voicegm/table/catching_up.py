"""Head starts that adapt, until everyone wins about as many races."""

from voicegm.rules.seats import Seat
from voicegm.table.party import Pace, Player

STEP = 0.2  # seconds


def after_a_win(seats: tuple[Player, ...], winner: Seat) -> tuple[Player, ...]:
    """The winner gives up a step. With none to give, everyone else gains one, but for computers."""
    given_up = min(seats[winner].head_start, STEP)
    changes = (-given_up if seat == winner else STEP - given_up for seat in range(len(seats)))
    return tuple(
        player if player.level else player.with_head_start(player.head_start + change)
        for player, change in zip(seats, changes, strict=True)
    )


def after_rule_change(seats: tuple[Player, ...], was: Pace, now: Pace) -> tuple[Player, ...]:
    """Head starts that stop adapting go, or whoever was behind would keep theirs for good."""
    has_stopped = was.catch_up and not now.catch_up
    return tuple(player.with_head_start(0) for player in seats) if has_stopped else seats
