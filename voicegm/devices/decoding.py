"""Decoding a sound file by its content, whatever its name says.

libsndfile reads the plain formats, which voicegm itself stores, to the same samples on every
Python. PyAV reads all the others: it takes 0.1 s to load, and is slower on short files.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Literal

import soundfile

from voicegm.devices.source import BLOCK, Block, Source
from voicegm.table.problem import Problem

_PLAIN = (b"RIFF", b"RIFX", b"FORM", b"fLaC", b"OggS")  # how WAV, AIFF, FLAC and Ogg begin
_BYTE_ORDERS: dict[bytes, Literal["little", "big"]] = {
    b"RIFF": "little",
    b"RIFX": "big",
    b"FORM": "big",
}
_ROUNDING = 0.01  # seconds by which a plain file may fall short of its header
_UNKNOWN_LENGTH = 2**62  # frames: libsndfile gives at least this where a header gives none
_PLACEHOLDER = 0x7E00_0000  # recorders that cannot know the length write 0, or this much or more
_SLACK = 64  # bytes: some writers count the header in the length
_LARGEST_PIPED = 256_000_000  # bytes
_OGG_PADDING = 0.1  # seconds by which its packets may outlast an Ogg stream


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
            if not (source := _plain(raw, start, stack)):
                from voicegm.devices.containers import open_container

                source = stack.enter_context(open_container(raw, name))
            yield source
    except soundfile.SoundFileError as fault:
        raise Problem("broken_audio", file=name) from fault
    except FileNotFoundError:
        raise Problem("no_such_file", file=name) from None
    except OSError as fault:
        raise Problem("cannot_read", file=name, cause=fault.strerror) from fault


def _spooled(pipe: IO[bytes], copy: IO[bytes]) -> IO[bytes]:
    while copy.tell() < _LARGEST_PIPED and (content := pipe.read(BLOCK)):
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
    packed = None
    if start.startswith(b"OggS"):
        from voicegm.devices.containers import packed_seconds

        packed = packed_seconds(raw)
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
    seconds = audio.frames / audio.samplerate if audio.frames < _UNKNOWN_LENGTH else 0
    if packed is not None and abs(packed - seconds) > _OGG_PADDING:
        return None  # libsndfile would read the first of several streams alone, or close a gap

    def blocks() -> Iterator[Block]:
        while len(block := audio.read(BLOCK, dtype="float32", always_2d=True)):
            yield Block(block, audio.samplerate)
            if len(block) < BLOCK:
                return

    # Both libraries mend the length of a cut WAV or AIFF file in silence.
    is_cut = order is not None and size + _SLACK < int.from_bytes(start[4:], order) < _PLACEHOLDER
    return Source(audio.samplerate, audio.channels, blocks(), seconds - _ROUNDING, is_cut)
