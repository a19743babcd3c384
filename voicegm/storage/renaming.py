"""Renaming and forgetting a player. Call these with the files locked.

One write of `players.json` decides either. The other files then follow it, by the ids that they
hold, and whatever a kill or a full disk leaves undone is finished later.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from voicegm.storage.family_records import (
    RECORDS_VERSION,
    read_records,
    records_file,
    write_records,
)
from voicegm.storage.identities import (
    Identities,
    Identity,
    identify,
    ids_in,
    read_identities,
    write_identities,
)
from voicegm.storage.saves import read_record, save_file, used_slots, write_record
from voicegm.storage.settings import SETTINGS_VERSION, read_settings, settings_file, write_settings
from voicegm.table.problem import Problem


def rename_player(old: str, new: str) -> tuple[Path, ...]:
    """Gives the files that could not be changed. After a `Problem`, none was."""
    return _change(old, lambda identities, player: identities.renamed(player, new))


def forget_player(name: str) -> tuple[Path, ...]:
    """Gives the files that could not be changed. After a `Problem`, none was."""
    return _change(name, Identities.without)


def finish_change() -> tuple[Path, ...]:
    from voicegm.storage import remembered  # late: typed play starts sooner without numpy

    identities = read_identities()
    failed = list(_update_files())
    try:
        remembered.erase_takes_of(identities.names_to_erase, [p.name for p in identities.players])
        done = replace(read_identities(), names_to_erase=(), is_unfinished=bool(failed))
        if done != read_identities():
            write_identities(done)
    except Problem as problem:
        failed.append(Path(str(problem.details["file"])))
    return tuple(failed)


def _change(name: str, change: Callable[[Identities, Identity], Identities]) -> tuple[Path, ...]:
    identify([name])
    list(_update_files())  # so that each holds its ids
    identities = read_identities()
    player = identities.called(name)
    assert player
    write_identities(change(identities, player))
    return finish_change()


def _update_files() -> Iterator[Path]:
    """Gives those that cannot be read or written."""
    from voicegm.storage import remembered

    updates: dict[Path, Callable[[], None]] = {
        settings_file(): _update_settings,
        records_file(): _update_records,
        **{save_file(slot): partial(_update_save, slot) for slot in used_slots()},
        **{f: partial(remembered.update_folder, f) for f in remembered.player_folders()},
    }
    for file, update in updates.items():
        try:
            update()
        except Problem:
            yield file


def _update_settings() -> None:
    stored, ids = read_settings(), ids_in(settings_file(), SETTINGS_VERSION)
    settings = stored.renamed(read_identities().renaming(ids))
    if (current := identify(settings.people)) != ids:
        write_settings(settings, current)


def _update_records() -> None:
    stored, ids = read_records(), ids_in(records_file(), RECORDS_VERSION)
    records = stored.renamed(read_identities().renaming(ids))
    if (current := identify(records.players)) != ids:
        write_records(records, current)


def _update_save(slot: int) -> None:
    stored = read_record(slot)
    record = stored.renamed(read_identities().renaming(stored.ids))
    if (current := identify(record.people)) != stored.ids:
        write_record(slot, record, current, keeps_its_age=True)
