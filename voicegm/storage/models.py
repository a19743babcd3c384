"""Which models exist, and which of them are here."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from voicegm.bundled import MODELS
from voicegm.storage.files import home, reading, typed

Kind = Literal["vosk", "piper"]

MEGABYTE = 1_000_000
_VOSK_PARTS = (("am/final.mdl", "conf/mfcc.conf"), ("final.mdl", "mfcc.conf"))  # new and old layout
_VOSK_GRAPHS = ("graph/HCLr.fst", "graph/HCLG.fst", "HCLr.fst", "HCLG.fst")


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
        return typed(tomllib.loads(file.read_text(encoding="utf-8-sig"))["model"], list[Model])


def model_folders() -> tuple[Path, ...]:
    """Where a model may lie. Downloads go to the first."""
    return home() / "models", MODELS


def present_models() -> dict[Path, Kind]:
    """Every folder that is named like a model, whole or not."""
    patterns: dict[Kind, str] = {"vosk": "vosk-model-*", "piper": "[a-z]*_[A-Z][A-Z]-*"}
    return {
        folder: kind
        for place in model_folders()
        for kind, pattern in patterns.items()
        for folder in sorted(place.glob(pattern))
        if folder.is_dir()
    }


def find_model(model: Model) -> Path | None:
    """Its folder, if it is here and whole."""
    folders = (place / model.name for place in model_folders())
    return next((folder for folder in folders if is_whole(folder, model.kind)), None)


def find_vosk_model(language: str) -> Path | None:
    """Vosk's folders carry their language in their name: `vosk-model-small-en-us-0.15`."""
    folder = _best("vosk", [f for f in present_models() if language in f.name.split("-")[2:4]])
    return folder and vosk_root(folder)


def find_piper_voice(language: str) -> Path | None:
    """So do Piper's: `en_US-ljspeech-medium`."""
    return _best("piper", [f for f in present_models() if f.name.startswith(f"{language}_")])


def vosk_root(folder: Path) -> Path:
    """Unpacking by hand often leaves the model in a folder inside the folder."""
    return next(filter(_holds_vosk, (folder, *sorted(folder.glob("vosk-model-*")))), folder)


def is_whole(folder: Path, kind: Kind) -> bool:
    """Whether it has the files of such a model. Only loading it shows that they are sound."""
    try:
        if kind == "vosk":
            return _holds_vosk(vosk_root(folder))
        return any(_has(folder, f.name) and _has(folder, f"{f.name}.json") for f in _onnx(folder))
    except OSError:  # such as a folder that may not be listed
        return False


def _best(kind: Kind, folders: list[Path]) -> Path | None:
    """A broken one is given where there is no other, so that its owner is told."""
    present = present_models()
    of_kind = [folder for folder in folders if present.get(folder) == kind]
    return min(of_kind, key=lambda folder: not is_whole(folder, kind), default=None)


def _onnx(folder: Path) -> list[Path]:
    return list(folder.glob("[!.]*.onnx"))


def _holds_vosk(folder: Path) -> bool:
    has_parts = any(all(_has(folder, part) for part in parts) for parts in _VOSK_PARTS)
    return has_parts and any(_has(folder, graph) for graph in _VOSK_GRAPHS)


def _has(folder: Path, file: str) -> bool:
    try:
        return (folder / file).stat().st_size > 0
    except OSError:
        return False
