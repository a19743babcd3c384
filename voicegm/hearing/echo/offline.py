"""Removes the played sound from one short recording, with nothing earlier to learn from."""

import numpy as np

from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.echo.response import LEAD, TAPS, fit_echo
from voicegm.hearing.echo.spectra import (
    DECAY,
    FRAME,
    TINY,
    Floats,
    analyse,
    in_bands,
    smoothed,
    squared,
    synthesise,
)
from voicegm.hearing.echo.suppression import band_gains, excess
from voicegm.sound import Samples, to_samples

_FOUND = 7.0  # standard deviations over chance, or there is no echo to remove
_LONGEST_DELAY = to_samples(1)  # either way: the two files may not start together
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
    delay = _find_delay(heard[:, np.argmax(heard.std(axis=0))], played)
    if delay is None:
        return heard
    source = _cut(played, LEAD - delay - TAPS, TAPS + len(heard))
    left = np.stack([channel - fit_echo(channel, source) for channel in heard.T])
    cleaned = _suppress(left, heard.T - left, _cut(played, -delay, len(heard)))
    return np.array(cleaned.T, np.float32, order="C")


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
