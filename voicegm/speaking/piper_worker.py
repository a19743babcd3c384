"""Piper, in a process of its own: it is an optional extra, and under the GPL."""

import os
import wave
from importlib import import_module
from pathlib import Path
from typing import Any

from voicegm.worker import Parent

_OWN_PACE = 165  # words a minute, roughly, when nothing is stretched


def main() -> None:
    parent = Parent()
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # the runtime that Piper uses must not call home
    import_module("onnxruntime").disable_telemetry_events()
    piper = import_module("piper")
    voice = None
    for text, (folder,), words_a_minute, file in parent.messages():
        voice = voice or _load(piper, Path(folder))
        pace = piper.SynthesisConfig(length_scale=_OWN_PACE / words_a_minute)
        with wave.open(file, "wb") as out:
            voice.synthesize_wav(text, out, pace)
        parent.send(file)


def _load(piper: Any, folder: Path) -> Any:
    voice = piper.PiperVoice.load(min(folder.glob("[!.]*.onnx")))
    if voice.config.phoneme_type != piper.PhonemeType.ESPEAK:
        raise SystemExit("other kinds of voice may download what they lack")
    return voice


if __name__ == "__main__":
    main()
