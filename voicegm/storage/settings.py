"""What the game master remembers from one evening to the next."""

from dataclasses import replace
from pathlib import Path

from voicegm.storage.files import (
    bad_value,
    home,
    plain,
    read_if_there,
    reading,
    typed,
    write_document,
)
from voicegm.storage.identities import Ids
from voicegm.storage.plausible import check_players
from voicegm.table.house_rules import read_rules
from voicegm.table.problem import Problem
from voicegm.table.settings import STEPS, Settings
from voicegm.text_files import read_text

SETTINGS_VERSION = 1


def settings_file() -> Path:
    return home() / "settings.json"


def read_settings() -> Settings:
    document = read_if_there(settings_file(), SETTINGS_VERSION)
    with reading(settings_file()):
        for field, value in document.items():
            _check(field, value)
        settings = typed(document, Settings)
    return replace(settings, language=settings.language and settings.language.strip().lower())


def write_settings(settings: Settings, ids: Ids) -> None:
    write_document(settings_file(), {"version": SETTINGS_VERSION, **plain(settings), "ids": ids})


def _check(field: str, value: object) -> None:
    """One field at a time, so that the message can name it."""
    try:
        alone = typed({field: value}, Settings)
        read_rules(alone.house_rules)
        check_players(alone.players, fewest=0)
        if not all(least <= getattr(alone, dial) <= most for dial, (least, most) in STEPS.items()):
            raise ValueError("out of range")
    except (ValueError, Problem) as fault:
        before = read_text(settings_file()).partition(f'"{field}"')[0]
        raise bad_value(settings_file(), before.count("\n") + 1, field, value) from fault
