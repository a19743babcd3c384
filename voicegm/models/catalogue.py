"""The models that can be downloaded, as `models/models.toml` lists them."""

import tomllib
from dataclasses import dataclass

from voicegm.bundled import MODELS
from voicegm.models.checking import Kind
from voicegm.storage.files import reading, typed
from voicegm.text_files import read_text

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class ModelFile:
    url: str
    size: int  # bytes
    md5: str | None = None  # where its makers publish nothing stronger
    sha256: str | None = None

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class Model:
    name: str
    kind: Kind
    language: str
    licence: str
    files: tuple[ModelFile, ...]

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(file.size for file in self.files)

    @property
    def megabytes(self) -> int:
        return round(self.size / MEGABYTE)


def known_models() -> list[Model]:
    file = MODELS / "models.toml"
    with reading(file):
        return typed(tomllib.loads(read_text(file))["model"], list[Model])
