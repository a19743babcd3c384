"""What every stage does alike: it hands each event to all who read the stream."""

from collections.abc import Callable, Iterator
from typing import Protocol

from voicegm.language.line import Line
from voicegm.table.family_records import FamilyRecords, GameResult
from voicegm.table.listening import Listening
from voicegm.table.party import Party
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.sights import Sight
from voicegm.table.stage_events import Awaited, Said, StageEvent

Reader = Callable[[StageEvent], None]
Watcher = Callable[[StageEvent | Sight], None]  # a screen


class Pages(Protocol):
    """What a stage needs to know of the table's page and the phones."""

    def phones(self) -> frozenset[str]: ...

    def notices(self) -> Iterator[tuple[str, str]]:
        """What the table is still to be told: the key of a sentence, and the player in it."""


class BaseStage:
    """By itself it stores nothing, has no sound, and understands every phrase."""

    replays_version_1 = False
    replays_version_2 = False
    is_by_touch = False

    def __init__(self, *readers: Reader) -> None:
        self.settings = Settings()
        self.watchers: list[Watcher] = []
        self.results: list[GameResult] = []
        self._readers = readers
        self._records = FamilyRecords()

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

    def report(self, event: StageEvent) -> None:
        for read in (*self.watchers, *self._readers):
            read(event)

    def show(self, sight: Sight) -> None:
        for watch in self.watchers:
            watch(sight)

    def phones(self) -> frozenset[str]:
        return frozenset()

    def meet(self, party: Party) -> None:
        pass

    def begin(self, progress: Progress) -> None:
        pass

    def keep(self, progress: Progress) -> None:
        pass

    def family_records(self) -> FamilyRecords:
        return self._records

    def enter_game(self, result: GameResult) -> None:
        self.results.append(result)
        self.change_records(lambda records: records.including(result.records))

    def winners_tonight(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        return tuple((result.game, result.winners) for result in self.results if result.winners)

    def change_records(self, change: Callable[[FamilyRecords], FamilyRecords]) -> None:
        self._records = change(self._records)

    def remembered_voices(self) -> list[str]:
        return []

    def forget_voice(self, player: str, is_in_use: bool) -> None:
        pass

    def caption(self, line: Line | None) -> None:
        if line and line.text:
            self.report(Said(line.text))

    def report_listening(self, listening: Listening) -> None:
        self.report(Awaited(listening.offered, audience=listening.audience))
