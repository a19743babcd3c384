"""The system's speech engine, through pyttsx3. Its failures look like success."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
import soxr

from voicegm.problem import Problem
from voicegm.sound import RATE, Samples
from voicegm.worker import Worker, WorkerGoneError

_TIMEOUT = 10.0  # seconds: a sentence takes 0.01, and a cold start on a busy machine about 2
_TRIES = 2
_FAINTEST = 0.01  # of full scale: a file with no higher peak holds no speech


class Engine:
    def __init__(
        self, accents: Sequence[str], module: str = f"{__package__}.engine_worker"
    ) -> None:
        self._accents = tuple(accents)
        self._module = module
        self._worker = Worker(module)

    def render(self, text: str, words_a_minute: int) -> Samples:
        for _ in range(_TRIES):
            try:
                sound = self._render(text, words_a_minute)
                if len(sound) and np.abs(sound).max() > _FAINTEST:
                    return sound
            except (WorkerGoneError, OSError, soundfile.SoundFileError):
                pass
            self._worker.close()
            self._worker = Worker(self._module)
        raise Problem("no_voice")

    def close(self) -> None:
        self._worker.close()

    def _render(self, text: str, words_a_minute: int) -> Samples:
        with TemporaryDirectory(prefix="voicegm-") as folder:
            file = Path(folder) / "sentence.wav"
            self._worker.send((text, self._accents, words_a_minute, str(file)))
            self._worker.receive(_TIMEOUT)
            # Read by its content: macOS writes AIFF, whatever the file's name.
            sound, rate = soundfile.read(file, dtype="float32", always_2d=True)
        return np.asarray(soxr.resample(sound.mean(axis=1), rate, RATE), np.float32)
