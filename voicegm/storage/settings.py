"""What the game master remembers from one evening to the next."""

from pathlib import Path

from voicegm.host.table import Settings
from voicegm.storage.files import home, plain, read_document, reading, typed, write_document

SETTINGS_VERSION = 1


def settings_file() -> Path:
    return home() / "settings.json"


def read_settings() -> Settings:
    if not settings_file().exists():
        return Settings()
    with reading(settings_file()):
        return typed(read_document(settings_file(), SETTINGS_VERSION), Settings)


def write_settings(settings: Settings) -> None:
    write_document(settings_file(), {"version": SETTINGS_VERSION} | plain(settings))


class StoredMemory:
    def __init__(self) -> None:
        self.settings = read_settings()

    def remember(self, settings: Settings) -> None:
        self.settings = settings
        write_settings(settings)
