"""The family's records as they are stored."""

from pathlib import Path

from voicegm.language.nickname_checks import is_sayable
from voicegm.storage.files import home, plain, read_if_there, reading, typed, write_document
from voicegm.storage.identities import Ids
from voicegm.table.family_records import FamilyRecords

RECORDS_VERSION = 1
_LONGEST_RACE = 100_000  # seconds: more than any call window


def records_file() -> Path:
    return home() / "records.json"


def read_records() -> FamilyRecords:
    document = read_if_there(records_file(), RECORDS_VERSION)
    with reading(records_file()):
        records = typed(document, FamilyRecords)
        times = (record.seconds for record in (records.fastest, records.closest) if record)
        if not all(0 < seconds < _LONGEST_RACE for seconds in times):
            raise ValueError("no race has such a time")
        if not all(map(is_sayable, records.players)) or any(w.games < 1 for w in records.wins):
            raise ValueError("nobody has such a record")
    return records


def write_records(records: FamilyRecords, ids: Ids) -> None:
    write_document(records_file(), {"version": RECORDS_VERSION, **plain(records), "ids": ids})
