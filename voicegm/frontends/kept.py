"""A stage on which the game really happens, and so is saved, and recorded if that was asked for."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from voicegm.frontends.base import BaseStage, Pages, Reader
from voicegm.frontends.journal import Journal
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.storage.family_records import read_records, write_records
from voicegm.storage.keeper import Keeper
from voicegm.table.family_records import FamilyRecords
from voicegm.table.listening import TAUGHT
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.stage_events import Warned

if TYPE_CHECKING:
    from voicegm.storage.recording import Recorder


class KeptStage(BaseStage):
    def __init__(
        self, reader: Reader, pack: Pack, keeper: Keeper, recorder: "Recorder | None"
    ) -> None:
        self.journal = Journal(recorder, keeper.warn)
        super().__init__(self.journal.read, reader)
        self.settings = keeper.settings
        self.keeper = keeper
        self.narrator = Narrator(pack)
        self.pages: Pages | None = None
        self._phones_noted: frozenset[str] = frozenset()

    def phones(self) -> frozenset[str]:
        """The journal has each change, since a turn is prompted otherwise for a secret hand."""
        phones = self.pages.phones() if self.pages else frozenset()
        if phones != self._phones_noted:
            self._phones_noted = phones
            self.journal.write(lambda recorder: recorder.phones(phones))
        return phones

    def notices(self) -> Iterator[Line]:
        for key, player in self.pages.notices() if self.pages else ():
            yield self.narrator.line(key, player=Nickname(player))

    def remember(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.keeper.remember(settings)

    def keep(self, progress: Progress) -> None:
        self.keeper.keep(progress)

    def note_match(self, write: Callable[["Recorder"], None]) -> None:
        """A replay takes up each match afresh, with no phones."""
        self._phones_noted = frozenset()
        self.journal.write(write)

    def family_records(self) -> FamilyRecords:
        with self.keeper.or_warn():
            return read_records()
        return FamilyRecords()

    def change_records(self, change: Callable[[FamilyRecords], FamilyRecords]) -> None:
        with self.keeper.or_warn():  # a file that cannot be read is left as it is
            records = read_records()
            if (changed := change(records)) != records:
                write_records(changed)

    def remembered_voices(self) -> list[str]:
        return [player for player in self.keeper.remembered_players() if player != TAUGHT]

    def forget_voice(self, player: str, is_in_use: bool) -> None:
        self.keeper.forget_voice(player)

    def warnings(self) -> Iterator[Line]:
        """Each is reported as it is handed out."""
        while self.keeper.warnings:
            problem = self.keeper.warnings.pop(0)
            line = self.narrator.problem(problem.key, problem.details)
            self.report(Warned(line.text))
            yield line
