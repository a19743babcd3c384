"""The length in a WAV or AIFF header, which libsndfile takes on trust or mends in silence."""

import io
import struct
from dataclasses import dataclass
from typing import BinaryIO

_LAYOUTS = {b"RIFF": ("<", b"data"), b"RIFX": (">", b"data"), b"FORM": (">", b"SSND")}
_FIRST_CHUNK = 12  # bytes into the file
_CHUNK_HEADER = 8  # bytes: a name and a length
_MOST_CHUNKS = 100  # before the sound
_PLACEHOLDER = 0x7E00_0000  # recorders that cannot know the length write 0, or this much or more
_TO_THE_END = b"\xff\xff\xff\xff"
_SLACK = 64  # bytes: some writers count the header in the length


@dataclass(frozen=True)
class SoundChunk:
    start: int  # bytes into the file
    claimed: int  # bytes
    present: int  # bytes from its start to the end of the file
    is_unfilled: bool  # its length is 0, yet sound follows

    @property
    def is_cut_short(self) -> bool:
        return self.present + _SLACK < self.claimed < _PLACEHOLDER


def find_sound_chunk(raw: BinaryIO) -> SoundChunk | None:
    """None for any other format."""
    end = raw.seek(0, io.SEEK_END)
    raw.seek(0)
    magic = raw.read(4)
    if magic not in _LAYOUTS:
        return None
    order, wanted = _LAYOUTS[magic]
    at = _FIRST_CHUNK
    for _ in range(_MOST_CHUNKS):
        if not (chunk := _chunk_at(raw, at, order)):
            break
        name, length = chunk
        at += _CHUNK_HEADER
        if name == wanted:
            is_unfilled = length == 0 and at < end and not _is_chunk(raw, at, order, end)
            return SoundChunk(at, length, end - at, is_unfilled and magic != b"FORM")
        at += length + length % 2
    return None


class WithOpenLength:
    """A WAV file as it would read if its header said "up to the end". The file is not changed."""

    def __init__(self, raw: BinaryIO, chunk: SoundChunk) -> None:
        self._raw = raw
        self._length_at = chunk.start - len(_TO_THE_END)
        self.seek, self.tell = raw.seek, raw.tell

    def read(self, size: int) -> bytes:
        at = self._raw.tell()
        content = bytearray(self._raw.read(size))
        for index, byte in enumerate(_TO_THE_END, self._length_at - at):
            if 0 <= index < len(content):
                content[index] = byte
        return bytes(content)


def _chunk_at(raw: BinaryIO, at: int, order: str) -> tuple[bytes, int] | None:
    raw.seek(at)
    header = raw.read(_CHUNK_HEADER)
    return struct.unpack(f"{order}4sI", header) if len(header) == _CHUNK_HEADER else None


def _is_chunk(raw: BinaryIO, at: int, order: str, end: int) -> bool:
    name, length = _chunk_at(raw, at, order) or (b"", 0)
    return name.strip().isalnum() and at + _CHUNK_HEADER + length <= end
