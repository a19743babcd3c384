"""The game that `--resume` takes up."""

from dataclasses import dataclass
from pathlib import Path

from voicegm.host.table import Progress
from voicegm.problem import Problem
from voicegm.storage.files import home, read_document, reading, typed, write_document, writing
from voicegm.storage.progress import decode_progress, encode_progress

SAVE_VERSION = 1


@dataclass(frozen=True)
class Save:
    progress: Progress
    voices: str | None = None  # the folder that `--voices` named


def save_file() -> Path:
    return home() / "saved-game.json"


def write_save(save: Save) -> None:
    if save.progress.match.is_over:
        with writing(save_file()):
            save_file().unlink(missing_ok=True)
    else:
        document = {"version": SAVE_VERSION, "voices": save.voices}
        write_document(save_file(), document | encode_progress(save.progress))


def read_save() -> Save:
    if not save_file().exists():
        raise Problem("no_save")
    document = read_document(save_file(), SAVE_VERSION)
    with reading(save_file()):
        return Save(decode_progress(document), typed(document["voices"] or "", str) or None)
