"""All that is stored during play. A full disk or a damaged file is told once, and stops no game."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voicegm.storage.lock import is_playing
from voicegm.storage.saves import Save, SaveSlot
from voicegm.storage.settings import read_settings, write_settings
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings


class Keeper:
    def __init__(self) -> None:
        self.warnings: list[Problem] = []
        self.settings = Settings()
        self.voices_folder: Path | None = None
        self.is_saved = False  # an unfinished game is safe on the disk
        self.is_one_of_several = is_playing()
        self.slot = SaveSlot()
        self._told: set[tuple[str, object]] = set()
        self._may_write_settings = False
        with self.or_warn():
            self.settings = read_settings()
            self._may_write_settings = True

    @contextmanager
    def or_warn(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.warn(problem)

    def warn(self, problem: Problem) -> None:
        kind = problem.key, problem.details.get("cause") or problem.details.get("file")
        if kind not in self._told:
            self._told.add(kind)
            self.warnings.append(problem)

    def keep(self, progress: Progress) -> None:
        self.is_saved = False
        with self.or_warn():
            folder = str(self.voices_folder.resolve()) if self.voices_folder else None
            self.slot.write(Save(progress, folder))
            self.is_saved = not progress.match.is_over

    def remember(self, settings: Settings) -> None:
        self.settings = settings
        if self._may_write_settings:  # a file that could not be read is left as it is
            with self.or_warn():
                write_settings(settings)

    def unfinished(self) -> Progress | None:
        if self.slot.problem:
            self.warn(self.slot.problem)
        return self.slot.save.progress if self.slot.save else None

    def close(self) -> None:
        self.slot.close()
