"""Piper, in a process of its own: it is an optional extra, and under the GPL."""

import json
import wave
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from voicegm.models.running import onnx_runtime
from voicegm.text_files import read_text
from voicegm.worker import messages_from

_OWN_PACE = 165  # words a minute, roughly, when nothing is stretched


def serve(parent: Connection) -> None:
    messages = messages_from(parent)
    runtime = onnx_runtime()  # before Piper imports it
    piper = import_module("piper")
    folder = Path(next(messages)[0])
    voice = _load(piper, runtime, folder)  # while the parent is still loading
    for text, words_a_minute, file in messages:
        pace = piper.SynthesisConfig(length_scale=_OWN_PACE / words_a_minute)
        with wave.open(file, "wb") as out:
            voice.synthesize_wav(text, out, pace)
        parent.send(folder.name)


def _load(piper: Any, runtime: Any, folder: Path) -> Any:
    file = min(folder.glob("[!.]*.onnx"))
    config = piper.PiperConfig.from_dict(json.loads(read_text(Path(f"{file}.json"))))
    if config.phoneme_type != piper.PhonemeType.ESPEAK:
        raise SystemExit("other kinds of voice may download what they lack")
    # Piper's own session keeps idle threads spinning, which takes the cores from the ear.
    options = runtime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = runtime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
    return piper.PiperVoice(session=session, config=config)
