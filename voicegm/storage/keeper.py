"""All that is stored during play. A full disk or a damaged file is told once, and stops no game."""

import logging
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from voicegm.storage.family import Family
from voicegm.storage.family_records import read_records, records_file, write_records
from voicegm.storage.files import delete_drafts, home, make_private
from voicegm.storage.lock import is_playing, join_the_copies
from voicegm.storage.saves import MOST_SAVES, Save, Saves, save_file, used_slots
from voicegm.storage.settings import read_settings, settings_file, write_settings
from voicegm.table.family_records import FamilyRecords
from voicegm.table.listening import TAUGHT
from voicegm.table.names import NameChange, renaming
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
        self.family = Family(self.warn)
        self._presence = join_the_copies()
        self._saves = Saves()
        self._kept: Save | None = None  # the match in hand
        self._saving = RLock()  # the page's thread saves too, when a phone comes or goes
        self._told: set[tuple[str, object]] = set()
        if not self.is_one_of_several:
            delete_drafts()
        # An older voicegm left these readable by every user.
        stored = (home() / "voices", settings_file(), records_file())
        for path in (*stored, *map(save_file, used_slots())):
            make_private(path)
        with self._files():
            self.settings = read_settings()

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

    def take_up(self, progress: Progress) -> Save:
        """The match that is played next. A new one gets its id, and a saved one is read anew."""
        with self._saving:
            if not progress.id:
                self._kept = None
                return Save(replace(progress, id=secrets.token_hex(8)))
            if self._kept and self._kept.progress.id == progress.id:
                return self._kept
            self._kept = None
            return self._saves.take_up(progress.id) or Save(progress)

    def keep(self, progress: Progress, phones: Mapping[str, str] | None = None) -> None:
        """`phones` has the pass of each player who has one."""
        with self._saving:
            is_new = not self._kept or self._kept.progress.id != progress.id
            folder = str(self.voices_folder.resolve()) if self.voices_folder else None
            own = {
                name: key for name, key in (phones or {}).items() if name in progress.party.players
            }
            self._kept, self.is_saved = Save(progress, folder, own), False
            with self._files():
                self._write(self._kept)
                if is_new and self._saves.delete_surplus(progress.match.games):
                    self.warn(Problem("oldest_save_gone", most=MOST_SAVES))

    def keep_phones(self, phones: Mapping[str, str]) -> None:
        """At once, since a hand must stay secret through a kill that comes before the next move."""
        with self._saving:
            if self._kept and not self._kept.progress.match.is_over:
                self.keep(self._kept.progress, phones)

    def discard(self, progress: Progress) -> None:
        with self._saving, self._files():
            self._kept = None
            self._saves.delete(progress.id)

    def resume(self, game: str | None = None) -> Save:
        """The newest save, of that game if one is named. If there is none, a `Problem` says why."""
        problems: list[Problem] = []
        save = next(self._saves.free(game, problems.append), None)
        if save is None:
            problems.sort(key=lambda problem: problem.key != "open_elsewhere")
            if problems:
                raise problems[0]
            raise Problem("no_save_of_game", game=game) if game else Problem("no_save")
        for problem in problems:
            is_open = problem.key == "open_elsewhere"
            self.warn(Problem("newer_save_is_open") if is_open else problem)
        return self.take_up(save.progress)

    def saved(self, game: str | None = None) -> Iterator[Progress]:
        """The newest first, for a table that has not asked: only a damaged file is worth a word."""

        def tell(problem: Problem) -> None:
            if problem.key != "open_elsewhere":
                self.warn(problem)

        return (save.progress for save in self._saves.free(game, tell))

    def remember(self, settings: Settings) -> None:
        """Only what has changed is written, so another copy's changes stay."""
        before, self.settings = self.settings, settings
        with self._files():  # a file that cannot be read is left as it is
            stored = read_settings()
            changed = stored.with_change(before, settings)
            changed = changed.renamed(self.family.stored_names(settings.people))
            write_settings(changed, self.family.ids_of(changed.people))

    def records(self) -> FamilyRecords:
        with self._files():
            return read_records()
        return FamilyRecords()

    def add_records(self, records: FamilyRecords) -> None:
        names = (*records.players, *(name for game in records.counted for name in game.winners))
        with self._files():
            stored = read_records()
            changed = stored.including(records.renamed(self.family.stored_names(names)))
            if changed != stored:
                write_records(changed, self.family.ids_of(changed.players))

    def rename(self, old: str, new: str) -> NameChange:
        """If it cannot be stored, it counts for this evening."""
        with self._saving:
            self._kept, self.settings = None, self.settings.renamed(renaming(old, new))
            return self.family.rename(old, new)

    def forget(self, name: str) -> NameChange:
        with self._saving:
            if (change := self.family.forget(name)).is_stored:
                self._kept, self.settings = None, self.settings.renamed(renaming(name, None))
            return change

    def voices_of(self, save: Save) -> "Voices | None":
        """From the folder that it was played with. The roll call asks for what that lacks."""
        from voicegm.storage.seating import seated
        from voicegm.storage.voices import read_voices

        with self.or_warn():
            if save.voices:
                return seated(read_voices(Path(save.voices)), save.progress.party.seats)
        return None

    def remembered_players(self) -> list[str]:
        from voicegm.storage import remembered  # late: typed play starts sooner without numpy

        return remembered.remembered_players()

    def recall_voice(self, player: str) -> "Voices":
        from voicegm.storage import remembered
        from voicegm.table.voices import Voices

        with self._files():
            if stored := self._stored_name(player):
                return remembered.recall_voice(stored)
        return Voices()

    def store_voice(self, player: str, voices: "Voices") -> None:
        from voicegm.storage import remembered

        with self._files():
            if stored := self._stored_name(player):
                remembered.remember_voice(stored, voices.of_one(player, stored))
                remembered.note_identity(stored, self.family.ids_of({stored} - {TAUGHT}))

    def store_learned(self, player: str, voices: "Voices") -> None:
        """Not with `--voices`, whose Tiger need not be the Tiger who is remembered here."""
        from voicegm.storage import remembered

        with self._files():
            if self.voices_folder is None and (stored := self._stored_name(player)):
                remembered.remember_learned(stored, voices.of_one(player, stored))

    def close(self) -> None:
        with self._saving:
            self._kept = None
            self._saves.close()
        if self._presence:
            self._presence.release()

    @contextmanager
    def _files(self) -> Iterator[None]:
        with self.or_warn(), self.family.locked():
            yield

    def _stored_name(self, player: str) -> str | None:
        return player if player == TAUGHT else self.family.stored_names([player])(player)

    def _write(self, save: Save) -> None:
        if save.progress.match.is_over:
            self._saves.delete(save.progress.id)
            return
        record = save.record()
        record = record.renamed(self.family.stored_names(record.people))
        self._saves.write(record, self.family.ids_of(record.people))
        self.is_saved = True
