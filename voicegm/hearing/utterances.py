"""Finds where speech starts and ends, given each frame's power and what else could explain it."""

from dataclasses import dataclass

import numpy as np

from voicegm.hearing.echo.spectra import BAND_WIDTHS, BANDS, DECAY, Floats, Tape, to_frames
from voicegm.hearing.echo.suppression import excess
from voicegm.sound import Samples

LONGEST = to_frames(8)
_PAUSE = to_frames(0.2)  # of silence ends an utterance
_LULL = to_frames(0.08)  # and after this much, it has probably ended
_LOOK_BACK = to_frames(0.4)  # the longest soft start, such as the "s" of "stop"
HISTORY = LONGEST + to_frames(1.5)  # frames that an utterance and its lead-in can span

_QUIETEST = 1e-9  # power per bin, -90 dB: the floor in digital silence
_FLOOR_SMOOTHING = 0.25  # per frame
_FLOOR_STRETCH = to_frames(0.2)
_FLOOR_STRETCHES = 8  # the floor is the least of these: speech dips within 1.6 s, a machine not
_FLOOR_BIAS = 1 + 2.2 / np.sqrt(BAND_WIDTHS)  # the mean of noise over its least, by band width

_NOISE_MARGIN = 4.0  # times the floor, which noise alone seldom passes in any band
_RESIDUE_MARGIN = 6.0  # times the predicted residue, likewise
_LOUD = 25.0  # dB over the margins, summed over the bands
_SOFT = 4.0  # the same for the faint edges of a word, with half the margins
_SUSTAINED = 5  # loud frames, 80 ms: longer than a tick
_SUSTAINED_WITHIN = 7  # frames
_RISE = 2.0  # times the power just before: a room that rings on only ever fades
_START_RANGE = 10 ** (-35 / 10)  # of the loudest frame: below this is breath or a recording's hiss
_END_RANGE = 10 ** (-27 / 10)  # below this is the room ringing on
_CLOSURE = 5  # frames of silence inside a word, as between the "s" and the "p" of "speak"
_HISS = 3  # frames that a sound before such a silence must last, to be more than a tick


@dataclass(frozen=True)
class Utterance:
    """`offset`, `start` and `end` are on the clock: counts of input samples."""

    samples: Samples  # (samples, channels), own sound removed, with a lead-in and the tail
    offset: int  # of samples[0]
    start: int
    end: int
    over_own_voice: bool


@dataclass(frozen=True)
class Span:
    """Frames from `first` up to, but not including, `stop`."""

    first: int
    stop: int
    level: float  # mean power above the background, summed over the bins


class NoiseFloor:
    """The room's steady noise in each band, from the quietest moments of the recent past."""

    def __init__(self) -> None:
        self._smooth: Floats = np.zeros(BANDS)
        self._least = np.full((_FLOOR_STRETCHES, BANDS), np.inf)
        self._frames = 0

    def update(self, power: Floats) -> Floats:
        self._frames += 1
        self._smooth += max(_FLOOR_SMOOTHING, 1 / self._frames) * (power - self._smooth)
        stretch, within = divmod(self._frames, _FLOOR_STRETCH)
        least = self._least[stretch % _FLOOR_STRETCHES]
        settling = self._frames <= 2 / _FLOOR_SMOOTHING
        least[:] = self._smooth if within == 0 or settling else np.minimum(least, self._smooth)
        floor: Floats = np.maximum(self._least.min(axis=0) * _FLOOR_BIAS, _QUIETEST)
        return floor


def unexplained(floor: Floats, residue: Floats) -> Floats:
    """The power above which a band holds more than noise and own sound."""
    return _NOISE_MARGIN * floor + _RESIDUE_MARGIN * residue


class SpeechFinder:
    def __init__(self) -> None:
        self.first: int | None = None  # frame at which the speech in progress began
        self._power = Tape(HISTORY, BANDS)
        self._whole = Tape(2 * _SUSTAINED_WITHIN, BANDS)
        self._residue = Tape(HISTORY, BANDS)
        self._loud = Tape(_SUSTAINED_WITHIN)
        self._afterglow: Floats = np.zeros(BANDS)  # of the last utterance, in the room
        self._free_from = 0  # frame before which all is dealt with
        self._last_sound = 0
        self._peak = 0.0

    def abandon(self) -> None:
        """What was taken for speech was not."""
        self.first = None
        self._free_from = self._power.end
        self._loud = Tape(_SUSTAINED_WITHIN)

    def step(self, power: Floats, floor: Floats, residue: Floats, whole: Floats) -> Span | None:
        """Take the next frame, as arrays (BANDS,). Give the speech that has just ended.

        `power` leaves out the frequencies of a ringing tone, and `whole` does not.
        """
        self._whole.append(whole[None])
        self._afterglow *= DECAY
        residue = residue + self._afterglow
        self._power.append(power[None])
        self._residue.append(residue[None])
        now = self._power.end
        limit = unexplained(floor, residue)
        over = float(excess(power, limit))
        self._loud.append(np.array([over > _LOUD], np.float32))
        if self.first is None:
            earliest = now - _SUSTAINED_WITHIN - _LOOK_BACK
            if not self._has_risen(limit) or not (span := self._locate(earliest, floor)):
                return None
            self.first, self._last_sound = span.first, now
            self._peak = float(_level(self._power.read(span.first, now), limit).max())
        level = float(_level(power, limit))
        self._peak = max(self._peak, level)
        if over > _LOUD / 2 and level > _END_RANGE * self._peak:
            self._last_sound = now
        has_paused = now - self._last_sound >= _PAUSE
        if not has_paused and now - self.first < LONGEST:
            return None
        # Look again, knowing the loudest moment and whether the floor has risen meanwhile.
        span = self._locate(self.first, floor)
        self.abandon()
        self._free_from = self._last_sound
        if has_paused:
            self._afterglow = np.median(self._whole.last(_SUSTAINED), axis=0) / _RISE
        return span

    def ending(self, floor: Floats) -> Span | None:
        """The speech in progress, at the one frame when it first seems to be over."""
        if self.first is None or self._power.end - self._last_sound != _LULL:
            return None
        return self._locate(self.first, floor)

    def _has_risen(self, limit: Floats) -> bool:
        if self._loud.last(_SUSTAINED_WITHIN).sum() < _SUSTAINED:
            return False
        before = self._whole.last(2 * _SUSTAINED_WITHIN)[:_SUSTAINED_WITHIN].mean(axis=0)
        lately = self._power.last(_SUSTAINED_WITHIN).mean(axis=0)
        return bool(excess(lately, np.maximum(limit, _RISE * before)) > _LOUD / 2)

    def _locate(self, earliest: int, floor: Floats) -> Span | None:
        earliest, now = max(earliest, self._free_from), self._power.end
        power = self._power.read(earliest, now)
        limit = unexplained(floor, self._residue.read(earliest, now))
        level = _level(power, limit / 2)
        audible = level > _START_RANGE * level.max()
        over = excess(power, limit)
        loud = (over > _LOUD) & (level > _END_RANGE * level.max())
        sustained = np.convolve(loud, np.ones(_SUSTAINED_WITHIN))[: len(loud)] >= _SUSTAINED
        if not sustained.any():
            return None
        stretch = max(int(np.argmax(sustained)) - _SUSTAINED_WITHIN + 1, 0)
        core = stretch + int(np.argmax(loud[stretch:]))
        soft = (excess(power, limit / 2) > _SOFT) & audible
        last = np.flatnonzero((over > _LOUD / 2) & (level > _END_RANGE * level.max()))[-1]
        first = earliest + _walk_back(soft[:core].tolist())
        return Span(first, earliest + int(last) + 1, float(level[loud].mean()))


def _level(power: Floats, limit: Floats) -> Floats:
    level: Floats = np.maximum(power - limit, 0) @ BAND_WIDTHS
    return level


def _walk_back(soft: list[bool]) -> int:
    """Where the sound that runs up to the end of `soft` began."""
    first = len(soft)
    for frame in reversed(range(len(soft))):
        gap = first - frame - 1
        if gap > _CLOSURE:
            break
        if soft[frame] and (gap == 0 or sum(soft[max(frame - _HISS + 1, 0) : frame + 1]) == _HISS):
            first = frame
    return first
