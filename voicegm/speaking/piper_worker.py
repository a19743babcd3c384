"""Piper, in a process of its own: it is an optional extra, and under the GPL."""

import wave
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from voicegm.models.running import onnx_runtime
from voicegm.worker import messages_from

_OWN_PACE = 165  # words a minute, roughly, when nothing is stretched


def serve(parent: Connection) -> None:
    messages = messages_from(parent)
    onnx_runtime()  # before Piper imports it
    piper = import_module("piper")
    folder = Path(next(messages)[0])
    voice = _load(piper, folder)  # while the parent is still loading
    for text, words_a_minute, file in messages:
        pace = piper.SynthesisConfig(length_scale=_OWN_PACE / words_a_minute)
        with wave.open(file, "wb") as out:
            voice.synthesize_wav(text, out, pace)
        parent.send(folder.name)


def _load(piper: Any, folder: Path) -> Any:
    voice = piper.PiperVoice.load(min(folder.glob("[!.]*.onnx")))
    if voice.config.phoneme_type != piper.PhonemeType.ESPEAK:
        raise SystemExit("other kinds of voice may download what they lack")
    return voice
