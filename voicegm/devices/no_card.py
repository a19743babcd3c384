"""In place of a sound card: silence both ways, counted by the computer's own clock."""

import time

import numpy as np

from voicegm.sound import RATE, Clip, Samples, silence


class NoCard:
    channels = 1
    latency = 0
    overflows = 0
    has_microphone = False
    is_filtered = False

    def __init__(self) -> None:
        self._began = time.perf_counter()
        self._position = 0
        self._busy_until = 0

    def moment_of(self, seconds: float) -> int:
        return round((seconds - self._began) * RATE)

    def read(self, samples: int) -> tuple[Samples, Samples]:
        self._position += samples
        time.sleep(max(self._began + self._position / RATE - time.perf_counter(), 0))
        return np.zeros((samples, 1), np.float32), np.zeros(samples, np.float32)

    def play(self, clip: Clip, follows: bool = False) -> int:
        start = max(self.moment_of(time.perf_counter()), self._busy_until if follows else 0)
        self._busy_until = start + clip.length
        return start

    def close(self) -> None:
        pass


def unspoken(sentence: str, words_a_minute: int) -> Clip:
    """A sound that nobody hears, as long as the sentence would be: captions keep a voice's pace."""
    return Clip(silence(len(sentence.split()) * 60 / words_a_minute) + np.float32(0.1))
