"""Speech recognisers, each held to a grammar of just the phrases of the moment."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from voicegm.hearing.recognisers.builtin.model import shipped_model
from voicegm.hearing.recognisers.builtin.recogniser import BuiltIn
from voicegm.hearing.recognisers.kaldi import Vosk
from voicegm.hearing.recognisers.protocol import (
    Attempt,
    Guess,
    Phrases,
    Recogniser,
    RecogniserError,
)

__all__ = [
    "Attempt",
    "Choice",
    "Guess",
    "Phrases",
    "Recogniser",
    "RecogniserError",
    "open_recogniser",
]

Choice = Literal["auto", "builtin", "vosk", "none"]


def open_recogniser(
    choice: Choice,
    language: str,
    vosk_model: Path | None,
    spellings: Iterable[tuple[str, str]] = (),
) -> Recogniser | None:
    """With `auto`: Vosk if there is a model, else the built-in one for English, else none."""
    if choice == "none":
        return None
    if choice in ("auto", "vosk") and vosk_model is not None:
        return Vosk(vosk_model, spellings)
    if choice == "vosk":
        raise RecogniserError("no_model")
    if language == "en":
        return BuiltIn(shipped_model())
    if choice != "auto":
        raise RecogniserError("wrong_language", language)
    return None
