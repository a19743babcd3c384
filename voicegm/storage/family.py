"""The stored players, as one copy of voicegm knows them while another may rename or forget them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from voicegm.language.nickname_checks import is_sayable
from voicegm.storage.family_records import read_records
from voicegm.storage.identities import Identities, Ids, identify, read_identities
from voicegm.storage.lock import files_locked
from voicegm.storage.renaming import finish_change, forget_player, rename_player
from voicegm.storage.saves import readable_records
from voicegm.storage.settings import read_settings
from voicegm.table.names import NameChange, Renaming, name_key
from voicegm.table.problem import Problem


class Family:
    """Without a `players.json` that can be read and written, players go by their names."""

    def __init__(self, warn: Callable[[Problem], None]) -> None:
        self._warn = warn
        self._ids: Ids = {}  # of tonight's players, by what this copy calls them
        self._finished_for: Identities | None = None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No other copy writes meanwhile, and every file has the latest names."""
        with files_locked():
            if (known := self._identities()).is_unfinished and known != self._finished_for:
                finish_change()
                self._finished_for = self._identities()  # a damaged file is tried only once
            yield

    def stored_names(self, players: Iterable[str]) -> Renaming:
        """For these of tonight's players. One who is forgotten plays on, and nothing is stored."""
        keys = {name_key(name): name for name in players}
        self._ids |= self.ids_of(name for key, name in keys.items() if key not in self._ids)
        return self._identities().renaming({k: self._ids[k] for k in keys if k in self._ids})

    def ids_of(self, stored_names: Iterable[str]) -> Ids:
        try:
            return identify(stored_names)
        except Problem as problem:
            self._warn(problem)
            return {}

    def welcome(self, name: str) -> None:
        """A newcomer is whoever is stored under that name now."""
        self._ids.pop(name_key(name), None)

    def names(self) -> list[str]:
        """Of everyone of whom anything is stored."""
        names = (*(player.name for player in self._identities().players), *self._names_in_files)
        return list({name_key(name): name for name in names if is_sayable(name)}.values())

    def rename(self, old: str, new: str) -> NameChange:
        change = self._change(old, lambda stored: rename_player(stored, new))
        if known := self._ids.pop(name_key(old), None):
            self._ids[name_key(new)] = known
        return change

    def forget(self, name: str) -> NameChange:
        return self._change(name, forget_player)

    def _change(self, name: str, change: Callable[[str], tuple[Path, ...]]) -> NameChange:
        vars(self).pop("_names_in_files", None)
        try:
            with self.locked():
                stored = self.stored_names([name])(name)
                return NameChange(True, tuple(map(str, change(stored) if stored else ())))
        except Problem as problem:
            self._warn(problem)
            return NameChange(False)

    def _identities(self) -> Identities:
        try:
            return read_identities()
        except Problem as problem:
            self._warn(problem)
            return Identities()

    @cached_property
    def _names_in_files(self) -> list[str]:
        """A file that was copied here may name a player who has no identity yet."""
        from voicegm.storage import remembered  # late: typed play starts sooner without numpy

        names = remembered.remembered_players()
        names += (name for _, record in readable_records() for name in record.people)
        with suppress(Problem):
            names += read_settings().people
        with suppress(Problem):
            names += read_records().players
        return names
