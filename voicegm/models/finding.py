"""Which models are on this computer."""

import os
from glob import glob
from pathlib import Path

from voicegm.bundled import MODELS
from voicegm.models.catalogue import Model
from voicegm.models.checking import Kind, is_usable, vosk_root
from voicegm.storage.files import home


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
        for name in sorted(glob(pattern, root_dir=place))  # noqa: PTH207  it needs no permission
        if os.path.isdir(folder := place / name)  # noqa: PTH112
    }


def find_model(model: Model) -> Path | None:
    """Its folder, if it is here and whole."""
    folders = (place / model.name for place in model_folders())
    return next((folder for folder in folders if is_usable(folder, model.kind)), None)


def find_vosk_model(language: str) -> Path | None:
    """Vosk's folders carry their language in their name: `vosk-model-small-en-us-0.15`."""
    folder = _best("vosk", [f for f in present_models() if language in f.name.split("-")[2:4]])
    return folder and vosk_root(folder)


def find_piper_voice(language: str) -> Path | None:
    """So do Piper's: `en_US-ljspeech-medium`."""
    return _best("piper", [f for f in present_models() if f.name.startswith(f"{language}_")])


def _best(kind: Kind, folders: list[Path]) -> Path | None:
    """A broken one is given where there is no other, so that its owner is told."""
    present = present_models()
    of_kind = [folder for folder in folders if present.get(folder) == kind]
    return min(of_kind, key=lambda folder: not is_usable(folder, kind), default=None)
