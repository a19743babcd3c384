"""Opening an audio file by its content, whatever its name says."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, BinaryIO

import numpy as np
import soundfile

from voicegm.devices.ffmpeg import decoding, format_of
from voicegm.devices.wav_header import WithOpenLength, find_sound_chunk
from voicegm.sound import Samples
from voicegm.table.problem import Problem

_SIGNATURE = 12  # bytes that tell one format from another
_QUIET_FORMATS = (b"fLaC", b"OggS", b"FORM")  # any other may go to the MP3 decoder, which prints
_UNKNOWN_LENGTH = 2**62  # frames: libsndfile gives at least this where a header gives none
_LARGEST_PIPED = 256_000_000  # bytes
_STANDARD_ERROR = 2
_hushing = Lock()


@dataclass(frozen=True)
class Source:
    rate: int
    channels: int
    read: Callable[[int], Samples]  # (frames, channels), or fewer at the end
    frames: int | None = None  # where the header can be trusted
    is_cut_short: bool = False


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Or soundfile seeks after every block, which clicks in MP3 and fails in streamed FLAC."""
        return False


@contextmanager
def open_source(file: Path) -> Iterator[Source]:
    name = str(file)
    try:
        with ExitStack() as stack:
            raw: BinaryIO = stack.enter_context(file.open("rb", buffering=0))
            if not raw.seekable():  # a pipe
                file = Path(stack.enter_context(TemporaryDirectory(prefix="voicegm-"))) / "piped"
                _spool(raw, file)
                raw = stack.enter_context(file.open("rb", buffering=0))
            start = raw.read(_SIGNATURE)
            if not start:
                raise Problem("empty_audio", file=name)
            if format := format_of(start):
                decoded = stack.enter_context(decoding(file, format, name))
                yield Source(decoded.rate, decoded.channels, decoded.read)
            else:
                yield _with_libsndfile(raw, start.startswith(_QUIET_FORMATS), stack)
    except FileNotFoundError:
        raise Problem("no_such_file", file=name) from None
    except soundfile.SoundFileError as fault:
        raise Problem("broken_audio", file=name) from fault
    except OSError as fault:
        raise Problem("cannot_read", file=name, cause=fault.strerror) from fault


def _with_libsndfile(raw: BinaryIO, is_quiet: bool, stack: ExitStack) -> Source:
    chunk = find_sound_chunk(raw)
    raw.seek(0)
    # A descriptor of its own: libsndfile closes the one of a file that it cannot read.
    content: Any = (
        WithOpenLength(raw, chunk) if chunk and chunk.is_unfilled else os.dup(raw.fileno())
    )
    with nullcontext() if is_quiet else _hushed():
        audio = stack.enter_context(_Forwards(content))
    is_mp3 = audio.subtype.startswith("MPEG")

    def read(frames: int) -> Samples:
        with _hushed() if is_mp3 else nullcontext():
            return np.asarray(audio.read(frames, dtype="float32", always_2d=True))

    is_counted = audio.frames < _UNKNOWN_LENGTH and not is_mp3  # an MP3's may be a guess
    frames = audio.frames if is_counted else None
    return Source(
        audio.samplerate, audio.channels, read, frames, bool(chunk and chunk.is_cut_short)
    )


def _spool(pipe: BinaryIO, file: Path) -> None:
    with file.open("wb") as out:
        while out.tell() < _LARGEST_PIPED and (content := pipe.read(2**16)):
            out.write(content)


@contextmanager
def _hushed() -> Iterator[None]:
    """The MP3 decoder writes its notes straight to the process's standard error."""
    with _hushing, Path(os.devnull).open("wb") as nowhere:
        kept = os.dup(_STANDARD_ERROR)
        try:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
            yield
        finally:
            os.dup2(kept, _STANDARD_ERROR)
            os.close(kept)
