"""What the game master remembers from one evening to the next."""

from dataclasses import replace
from pathlib import Path

from voicegm.storage.files import home, plain, read_document, reading, typed, write_document
from voicegm.storage.progress import check_players
from voicegm.table.house_rules import read_rules
from voicegm.table.problem import Problem
from voicegm.table.settings import Settings

SETTINGS_VERSION = 1


def settings_file() -> Path:
    return home() / "settings.json"


def read_settings() -> Settings:
    if not settings_file().exists():
        return Settings()
    with reading(settings_file()):
        settings = typed(read_document(settings_file(), SETTINGS_VERSION), Settings)
        try:
            read_rules(settings.house_rules)
        except Problem as problem:
            raise ValueError from problem
        check_players(settings.players, fewest=0)
        return replace(settings, language=settings.language and settings.language.strip().lower())


def write_settings(settings: Settings) -> None:
    write_document(settings_file(), {"version": SETTINGS_VERSION} | plain(settings))
