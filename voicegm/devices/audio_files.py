"""Audio files, read as the microphone is: at voicegm's own rate."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegm.devices.audio_sources import Source, open_source
from voicegm.sound import RATE, Samples
from voicegm.table.problem import Problem

MOST_CHANNELS = 16
LOWEST_RATE = 4_000
HIGHEST_RATE = 384_000
_BLOCK = 65_536  # samples read at a time
_LOUDEST = 2.0**16  # times full scale: some programs write 16-bit values as floating point
_ROUNDING = 0.01  # seconds by which a file may fall short of its header


@dataclass(frozen=True)
class Audio:
    samples: Samples  # (samples, channels), at voicegm's rate
    file_rate: int  # nothing above half of this was recorded


def read_audio(file: Path, longest: float) -> Samples:
    """The whole file as (samples, channels). One of over `longest` seconds is refused."""
    return load_audio(file, longest).samples


def load_audio(file: Path, longest: float) -> Audio:
    """As `read_audio`, with the rate that the file had."""
    too_long = Problem("long_audio", file=str(file), most=round(longest))
    with open_source(file) as source:
        _check(source, file)
        claimed = (source.frames or 0) / source.rate
        if claimed > longest:
            raise too_long
        blocks, length = [], 0
        for block in _blocks(source):
            blocks.append(block)
            length += len(block)
            if length > longest * RATE:
                raise too_long
    if source.is_cut_short or length / RATE < claimed - _ROUNDING:
        raise Problem("cut_audio", file=str(file))
    if not length:
        raise Problem("empty_audio", file=str(file))
    return Audio(np.concatenate(blocks), source.rate)


def stream_audio(file: Path) -> Iterator[Samples]:
    """Blocks of (samples, channels), at least one. A file that a crash cut short gives its rest."""
    with open_source(file) as source:
        _check(source, file)
        yield from _blocks(source)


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
    if source.channels > MOST_CHANNELS:
        raise Problem("many_channels", file=str(file), most=MOST_CHANNELS)
    if not LOWEST_RATE <= source.rate <= HIGHEST_RATE:
        raise Problem("odd_rate", file=str(file), rate=source.rate)


def _blocks(source: Source) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(source.rate, RATE, source.channels)
    is_last = False
    while not is_last:
        block = source.read(_BLOCK)
        is_last = len(block) < _BLOCK
        block = np.where(np.abs(block) <= _LOUDEST, block, np.float32(0))  # and so is no NaN
        yield block if source.rate == RATE else resampler.resample_chunk(block, is_last)
