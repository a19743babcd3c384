"""Who sits at the table, by the flags."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from voicegm.frontends.room.keys import is_buzzer
from voicegm.host.setup.joining import computer_player
from voicegm.language.nickname_checks import check_nickname, check_nicknames
from voicegm.language.pack import Pack
from voicegm.language.text import find_name
from voicegm.rules.seats import MOST_PLAYERS
from voicegm.table.party import LONGEST_HEAD_START, Player
from voicegm.table.problem import UsageProblem


def seats_from(arguments: Namespace, in_folder: tuple[str, ...], pack: Pack) -> tuple[Player, ...]:
    """None of the flags: no seats, and the roll call asks."""
    names = in_folder
    if arguments.players is not None:
        names = tuple(name.strip() for name in arguments.players.split(",") if name.strip())
    seats = list(map(Player, names))
    for name, key in map(_pair, arguments.key):
        if not is_buzzer(key.lower(), pack) or key.lower() in (player.key for player in seats):
            raise UsageProblem("bad_key", key=repr(key))
        if (seat := _seat_of(name, seats)) is None:
            seats.append(Player(name, key.lower()))
        else:
            seats[seat] = replace(seats[seat], key=key.lower())
    if arguments.computer and not seats:
        raise UsageProblem("only_computers")
    for level in arguments.computer[:MOST_PLAYERS]:
        seats.append(computer_player(level, seats, pack))
    for name, seconds in map(_pair, arguments.head_start):
        seat = _seat_of(name, seats)
        if seat is None or not 0 <= _number(seconds) <= LONGEST_HEAD_START:
            raise UsageProblem(
                "bad_head_start", given=repr(f"{name}={seconds}"), most=LONGEST_HEAD_START
            )
        seats[seat] = seats[seat].with_head_start(_number(seconds))
    if seats or arguments.players is not None:
        check_nicknames([player.nickname for player in seats], pack)
    return tuple(seats)


def young_among(arguments: Namespace, seats: Sequence[Player], pack: Pack) -> tuple[str, ...]:
    """With no seats yet, the mark waits for whoever gives that name."""
    people = [player.nickname for player in seats if not player.level]
    for name in arguments.young:
        check_nickname(name.strip(), (), pack)
        if seats and not find_name(name, people):
            raise UsageProblem("no_such_young_player", given=repr(name), known=tuple(people))
    return tuple(find_name(name, people) or name.strip() for name in arguments.young)


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    return name.strip(), value.strip()


def _seat_of(name: str, seats: list[Player]) -> int | None:
    names = [player.nickname for player in seats]
    return names.index(found) if (found := find_name(name, names)) else None


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return -1
