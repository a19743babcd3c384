"""Speech recognisers, each held to a grammar of just the phrases of the moment."""

from pathlib import Path
from typing import Literal

from voicegm.hearing.recognisers.kaldi import Vosk
from voicegm.hearing.recognisers.protocol import (
    Guess,
    Meanings,
    Phrases,
    Recogniser,
    RecogniserError,
)
from voicegm.hearing.recognisers.sphinx import PocketSphinx

__all__ = [
    "Choice",
    "Guess",
    "Meanings",
    "Phrases",
    "Recogniser",
    "RecogniserError",
    "open_recogniser",
]

Choice = Literal["auto", "vosk", "pocketsphinx", "none"]


def open_recogniser(choice: Choice, language: str, vosk_model: Path | None) -> Recogniser | None:
    """With `auto`: Vosk if there is a model, else PocketSphinx for English, else none."""
    if choice == "none":
        return None
    if choice != "pocketsphinx" and vosk_model is not None:
        return Vosk(vosk_model)
    if choice == "vosk":
        raise RecogniserError("no_model")
    if language == "en":
        return PocketSphinx()
    if choice == "pocketsphinx":
        raise RecogniserError("wrong_language", language)
    return None
