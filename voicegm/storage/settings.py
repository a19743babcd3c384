"""What the game master remembers from one evening to the next."""

from dataclasses import replace
from pathlib import Path

from voicegm.storage.files import (
    bad_value,
    home,
    plain,
    read_document,
    reading,
    typed,
    write_document,
)
from voicegm.storage.plausible import check_players
from voicegm.table.house_rules import read_rules
from voicegm.table.problem import Problem
from voicegm.table.settings import Settings

SETTINGS_VERSION = 1
STEPS = {"speed": (-4, 8), "volume": (-5, 2), "detail": (-1, 1)}  # the least and the most


def settings_file() -> Path:
    return home() / "settings.json"


def read_settings() -> Settings:
    if not settings_file().exists():
        return Settings()
    with reading(settings_file()):
        settings = typed(read_document(settings_file(), SETTINGS_VERSION), Settings)
        for field, (least, most) in STEPS.items():
            if not least <= (steps := getattr(settings, field)) <= most:
                raise _refused(field, steps)
        for rule in settings.house_rules:
            try:
                read_rules([rule])
            except Problem as problem:
                raise _refused("house_rules", rule) from problem
        check_players(settings.players, fewest=0)
        return replace(settings, language=settings.language and settings.language.strip().lower())


def write_settings(settings: Settings) -> None:
    write_document(settings_file(), {"version": SETTINGS_VERSION} | plain(settings))


def _refused(field: str, value: object) -> Problem:
    content = settings_file().read_bytes()
    line = content.partition(f'"{field}"'.encode())[0].count(b"\n") + 1
    return bad_value(settings_file(), line, field, value)
