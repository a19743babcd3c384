"""Decoding a sound file by its content, whatever its name says.

libsndfile reads the plain formats, which voicegm itself stores. PyAV reads all the others: it
takes 0.1 s to load, and is slower on short files.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Literal

import numpy as np
import soundfile

from voicegm.sound import Samples
from voicegm.table.problem import Problem

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

_PLAIN = (b"RIFF", b"RIFX", b"FORM", b"fLaC", b"OggS")  # how WAV, AIFF, FLAC and Ogg begin
_BYTE_ORDERS: dict[bytes, Literal["little", "big"]] = {
    b"RIFF": "little",
    b"RIFX": "big",
    b"FORM": "big",
}
# FFmpeg's names. None of these can name other files or addresses, as a playlist does.
_FORMATS = "wav,w64,flac,ogg,mp3,aiff,caf,mov,aac,amr,matroska,asf,au,wv,voc,nistsphere,ircam"
_COUNTED = ("flac", "caf", "mov")  # their headers have the length, and FFmpeg need not guess it
_PADDING = 0.3  # seconds that an encoder may add to that length
_ROUNDING = 0.01  # seconds by which a plain file may fall short of its header
_UNKNOWN_LENGTH = 2**62  # frames: libsndfile gives at least this where a header gives none
_PLACEHOLDER = 0x7E00_0000  # recorders that cannot know the length write 0, or this much or more
_SLACK = 64  # bytes: some writers count the header in the length
_LARGEST_PIPED = 256_000_000  # bytes
_BLOCK = 65_536  # samples handed on at a time


@dataclass(frozen=True)
class Source:
    rate: int
    channels: int
    blocks: Iterator[Samples]  # (frames, channels)
    promised: float  # seconds that it has at least, if it is whole
    is_cut_short: bool = False


@contextmanager
def open_source(file: Path) -> Iterator[Source]:
    name = str(file)
    try:
        with ExitStack() as stack:
            raw: IO[bytes] = stack.enter_context(file.open("rb", buffering=0))
            if not raw.seekable():  # a pipe
                raw = _spooled(raw, stack.enter_context(TemporaryFile(buffering=0)))
            if not (start := raw.read(8)):
                raise Problem("empty_audio", file=name)
            yield _plain(raw, start, stack) or stack.enter_context(_through_pyav(raw, name))
    except soundfile.SoundFileError as fault:
        raise Problem("broken_audio", file=name) from fault
    except FileNotFoundError:
        raise Problem("no_such_file", file=name) from None
    except OSError as fault:
        raise Problem("cannot_read", file=name, cause=fault.strerror) from fault


def _spooled(pipe: IO[bytes], copy: IO[bytes]) -> IO[bytes]:
    while copy.tell() < _LARGEST_PIPED and (content := pipe.read(_BLOCK)):
        copy.write(content)
    copy.seek(0)
    return copy


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Or soundfile seeks after every block, which fails in streamed FLAC."""
        return False


def _plain(raw: IO[bytes], start: bytes, stack: ExitStack) -> Source | None:
    if not start.startswith(_PLAIN):
        return None
    size, order = raw.seek(0, os.SEEK_END), _BYTE_ORDERS.get(start[:4])
    raw.seek(0)
    # libsndfile 1.2.0 closes the descriptor of a file that it cannot read, so it gets a copy. We
    # close that ourselves, since on Windows the library would free only the handle behind it.
    descriptor = os.dup(raw.fileno())
    try:
        audio = _Forwards(descriptor, closefd=False)
    except soundfile.SoundFileError:
        with suppress(OSError):
            os.close(descriptor)
        return None
    stack.callback(os.close, descriptor)
    stack.enter_context(audio)
    if not audio.frames or audio.subtype.startswith("MPEG"):  # a length of 0, or only a guess
        return None

    def blocks() -> Iterator[Samples]:
        while len(block := audio.read(_BLOCK, dtype="float32", always_2d=True)):
            yield block
            if len(block) < _BLOCK:
                return

    # Both libraries mend the length of a cut WAV or AIFF file in silence.
    is_cut = order is not None and size + _SLACK < int.from_bytes(start[4:], order) < _PLACEHOLDER
    seconds = audio.frames / audio.samplerate if audio.frames < _UNKNOWN_LENGTH else 0
    return Source(audio.samplerate, audio.channels, blocks(), seconds - _ROUNDING, is_cut)


@contextmanager
def _through_pyav(raw: IO[bytes], name: str) -> Iterator[Source]:
    import av

    try:
        # By its descriptor, so that FFmpeg takes no hint from the name.
        with os.fdopen(raw.fileno(), "rb", closefd=False) as file, _opened(file, name) as container:
            if not container.streams.audio:
                raise Problem("empty_audio", file=name)
            stream = container.streams.audio[0]
            if stream.codec_context is None:
                raise Problem("unknown_audio", file=name)
            stream.codec_context.thread_count = 1
            is_counted = container.format.name.startswith(_COUNTED)
            seconds = float((stream.duration or 0) * (stream.time_base or 0)) if is_counted else 0
            rate, channels = stream.codec_context.sample_rate, stream.codec_context.channels
            blocks = _blocks(container.decode(stream), rate, channels)
            yield Source(rate, channels, blocks, seconds - _PADDING)
    except (av.FFmpegError, ValueError) as fault:
        raise Problem("broken_audio", file=name) from fault


def _opened(file: IO[bytes], name: str) -> "InputContainer":
    import av

    def as_one_of(formats: str) -> "InputContainer":
        file.seek(0)
        options = {"format_whitelist": formats}
        return av.open(file, "r", container_options=options, metadata_errors="ignore")

    try:
        return as_one_of(_FORMATS)
    except av.ArgumentError:  # a format that FFmpeg knows and that is not allowed
        pass
    except (av.FFmpegError, OSError) as fault:
        # Damage and an unknown format fail alike, until no format is allowed.
        try:
            with suppress(av.InvalidDataError):
                as_one_of("none")
        except av.ArgumentError:
            raise Problem("broken_audio", file=name) from fault
    raise Problem("unknown_audio", file=name)


def _blocks(frames: Iterator["AudioFrame"], rate: int, channels: int) -> Iterator[Samples]:
    import av

    waiting = av.AudioFifo()
    for frame in frames:
        if (frame.sample_rate, frame.layout.nb_channels) != (rate, channels):
            raise ValueError("the sound changes its form on the way")
        frame.pts = None  # or the queue would refuse a gap
        waiting.write(frame)
        if waiting.samples >= _BLOCK and (block := waiting.read()):
            yield _as_floats(block, channels)
    if block := waiting.read():
        yield _as_floats(block, channels)


def _as_floats(frame: "AudioFrame", channels: int) -> Samples:
    values = frame.to_ndarray()
    values = values.T if frame.format.is_planar else values.reshape(-1, channels)
    with np.errstate(over="ignore", invalid="ignore"):
        floats = np.ascontiguousarray(values, np.float32)
    if values.dtype.kind == "f":
        return floats
    return floats / np.float32(2 ** (frame.format.bits - 1)) - np.float32(values.dtype.kind == "u")
