"""Piper's voices, from their hub."""

import json
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import soxr
from huggingface_hub import hf_hub_download

from voicegm.models.running import onnx_runtime
from voicegm.sound import RATE, Samples

TRAINING_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
UNHEARD_VOICE = "en_GB-cori-high"  # it neither trains the network nor calibrates it


def piper(text: str, voice: str, stretch: float = 1.0) -> Samples:
    speaker = _load(voice)
    pace = import_module("piper").SynthesisConfig(length_scale=stretch)
    sound = np.concatenate([part.audio_float_array for part in speaker.synthesize(text, pace)])
    sound = sound[: np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 100)[-1]]
    return soxr.resample(sound, speaker.config.sample_rate, RATE)


@cache
def _load(voice: str):
    runtime = onnx_runtime()  # before Piper imports it
    library = import_module("piper")
    path = f"en/{voice.replace('-', '/')}/{voice}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", path + end) for end in ("", ".json"))
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    return library.PiperVoice(
        session=runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
        config=library.PiperConfig.from_dict(json.loads(Path(config).read_bytes())),
    )
