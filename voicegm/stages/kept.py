"""A stage on which the game really happens, and so is saved, and recorded if that was asked for."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.stages.base import BaseStage, Output
from voicegm.storage.keeper import Keeper
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings

if TYPE_CHECKING:
    from voicegm.storage.recording import Recorder


class KeptStage(BaseStage):
    def __init__(
        self, output: Output, pack: Pack, keeper: Keeper, recorder: "Recorder | None" = None
    ) -> None:
        super().__init__(output)
        self.settings = keeper.settings
        self.keeper = keeper
        self.narrator = Narrator(pack)
        self._recorder = recorder

    def remember(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.keeper.remember(settings)

    def keep(self, progress: Progress) -> None:
        self.keeper.keep(progress)

    def record(self, write: Callable[["Recorder"], None]) -> None:
        """A recording that fails ends there, and the game goes on."""
        if self._recorder:
            try:
                write(self._recorder)
            except Problem as problem:
                self._recorder = None
                self.keeper.warn(Problem("recording_stopped", **problem.details))

    def warnings(self) -> Iterator[Line]:
        """Each is printed as it is handed out."""
        while self.keeper.warnings:
            problem = self.keeper.warnings.pop(0)
            line = self.narrator.problem(problem.key, problem.details)
            self.report({"type": "warning", "text": line.text})
            self.output.warn(line.text)
            yield line
