"""Audio files, read as the microphone is: at voicegm's own rate."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegm.problem import Problem
from voicegm.sound import RATE, Samples

MOST_CHANNELS = 16
LOWEST_RATE = 4_000
HIGHEST_RATE = 384_000
_BLOCK = 65_536  # samples read at a time


def read_audio(file: Path, longest: float) -> Samples:
    """The whole file as (samples, channels). One of over `longest` seconds is refused."""
    blocks, length = [], 0
    for block in stream_audio(file):
        blocks.append(block)
        length += len(block)
        if length > longest * RATE:
            raise Problem("long_audio", file=str(file), most=round(longest))
    return np.concatenate(blocks)


def stream_audio(file: Path) -> Iterator[Samples]:
    """Blocks of (samples, channels), at least one."""
    with _opened(file) as audio:
        if audio.channels > MOST_CHANNELS:
            raise Problem("many_channels", file=str(file), most=MOST_CHANNELS)
        if not LOWEST_RATE <= audio.samplerate <= HIGHEST_RATE:
            raise Problem("odd_rate", file=str(file), rate=audio.samplerate)
        resampler = soxr.ResampleStream(audio.samplerate, RATE, audio.channels)
        is_last = False
        while not is_last:
            block = audio.read(_BLOCK, dtype="float32", always_2d=True)
            is_last = len(block) < _BLOCK
            block = np.nan_to_num(block, posinf=0, neginf=0)
            yield block if audio.samplerate == RATE else resampler.resample_chunk(block, is_last)


def write_audio(file: Path, sound: Samples) -> None:
    """As floating point, so that it is read back exactly."""
    with file.open("wb") as out:
        soundfile.write(out, sound, RATE, subtype="FLOAT", format="WAV")


@contextmanager
def _opened(file: Path) -> Iterator[soundfile.SoundFile]:
    try:
        with file.open("rb") as raw, soundfile.SoundFile(raw.fileno(), closefd=False) as audio:
            yield audio
    except FileNotFoundError:
        raise Problem("no_such_file", file=str(file)) from None
    except soundfile.SoundFileError as fault:
        raise Problem("broken_audio", file=str(file)) from fault
    except OSError as fault:
        raise Problem("cannot_read", file=str(file), cause=fault.strerror) from fault
