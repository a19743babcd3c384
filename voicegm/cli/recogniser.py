"""The recogniser that the flags ask for."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import cast

from voicegm.hearing.recognisers import Choice, Recogniser, RecogniserError, open_recogniser
from voicegm.language.pack import languages, load_language
from voicegm.language.text import accented_words
from voicegm.models.checking import is_usable, vosk_root
from voicegm.models.finding import find_vosk_model
from voicegm.table.problem import Problem

_log = logging.getLogger(__name__)


def recogniser_for(
    asr: str, language: str, vosk_model: Path | None = None, templates: Iterable[str] = ()
) -> Recogniser | None:
    """`templates` have words that may be said beside those of the language's pack."""
    model = _model_for(asr, language, vosk_model)
    _log.debug("opening the recogniser: asr=%s, language=%s, model=%s", asr, language, model)
    texts = list(templates) if model else []
    if model and language in languages():
        texts.append(load_language(language).sayable_text)
    try:
        return open_recogniser(cast(Choice, asr), language, model, accented_words(" ".join(texts)))
    except RecogniserError as fault:
        raise Problem(f"recogniser_{fault.cause}", detail=fault.detail) from fault


def resolved(asr: str, language: str, vosk_model: Path | None) -> str:
    """What `auto` comes to here, found without loading anything."""
    try:
        has_model = _model_for(asr, language, vosk_model) is not None
    except Problem:
        if asr != "auto" or vosk_model:
            raise
        has_model = False  # nobody asked for that broken model, so play goes on without it
    if asr == "vosk" and not has_model:
        raise Problem("recogniser_no_model")
    if asr != "auto":
        return asr
    return "vosk" if has_model else without_a_model(language)


def without_a_model(language: str) -> str:
    return "builtin" if language == "en" else "none"


def _model_for(asr: str, language: str, named: Path | None) -> Path | None:
    if asr not in ("auto", "vosk"):
        return None
    folder = named or find_vosk_model(language)
    if folder and not is_usable(folder, "vosk"):
        raise Problem("recogniser_bad_model", detail=str(folder))
    return folder and vosk_root(folder)
