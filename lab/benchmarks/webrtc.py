"""WebRTC's echo canceller (AEC3, from the livekit package), as a baseline for the ear's own."""

import numpy as np
from livekit import rtc

from voicegm.hearing.ear import Ear
from voicegm.hearing.utterances import Utterance
from voicegm.sound import RATE, Samples, from_16_bits, to_16_bits

FRAME = RATE // 100  # samples: it takes exactly 10 ms at a time
LAG = 128  # samples by which its output is behind its input


class WebRtcEar:
    """The ear behind that canceller. It is told of no played sound, so its own does nothing."""

    def __init__(self, channels: int) -> None:
        self._ear = Ear(channels)
        self._module = rtc.AudioProcessingModule(echo_cancellation=True)
        self._waiting = np.zeros((0, channels + 1), np.float32)  # less than a frame; played last
        self._lag_left = LAG

    def feed(self, heard: Samples, played: Samples) -> list[Utterance]:
        waiting = np.concatenate([self._waiting, np.column_stack([heard, played])])
        whole = len(waiting) - len(waiting) % FRAME
        self._waiting = waiting[whole:]
        frames = np.split(to_16_bits(waiting[:whole]), whole // FRAME)
        cleaned = from_16_bits(np.concatenate([self._cancel(frame) for frame in frames]))
        cleaned, self._lag_left = cleaned[self._lag_left :], 0
        return self._ear.feed(cleaned, np.zeros(len(cleaned), np.float32))

    def _cancel(self, frame):
        """(FRAME, channels + 1) to (FRAME, channels), in 16 bits."""
        heard = rtc.AudioFrame(frame[:, :-1].tobytes(), RATE, frame.shape[1] - 1, FRAME)
        self._module.process_reverse_stream(rtc.AudioFrame(frame[:, -1].tobytes(), RATE, 1, FRAME))
        self._module.process_stream(heard)
        return np.array(heard.data).reshape(FRAME, -1)
