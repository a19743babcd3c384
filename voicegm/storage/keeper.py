"""All that is stored during play. A full disk or a damaged file is told once, and stops no game."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.storage.files import delete_drafts, home, make_private
from voicegm.storage.lock import is_playing, join_the_copies
from voicegm.storage.saves import Save, Saves, save_file, used_slots
from voicegm.storage.settings import read_settings, settings_file, write_settings
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings

if TYPE_CHECKING:
    from voicegm.table.voices import Voices

_log = logging.getLogger(__name__)


class Keeper:
    def __init__(self) -> None:
        self.warnings: list[Problem] = []
        self.settings = Settings()
        self.voices_folder: Path | None = None
        self.is_saved = False  # an unfinished game is safe on the disk
        self.is_one_of_several = is_playing()
        self._presence = join_the_copies()
        self._saves = Saves()
        self._told: set[tuple[str, object]] = set()
        self._may_write_settings = False
        if not self.is_one_of_several:
            delete_drafts()
        # Version 0.1.0 left these readable by every user.
        for path in (home() / "voices", settings_file(), *map(save_file, used_slots())):
            make_private(path)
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
        _log.warning("%s: %r, from %r", problem.key, problem.details, problem.__cause__)
        kind = problem.key, problem.details.get("cause") or problem.details.get("file")
        if kind not in self._told:
            self._told.add(kind)
            self.warnings.append(problem)

    def keep(self, progress: Progress) -> None:
        self.is_saved = False
        with self.or_warn():
            folder = str(self.voices_folder.resolve()) if self.voices_folder else None
            self._saves.write(Save(progress, folder))
            self.is_saved = not progress.match.is_over

    def resume(self, game: str | None = None) -> Save:
        """The newest save, of that game if one is named. If there is none, a `Problem` says why."""
        problems: list[Problem] = []
        save = self._saves.take_up(game, problems.append)
        if save is None:
            problems.sort(key=lambda problem: problem.key != "open_elsewhere")
            if problems:
                raise problems[0]
            raise Problem("no_save_of_game", game=game) if game else Problem("no_save")
        for problem in problems:
            is_open = problem.key == "open_elsewhere"
            self.warn(Problem("newer_save_is_open") if is_open else problem)
        return save

    def saved(self, game: str | None = None) -> Save | None:
        """As `resume`, for a table that has not asked: only a damaged file is worth a word."""
        problems: list[Problem] = []
        save = self._saves.take_up(game, problems.append)
        for problem in problems:
            if problem.key != "open_elsewhere":
                self.warn(problem)
        return save

    def remember(self, settings: Settings) -> None:
        self.settings = settings
        if self._may_write_settings:  # a file that could not be read is left as it is
            with self.or_warn():
                write_settings(settings)

    def remembered_players(self) -> list[str]:
        from voicegm.storage import remembered  # late: typed play starts sooner without numpy

        return remembered.remembered_players()

    def recall_voice(self, player: str) -> "Voices":
        from voicegm.storage import remembered
        from voicegm.table.voices import Voices

        with self.or_warn():
            return remembered.recall_voice(player)
        return Voices()

    def store_voice(self, player: str, voices: "Voices") -> None:
        from voicegm.storage import remembered

        with self.or_warn():
            remembered.remember_voice(player, voices)

    def store_learned(self, player: str, voices: "Voices") -> None:
        """Not with `--voices`, whose Tiger need not be the Tiger who is remembered here."""
        from voicegm.storage import remembered

        if self.voices_folder is None:
            with self.or_warn():
                remembered.remember_learned(player, voices)

    def forget_voice(self, player: str) -> None:
        from voicegm.storage import remembered

        with self.or_warn():
            remembered.forget_voice(player)

    def close(self) -> None:
        self._saves.close()
        if self._presence:
            self._presence.release()
