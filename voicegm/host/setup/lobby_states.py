"""The states of the lobby."""

from dataclasses import dataclass, replace

from voicegm.host.dialogue.machine import Final
from voicegm.table.party import Player
from voicegm.table.progress import Progress

Games = tuple[str, ...]


@dataclass(frozen=True)
class Agenda:
    """What the lobby has still to do, after its promises. It takes the first four in this order."""

    saved: Progress | None = None  # to offer
    last_players: tuple[Player, ...] = ()  # to offer, if nobody is seated
    newcomers: int = 0  # to ask for their nicknames
    games: Games = ()  # to play. With none, it asks
    is_new: bool = False  # the table wants a new deal of those, so no save is offered
    replaces: Progress | None = None  # the save that it has given up for that
    repeats: Progress | None = None  # the match whose rules the new one has
    played: Progress | None = None  # what "again" means
    left: Progress | None = None  # an unfinished match, which "never mind" goes back to
    is_seating: bool = False  # the newcomers are the evening's first players
    wants_practice: bool = False
    last_game: str | None = None  # to offer in one question with the last players
    offers_catch_up: bool = False
    explained: str | None = None  # the game that the table asked about, which the menu suggests

    def picking(self, games: Games) -> "Agenda":
        afresh = replace(self, is_new=False, replaces=None, repeats=None, explained=None)
        return replace(afresh, games=games, saved=None)

    def repeating(self, progress: Progress) -> "Agenda":
        """An unfinished match gives way to the new deal."""
        is_over = progress.match.is_over
        agenda = self.picking(progress.match.games)
        return replace(
            agenda, is_new=True, replaces=None if is_over else progress, repeats=progress
        )


@dataclass(frozen=True)
class LobbyQuestion:
    agenda: Agenda


class OfferingSave(LobbyQuestion):
    pass


@dataclass(frozen=True)
class OfferingToCarryOn(LobbyQuestion):
    """The game that was picked has these saves, the newest first."""

    saves: tuple[Progress, ...]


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
    was_misheard: bool = False  # so whatever is stored under that name is somebody else's


@dataclass(frozen=True)
class Ready(Final):
    agenda: Agenda


@dataclass(frozen=True)
class Resuming(Final):
    progress: Progress


@dataclass(frozen=True)
class ChangingLanguage(Final):
    agenda: Agenda


class Finished(Final):
    """The table has had enough."""


LobbyState = LobbyQuestion | Ready | Resuming | ChangingLanguage | Finished
