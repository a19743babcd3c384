"""A stage on which the game really happens, and so is saved, and recorded if that was asked for."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.frontends.base import BaseStage, Pages, Passes, Reader
from voicegm.frontends.journal import Journal
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.storage.keeper import Keeper
from voicegm.storage.saves import Save
from voicegm.table.family_records import FamilyRecords, GameResult
from voicegm.table.names import NameChange
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.stage_events import Joined, StageEvent, Warned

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

    @property
    def is_watched(self) -> bool:
        return self.pages is not None and self.pages.has_table_page

    def use_passes(self, passes: Passes) -> None:
        self.passes = passes
        passes.on_change = lambda: self.keeper.keep_phones(passes.of_phones)

    def report(self, event: StageEvent) -> None:
        if isinstance(event, Joined):
            self.keeper.family.welcome(event.player)
        super().report(event)

    def phones(self) -> frozenset[str]:
        """The journal has each change, since a turn is prompted otherwise for a secret hand."""
        phones = super().phones()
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

    def saved_games(self, game: str | None = None) -> Iterator[Progress]:
        return self.keeper.saved(game)

    def take_up(self, progress: Progress) -> Progress:
        save = self.keeper.take_up(progress)
        if self.passes:
            self.passes.restore(save.phones)
        if save.voices and not self.keeper.voices_folder:
            self.keeper.voices_folder = Path(save.voices)
            self.use_voices_of(save)
        return save.progress

    def use_voices_of(self, save: Save) -> None:
        """Typed play needs none."""

    def discard(self, progress: Progress) -> None:
        self.keeper.discard(progress)

    def keep(self, progress: Progress) -> None:
        self.journal.keep(progress)
        self.keeper.keep(progress, self.passes.of_phones if self.passes else {})

    def note_match(self, write: Callable[["Recorder"], None]) -> None:
        """A replay takes up each match afresh, with no phones."""
        self._phones_noted = frozenset()
        self.journal.write(write)

    def family_records(self) -> FamilyRecords:
        return self.keeper.records()

    def enter_game(self, result: GameResult) -> None:
        super().enter_game(result)
        self.keeper.add_records(result.records)

    def stored_players(self) -> list[str]:
        return self.keeper.family.names()

    def rename_player(self, player: str, nickname: str) -> NameChange:
        super().rename_player(player, nickname)
        return self.keeper.rename(player, nickname)

    def forget_player(self, player: str, is_in_use: bool) -> NameChange:
        if (change := self.keeper.forget(player)).is_stored:
            super().forget_player(player, is_in_use)
        return change

    def warnings(self) -> Iterator[Line]:
        """Each is reported as it is handed out."""
        while self.keeper.warnings:
            problem = self.keeper.warnings.pop(0)
            line = self.narrator.problem(problem.key, problem.details)
            self.report(Warned(line.text))
            yield line
