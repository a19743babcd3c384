"""The states of the lobby."""

from dataclasses import dataclass

from voicegm.host.dialogue.machine import Final
from voicegm.table.party import Player
from voicegm.table.progress import Progress, Wish

Games = tuple[str, ...]


@dataclass(frozen=True)
class Agenda:
    """What the lobby has still to do. It goes through the first five in this order."""

    wishes: tuple[Wish, ...] = ()  # to grant
    saved: Progress | None = None  # to offer
    last_players: tuple[Player, ...] = ()  # to offer, if nobody is seated
    newcomers: int = 0  # to ask for their nicknames
    games: Games = ()  # to play. With none, it asks
    played: Games = ()  # what "again" means
    left: Progress | None = None  # an unfinished match, which "never mind" goes back to
    is_seating: bool = False  # the newcomers are the evening's first players
    wants_practice: bool = False
    last_game: str | None = None  # to offer in one question with the last players
    offers_catch_up: bool = False


@dataclass(frozen=True)
class LobbyQuestion:
    agenda: Agenda


class OfferingSave(LobbyQuestion):
    pass


class OfferingSameAgain(LobbyQuestion):
    """The last evening's players and its last game, so that one yes starts it."""


class OfferingCatchUp(LobbyQuestion):
    """Head starts that adapt, once the table has seen how its races go."""


class OfferingSamePlayers(LobbyQuestion):
    pass


class CountingPlayers(LobbyQuestion):
    pass


class AskingNickname(LobbyQuestion):
    pass


class AskingLevel(LobbyQuestion):
    """Of a new computer player."""


class ChoosingGame(LobbyQuestion):
    """The main menu."""


class OfferingAllGames(LobbyQuestion):
    """For a tournament."""


@dataclass(frozen=True)
class PickingGames(LobbyQuestion):
    picked: Games = ()


class ChangingRule(LobbyQuestion):
    pass


class TimingPlayers(LobbyQuestion):
    """To measure head starts."""


@dataclass(frozen=True)
class Forgetting(LobbyQuestion):
    player: str


@dataclass(frozen=True)
class Renaming(LobbyQuestion):
    player: str


@dataclass(frozen=True)
class Ready(Final):
    games: Games
    wants_practice: bool


@dataclass(frozen=True)
class Resuming(Final):
    progress: Progress


class Finished(Final):
    """The table has had enough."""


LobbyState = LobbyQuestion | Ready | Resuming | Finished
