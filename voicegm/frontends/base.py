"""What every stage does alike: it hands each event to all who read the stream."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Protocol

from voicegm.host.stage import PhoneSeats, TakeRecorder
from voicegm.language.line import Line
from voicegm.table.family_records import FamilyRecords, GameResult
from voicegm.table.listening import Listening
from voicegm.table.names import NameChange, Renaming, renaming
from voicegm.table.party import Party
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.sights import Sight
from voicegm.table.stage_events import Awaited, Said, StageEvent

Reader = Callable[[StageEvent], None]
Watcher = Callable[[StageEvent | Sight], None]  # a screen


class Pages(Protocol):
    """What a stage needs to know of the table's page and the phones' pages."""

    @property
    def has_table_page(self) -> bool: ...

    def notices(self) -> Iterator[tuple[str, str]]:
        """What the table is still to be told: the key of a sentence, and the player in it."""


class Passes(PhoneSeats, Protocol):
    on_change: Callable[[], None]  # it may be called from another thread

    @property
    def phones(self) -> frozenset[str]: ...

    @property
    def of_phones(self) -> dict[str, str]:
        """The pass of each player who has a phone."""

    def restore(self, of_phones: Mapping[str, str]) -> None:
        """Await the phones of a saved match, and no others."""


class BaseStage:
    """By itself it stores nothing, has no sound, and understands every phrase."""

    is_by_touch = False

    def __init__(self, *readers: Reader) -> None:
        self.settings = Settings()
        self.watchers: list[Watcher] = []
        self.results: list[GameResult] = []
        self.passes: Passes | None = None
        self.take_recorder: TakeRecorder | None = None
        self._matches = count(1)
        self._readers = readers
        self._records = FamilyRecords()

    @property
    def is_watched(self) -> bool:
        return False

    def remember(self, settings: Settings) -> None:
        self.settings = settings

    def say(self, line: Line) -> None:
        self.caption(line)

    def understands(self, phrase: str) -> bool:
        return True

    def hears_through_own_voice(self) -> bool:
        return False

    def play_back(self) -> None:
        pass

    def confirm_call(self, player: str, phrase: str) -> None:
        pass

    def confirm_words(self) -> None:
        pass

    def report(self, event: StageEvent) -> None:
        for read in (*self.watchers, *self._readers):
            read(event)

    def show(self, sight: Sight) -> None:
        for watch in self.watchers:
            watch(sight)

    def phones(self) -> frozenset[str]:
        return self.passes.phones if self.passes else frozenset()

    def meet(self, party: Party) -> None:
        pass

    def saved_games(self, game: str | None = None) -> Iterator[Progress]:
        return iter(())

    def take_up(self, progress: Progress) -> Progress:
        return replace(progress, id=progress.id or str(next(self._matches)))

    def discard(self, progress: Progress) -> None:
        pass

    def begin(self, progress: Progress) -> None:
        pass

    def keep(self, progress: Progress) -> None:
        pass

    def family_records(self) -> FamilyRecords:
        return self._records

    def enter_game(self, result: GameResult) -> None:
        self.results.append(result)
        self._records = self._records.including(result.records)

    def winners_tonight(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        return tuple((result.game, result.winners) for result in self.results if result.winners)

    def stored_players(self) -> list[str]:
        return list(dict.fromkeys((*self.settings.people, *self._records.players)))

    def rename_player(self, player: str, nickname: str) -> NameChange:
        return self._follow(renaming(player, nickname))

    def forget_player(self, player: str, is_in_use: bool) -> NameChange:
        return self._follow(renaming(player, None))

    def caption(self, line: Line | None) -> None:
        if line and line.text:
            self.report(Said(line.text))

    def report_listening(self, listening: Listening) -> None:
        self.report(Awaited(listening.offered, audience=listening.audience))

    def _follow(self, now: Renaming) -> NameChange:
        self.settings, self._records = self.settings.renamed(now), self._records.renamed(now)
        self.results[:] = [
            replace(result, winners=tuple(now(name) or name for name in result.winners))
            for result in self.results
        ]
        return NameChange(is_stored=True)
