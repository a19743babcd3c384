"""How far a match has come."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from voicegm.rules.calls import Act
from voicegm.rules.match import TOURNAMENT, Match
from voicegm.rules.seats import Seats
from voicegm.table.party import Party, Player

STOOD_IN_FOR = "stood_in_for"  # a promise: this player has left, and a computer plays on for them
_NOT_ABOUT_PLAYERS = ("game", "about_game", "language", "rule_changed")


@dataclass(frozen=True)
class OpenDispute:
    """A verdict that has been taken back, and whose run-off is still to be decided."""

    contenders: Seats
    verdict: Act  # it stands again if nobody calls in the run-off


@dataclass(frozen=True)
class Wish:
    """Something about the evening that a player has asked for, such as a new player."""

    key: str  # its keyword in the grammar
    about: str | None = None  # the nickname, game, language or house rule that it names

    @property
    def player(self) -> str | None:
        return None if self.key in _NOT_ABOUT_PLAYERS else self.about

    def renamed(self, names: Mapping[str, str]) -> "Wish":
        return Wish(self.key, names.get(self.player, self.player)) if self.player else self


@dataclass(frozen=True)
class Progress:
    """All that it takes to carry on."""

    party: Party
    match: Match
    disputes: Seats = ()  # who has disputed a verdict in the game under way, once for each time
    open_dispute: OpenDispute | None = None
    promises: tuple[Wish, ...] = ()  # to be granted when the match ends
    remarks: tuple[str, ...] = ()  # the kinds of commentary that the game under way has had
    id: str = ""  # tells this match from every other that is saved or in the records


def match_name(games: tuple[str, ...]) -> str:
    return games[0] if len(games) == 1 else TOURNAMENT


def people_of(seats: Iterable[Player], promises: Iterable[Wish] = ()) -> tuple[str, ...]:
    """A computer that stands in for someone has that person's name."""
    absent = {wish.about for wish in promises if wish.key == STOOD_IN_FOR}
    return tuple(p.nickname for p in seats if p.level is None or p.nickname in absent)
