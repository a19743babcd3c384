"""What the network reads: Whisper's own spectrogram, always at the same loudness."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegm.sound import RATE, Samples

BANDS = 80
HOP = 160
STEP_FRAMES = 4  # to each step of the network, which is 40 ms
_WINDOW = 400
_DECADES = 8  # that are kept below the loudest band
_LOUDEST = 1.2  # what Whisper reads for the loudest band of clear speech


def _filters() -> Samples:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz."""
    mels = np.linspace(0, 15 + 27 * np.log(8) / np.log(6.4), BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = [np.interp(hertz, three, [0, 1, 0]) for three in sliding_window_view(edges, 3)]
    filters: Samples = (np.transpose(triangles) * 2 / (edges[2:] - edges[:-2])).astype(np.float32)
    return filters


_FILTERS = _filters()
_TAPER = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)


def spectrogram(samples: Samples, hop: int = HOP) -> Samples:
    """(samples,) -> (frames, BANDS), in whole steps. Training varies `hop`, and so the pace."""
    frames = max(len(samples) // (hop * STEP_FRAMES), 1) * STEP_FRAMES
    padded = np.pad(samples, (_WINDOW // 2, _WINDOW + STEP_FRAMES * hop))
    windows = sliding_window_view(padded, _WINDOW)[::hop][:frames] * _TAPER
    decades = np.log10(np.square(np.abs(np.fft.rfft(windows))) @ _FILTERS + 1e-20)
    levels: Samples = np.maximum(decades - decades.max(), -_DECADES) / 4 + _LOUDEST
    return levels.astype(np.float32)
