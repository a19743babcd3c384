"""Audio files, read as the microphone is: at voicegm's own rate."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegm.devices.decoding import open_source
from voicegm.devices.source import Source
from voicegm.sound import RATE, Samples, with_channels
from voicegm.table.problem import Problem

MOST_CHANNELS = 16
LOWEST_RATE = 4_000
HIGHEST_RATE = 384_000
_LOUDEST = 2.0**16  # times full scale: some programs write 16-bit values as floating point


@dataclass(frozen=True)
class Audio:
    samples: Samples  # (samples, channels), at voicegm's rate
    file_rate: int  # nothing above half of this was recorded
    was_mended: bool  # some samples were no numbers, and are now 0


def read_audio(file: Path, longest: float) -> Samples:
    """The whole file as (samples, channels). One of over `longest` seconds is refused."""
    return load_audio(file, longest).samples


def load_audio(file: Path, longest: float) -> Audio:
    """As `read_audio`, with the rate that the file had."""
    too_long = Problem("long_audio", file=str(file), most=round(longest))
    with open_source(file) as source:
        _check(source, file)
        if source.promised > longest:
            raise too_long
        parts, length = [], 0
        for part in _parts(source, file):
            parts.append(part)
            length += len(part.samples)
            if length > longest * RATE:
                raise too_long
    if source.is_cut_short or length / RATE < source.promised:
        raise Problem("cut_audio", file=str(file))
    if not length:
        raise Problem("empty_audio", file=str(file))
    return Audio(
        np.concatenate([part.samples for part in parts]),
        min(part.file_rate for part in parts),
        any(part.was_mended for part in parts),
    )


def stream_audio(file: Path) -> Iterator[Samples]:
    """Blocks of (samples, channels), at least one. A file that a crash cut short gives its rest."""
    with open_source(file) as source:
        _check(source, file)
        yield from (part.samples for part in _parts(source, file))
        yield np.zeros((0, source.channels), np.float32)


def write_audio(file: Path, sound: Samples) -> None:
    file.write_bytes(as_wav(sound))  # soundfile would swallow the error of a full disk


def as_wav(sound: Samples) -> bytes:
    """As floating point, so that it is read back exactly."""
    content = BytesIO()
    soundfile.write(content, sound, RATE, subtype="FLOAT", format="WAV")
    return content.getvalue()


def as_recorded_at(sound: Samples, rate: int) -> Samples:
    """With only the frequencies that a file of that rate can hold."""
    if rate >= RATE:
        return sound
    return np.asarray(soxr.resample(soxr.resample(sound, RATE, rate), rate, RATE), np.float32)


def _check(source: Source, file: Path) -> None:
    if not source.channels:
        raise Problem("broken_audio", file=str(file))
    if source.channels > MOST_CHANNELS:
        raise Problem("many_channels", file=str(file), most=MOST_CHANNELS)
    _check_rate(source.rate, file)


def _check_rate(rate: int, file: Path) -> None:
    if not LOWEST_RATE <= rate <= HIGHEST_RATE:
        raise Problem("odd_rate", file=str(file), rate=rate)


def _parts(source: Source, file: Path) -> Iterator[Audio]:
    """All with the source's channels, though a file may change them or its rate on the way."""
    for rate, blocks in groupby(source.blocks, lambda block: block.rate):
        _check_rate(rate, file)
        resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, source.channels)
        for block, _ in blocks:
            is_sound = np.abs(block) <= _LOUDEST  # and so is no NaN
            if is_mended := not is_sound.all():
                block = np.where(is_sound, block, np.float32(0))
            block = with_channels(block, source.channels)
            yield Audio(resampler.resample_chunk(block) if resampler else block, rate, is_mended)
        if resampler:
            rest = np.zeros((0, source.channels), np.float32)
            yield Audio(resampler.resample_chunk(rest, last=True), rate, False)
