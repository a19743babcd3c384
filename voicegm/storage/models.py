"""Which models exist, and which of them are here."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from voicegm.bundled import MODELS
from voicegm.storage.files import home, reading, typed


@dataclass(frozen=True)
class Model:
    name: str
    kind: str
    language: str
    licence: str
    url: str
    size: int  # bytes
    md5: str | None = None  # as its makers publish it


def known_models() -> list[Model]:
    file = MODELS / "models.toml"
    with reading(file):
        return typed(tomllib.loads(file.read_text(encoding="utf-8-sig"))["model"], list[Model])


def model_folders() -> tuple[Path, ...]:
    """Where a model may lie. Downloads go to the first."""
    return home() / "models", MODELS


def find_vosk_model(language: str) -> Path | None:
    """Vosk's folders carry their language in their name: `vosk-model-small-en-us-0.15`."""
    folders = (model for folder in model_folders() for model in sorted(folder.glob("vosk-model-*")))
    return next((f for f in folders if f.is_dir() and language in f.name.split("-")[2:4]), None)
