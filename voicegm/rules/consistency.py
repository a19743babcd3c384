"""What must hold of any state. Each check raises ValueError."""

from collections import Counter
from collections.abc import Iterable, Sequence

from voicegm.rules.cards import Card, Cards


def require(is_so: object, what: str) -> None:
    if not is_so:
        raise ValueError(f"it is not so that {what}")


def check_per_seat(players: int, *tuples: Sequence[object]) -> None:
    require(all(len(one) == players for one in tuples), "each seat has one entry")


def check_counts(*counts: int) -> None:
    require(min(counts) >= 0, "no count is negative")


def check_cards(deck: Cards, *places: Iterable[Card]) -> None:
    found = Counter(card for place in places for card in place)
    require(found == Counter(deck), "each card is in exactly one place")
