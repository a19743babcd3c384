"""What one would try in place of the judge. It never abstains."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from voicegm.hearing.decision import Evidence, Start
from voicegm.hearing.judge import Take, warp
from voicegm.hearing.judge.spectrum import HOP, Floats, mel_power, spectra
from voicegm.sound import Samples, to_seconds
from voicegm.table.verdict import Verdict

CEPSTRA = 40
TILT_CEPSTRA = 4  # mostly the microphone's doing, so most of their mean is taken out
HELD_FRAMES = 8  # a sound this long is speech, and not a tick


class NearestTake:
    """Plain dynamic time warping of each take's cepstra onto the start of the race."""

    def __init__(self, takes: Sequence[Take]) -> None:
        self._pairs = [(take.player, take.phrase) for take in takes]
        loud = [cepstra[:length] for cepstra, length, _ in (_cepstra(t.samples) for t in takes)]
        self._lengths = np.array([len(take) for take in loud])
        longest = self._lengths.max()
        self._takes = np.stack([np.pad(t, ((0, longest - len(t)), (0, 0))) for t in loud], axis=2)

    def hear(self, race: Samples) -> Verdict:
        cepstra, _, onset = _cepstra(race)
        totals = warp.totals(cepstra[: 2 * len(self._takes)] @ self._takes)
        best = (totals[0, :3].max(axis=0) / self._lengths).argmax()
        return Verdict("call", *self._pairs[best], to_seconds(onset * HOP))


class NearestTakeJudge:
    """The same in a game, where it is sure of every sound and learns nothing."""

    def __init__(self, takes: Sequence[Take]) -> None:
        self.phrases = {take.phrase for take in takes}
        self._nearest = NearestTake(takes) if takes else None

    def examine(self, race: Samples) -> Evidence:
        verdict, sure = self._nearest.hear(race), np.full((1, 1), 30.0)
        start = Start(verdict.onset, sure, 0, -sure, -sure, 0, 0 * sure)
        return Evidence((verdict.player,), (verdict.phrase,), (start,))

    def hear(self, race: Samples) -> Verdict:
        return self._nearest.hear(race)

    def has_a_voice(self, sound: Samples) -> bool:
        return True

    def learn(self, race: Samples, player: str, phrase: str) -> None:
        return None


def _cepstra(samples: Samples) -> tuple[Floats, int, int]:
    """(frames, CEPSTRA) of length 1 from the onset on, how many of them are loud, and the onset."""
    power = mel_power(spectra(samples)).mean(axis=0) + 1e-12
    level = 10 * np.log10(power[:, 3:].sum(axis=1))
    held = sliding_window_view(level, HELD_FRAMES).min(axis=1)
    noise, peak = max(np.percentile(level, 10), held.max() - 40), held.max()
    onset = int(np.argmax(held > max(peak - 17, noise + 6)))
    while onset > 0 and level[onset - 1] > max(noise + 5, peak - 28):
        onset -= 1
    length = int(np.flatnonzero(level > peak - 13)[-1]) + 1 - onset
    cepstra = fft.dct(np.log(power[onset:] + power.max() * 1e-6))[:, 1 : CEPSTRA + 1]
    cepstra[:, :TILT_CEPSTRA] -= 0.8 * cepstra[:length, :TILT_CEPSTRA].mean(axis=0)
    return cepstra / (np.linalg.norm(cepstra, axis=1, keepdims=True) + 1e-9), length, onset
