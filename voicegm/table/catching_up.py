"""Head starts that adapt, until everyone wins about as many races."""

from statistics import mean

from voicegm.rules.engine import Game
from voicegm.rules.seats import Seat, Seats
from voicegm.table.party import Pace, Player

STEP = 0.2  # seconds
FIRST_HEAD_START = STEP  # seconds: what a young player has at the least, as a game begins


def head_starts(seats: tuple[Player, ...], helped: Seats) -> tuple[float, ...]:
    """Those that count now. A young player who is no longer helped has none."""
    return tuple(
        0.0 if player.is_young and seat not in helped else player.head_start
        for seat, player in enumerate(seats)
    )


def at_the_start(seats: tuple[Player, ...]) -> tuple[Player, ...]:
    return tuple(
        player.with_head_start(max(player.head_start, FIRST_HEAD_START * player.is_young))
        for player in seats
    )


def adapted(
    seats: tuple[Player, ...], winner: Seat, game: Game, is_for_all: bool
) -> tuple[Player, ...]:
    """After a race. A young player gives up a step while above average, and else gains one."""
    helped, counts = game.rules.helped(game.state), game.rules.counts(game.state)
    following = list(after_a_win(seats, winner) if is_for_all else seats)
    for seat in game.rules.setup.young:
        is_ahead = counts[seat] > mean(counts) if counts else seat == winner
        change = -STEP if is_ahead else STEP * (seat != winner)
        player = seats[seat]
        following[seat] = player.with_head_start(player.head_start + change * (seat in helped))
    return tuple(following)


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
    return tuple(p.with_head_start(0) if has_stopped and not p.is_young else p for p in seats)
