"""How far a match has come."""

from dataclasses import dataclass

from voicegm.rules.calls import Act
from voicegm.rules.match import Match
from voicegm.rules.seats import Seats
from voicegm.table.party import Party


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
