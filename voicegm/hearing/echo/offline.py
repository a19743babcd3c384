"""Removes the played sound from one recording, by running the ear's filter over it many times."""

import numpy as np

from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.echo.path import PARTITIONS, EchoPath, most_gain
from voicegm.hearing.echo.spectra import (
    DECAY,
    FRAME,
    HOP,
    TINY,
    Floats,
    Tape,
    analyse,
    in_bands,
    smoothed,
    squared,
    synthesise,
    to_frames,
)
from voicegm.hearing.echo.suppression import band_gains, excess
from voicegm.sound import Samples, to_samples

_FOUND = 7.0  # standard deviations over chance, or there is no echo to remove
_LONGEST_DELAY = to_samples(1)  # either way: the two files may not start together
_PEAK = 0.5  # of the game master's voice, for which the filter's expectations are set
_BEFORE = (PARTITIONS + 2) * HOP  # samples played before the recording, which still ring in it
_LEARNING = to_frames(30)  # of played sound, over all passes, after which the filter gains little
_PASSES = (3, 8)  # two find the drift, and too many would fit the caller
_CAUTION = 0.25  # of the usual doubt, since every pass takes the same sound for new evidence
_DRIFT_DOUBT = 30e-6 * HOP  # samples a block
_FLOOR_QUANTILE = 0.1  # of a band's power, which is about half the noise's mean
_SPILL = 1e-3  # of a frame's power may turn up in any band
_SOUNDING = 0.01  # of the loudest frame's power
_LEAK_QUANTILE = 0.35  # low, as a caller may cover half of the played sound
_LEAST_LEFT = 0.01  # of the echo: a sound that was played only once is fitted no better
_RESIDUE_MARGIN = 8.0  # times the usual residue, which it seldom passes
_NOISE_MARGIN = 4.0  # likewise
_VOICE = 20.0  # dB over those margins, summed over the bands
_SUSTAINED = 7  # frames over which that is averaged
_AROUND = 13  # frames kept round a voice, for its soft edges
_SUPPRESSED = 1.0  # times the usual residue is taken out under a voice


def remove_own_voice(heard: Samples, played: Samples) -> Samples:
    """`heard` (samples, channels) without the echo of `played` (samples,), of any length."""
    if len(heard) < FRAME or not heard.any() or not played.any():
        return heard
    played = played * np.float32(_PEAK / np.abs(played).max())
    delay = _find_delay(heard[:, np.argmax(heard.std(axis=0))], played)
    if delay is None:
        return heard
    lined_up = _cut(played, -delay - _BEFORE, _BEFORE + len(heard) + FRAME)
    left = _subtract(heard, lined_up)
    cleaned = _suppress(left, heard.T - left, lined_up[_BEFORE:][: len(heard)])
    return np.array(cleaned.T, np.float32, order="C")


def _subtract(heard: Floats, played: Floats) -> Floats:
    """What the last pass leaves, as (channels, samples). `played` starts `_BEFORE` earlier."""
    starts = np.arange(0, len(heard), HOP)
    blocks = np.split(np.pad(heard, [(0, -len(heard) % HOP), (0, 0)]).T, len(starts), axis=1)
    levels = played[_BEFORE:][: len(starts) * HOP].reshape(-1, HOP).std(axis=1)
    tape = Tape(len(played))
    tape.append(played)
    path = EchoPath(0, _CAUTION * most_gain(heard, played[_BEFORE:]), played)
    drift = 0.0  # samples a block
    sounding = max(int(np.count_nonzero(levels)), 1)
    for _ in range(np.clip(_LEARNING // sounding, *_PASSES)):
        path.wind_to(tape, _BEFORE)
        left, delays = [], []
        for start, block in zip(starts.tolist(), blocks, strict=True):
            path.timing.advance(drift, _DRIFT_DOUBT)
            left.append(path.subtract(block, tape, _BEFORE + start))
            delays.append(path.timing.delay)
        # The line that the delay followed gives the next pass its start and its drift.
        line = np.polyfit(starts / HOP + 1, delays, 1, w=np.sqrt(levels + TINY))
        drift, path.timing.delay = line.tolist()
    return np.concatenate(left, axis=1)[:, : len(heard)]


def _find_delay(heard: Floats, played: Floats) -> int | None:
    """Negative if `played` starts earlier than the recording."""
    earliest = max(len(played) - len(heard), 0) + _LONGEST_DELAY
    latest = max(len(heard) - len(played), 0) + _LONGEST_DELAY
    scores = correlate(heard, _cut(played, -latest, latest + len(heard) + earliest)).scores()
    return int(np.argmax(scores)) - earliest if scores.max() >= _FOUND else None


def _cut(sound: Floats, start: int, length: int) -> Floats:
    """With silence wherever `sound` does not reach."""
    part = sound[max(start, 0) : max(start + length, 0)]
    before = min(max(-start, 0), length)
    return np.pad(part, (before, length - before - len(part)))


def _suppress(left: Floats, echo: Floats, played: Floats) -> Floats:
    """Turn (channels, samples) down to the room's noise, except where a voice stands out."""
    spectra = analyse(left)
    power = in_bands(squared(spectra).mean(axis=0))
    floor = 2 * np.quantile(power, _FLOOR_QUANTILE, axis=0)
    residue = _usual_residue(np.maximum(power - floor, 0), played)
    residue = np.maximum(residue, _LEAST_LEFT * in_bands(squared(analyse(echo)).mean(axis=0)))
    over = np.minimum(excess(power, _RESIDUE_MARGIN * residue + _NOISE_MARGIN * floor), 2 * _VOICE)
    has_voice = smoothed(1.0 * (smoothed(over, _SUSTAINED) > _VOICE), _AROUND) > 0
    unwanted = np.where(has_voice[:, None], _SUPPRESSED * residue, power)
    return synthesise(spectra * band_gains(spectra, unwanted, floor), left.shape[1])


def _usual_residue(power: Floats, played: Floats) -> Floats:
    """The part of `power` (frames, BANDS) that follows the played sound's envelope."""
    envelope = in_bands(squared(analyse(played)))
    envelope += _SPILL * envelope.mean(axis=1, keepdims=True)
    for frame in range(1, len(envelope)):
        envelope[frame] = np.maximum(envelope[frame], DECAY * envelope[frame - 1])
    loudness = envelope.sum(axis=1)
    leaks = (power / (envelope + TINY))[loudness >= _SOUNDING * loudness.max()]
    residue: Floats = np.quantile(leaks, _LEAK_QUANTILE, axis=0) * envelope
    return residue
