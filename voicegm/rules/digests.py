"""Shorter ways to tell what has happened, which several games share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from voicegm.rules.calls import Event
from voicegm.rules.cards import Card, Cards
from voicegm.rules.common import Drew, GameOver, Hand, Passed, Score
from voicegm.rules.seats import Seat, Seats


@dataclass(frozen=True)
class DrewInTurn(Event):
    players: Seats


@dataclass(frozen=True)
class PassedInTurn(Event):
    players: Seats


@dataclass(frozen=True)
class Tally(Event):
    player: Seat
    cards: int


@dataclass(frozen=True)
class FinalTally(Event):
    counts: tuple[Tally, ...]


def with_runs_summed_up(events: Iterable[Event]) -> Iterator[Event]:
    """Several draws in a row become one event, and so do several passes."""
    for kind, same in groupby(events, type):
        run = tuple(same)
        players = tuple(dict.fromkeys(e.player for e in run if isinstance(e, Drew | Passed)))
        if len(players) > 1:
            yield DrewInTurn(players) if kind is Drew else PassedInTurn(players)
        else:
            yield from run


def with_short_score(events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Score):
            # Nobody needs to hear that they ended with nothing.
            if counts := tuple(Tally(h.player, h.cards) for h in event.counts if h.cards):
                yield FinalTally(counts)
        else:
            yield event


def split_at_the_end(events: tuple[Event, ...]) -> tuple[tuple[Event, ...], tuple[Event, ...]]:
    """The events of a game's last step: what its call did, and then the count and the winner."""
    at = next(at for at, event in enumerate(events) if isinstance(event, Score | GameOver))
    return events[:at], events[at:]


def jokers_in(event: Event) -> Cards:
    cards = event.cards if isinstance(event, Hand) else (vars(event).get("card"),)
    return tuple(card for card in cards if isinstance(card, Card) and card.is_joker)
