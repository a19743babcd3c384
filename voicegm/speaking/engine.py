"""A speech engine in a worker process: pyttsx3, unless another is named.

An engine's failures look like success, so only a file with sound in it counts.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

from voicegm.sound import Clip
from voicegm.table.problem import Problem
from voicegm.worker import Worker, WorkerGoneError

_TRIES = 2
_NO_VOICE = {"win32": "no_voice_on_windows", "darwin": "no_voice_on_macos"}  # for the remedy
_FAINTEST = 0.01  # of full scale: a file with no higher peak holds no speech


@dataclass(frozen=True)
class Patience:
    """Seconds, after which an engine is taken to hang."""

    start: float = 6.0  # a cold start on a busy machine takes about 2
    sentence: float = 2.0  # eSpeak NG takes 0.01
    letter: float = 0.01  # a sixth of the time that it takes to say one


_USUAL_PATIENCE = Patience()


class Engine:
    """`voices` are for the worker to choose from, best first. pyttsx3's takes accents."""

    def __init__(
        self,
        voices: Sequence[str],
        module: str = f"{__package__}.engine_worker",
        patience: Patience = _USUAL_PATIENCE,
    ) -> None:
        self._voices = tuple(voices)
        self._module = module
        self._patience = patience
        self.voice_name = ""  # known after the first sentence, if a voice fits the language
        self._start()

    def render(self, text: str, words_a_minute: int) -> Clip:
        for _ in range(_TRIES):
            try:
                clip = self._render(text, words_a_minute)
                if np.abs(clip.samples).max(initial=0) > _FAINTEST:
                    return clip
            except (WorkerGoneError, OSError, soundfile.SoundFileError):
                pass
            self._worker.close()
            self._start()
        raise Problem(_NO_VOICE.get(sys.platform, "no_voice"))

    def close(self) -> None:
        self._worker.close()

    def _start(self) -> None:
        self._worker = Worker(self._module)
        with suppress(WorkerGoneError):  # the first sentence tells that
            self._worker.send(self._voices)
        self._warming_up = self._patience.start

    def _render(self, text: str, words_a_minute: int) -> Clip:
        timeout = self._warming_up + self._patience.sentence + self._patience.letter * len(text)
        with TemporaryDirectory(prefix="voicegm-", ignore_cleanup_errors=True) as folder:
            file = Path(folder) / "sentence.wav"
            self._worker.send((text, words_a_minute, str(file)))
            self.voice_name = self._worker.receive(timeout)
            self._warming_up = 0
            # Read by its content: macOS writes AIFF, whatever the file's name.
            sound, rate = soundfile.read(file, dtype="float32", always_2d=True)
        return Clip(sound.mean(axis=1), rate)
