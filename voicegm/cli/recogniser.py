"""The recogniser that the flags ask for."""

from pathlib import Path
from typing import cast

from voicegm.hearing.recognisers import Choice, Recogniser, RecogniserError, open_recogniser
from voicegm.storage.models import find_vosk_model, is_whole, vosk_root
from voicegm.table.problem import Problem


def recogniser_for(asr: str, language: str, vosk_model: Path | None = None) -> Recogniser | None:
    try:
        return open_recogniser(cast(Choice, asr), language, _model_for(asr, language, vosk_model))
    except RecogniserError as fault:
        raise Problem(f"recogniser_{fault.cause}", detail=fault.detail) from fault


def resolved(asr: str, language: str, vosk_model: Path | None) -> str:
    """What `auto` comes to here, found without loading anything."""
    has_model = _model_for(asr, language, vosk_model) is not None
    if asr == "vosk" and not has_model:
        raise Problem("recogniser_no_model")
    if asr != "auto":
        return asr
    return "vosk" if has_model else "pocketsphinx" if language == "en" else "none"


def _model_for(asr: str, language: str, named: Path | None) -> Path | None:
    if asr not in ("auto", "vosk"):
        return None
    folder = named or find_vosk_model(language)
    if folder and not is_whole(folder, "vosk"):
        raise Problem("recogniser_bad_model", detail=str(folder))
    return folder and vosk_root(folder)
