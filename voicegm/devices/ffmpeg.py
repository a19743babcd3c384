"""The formats of phones and browsers, which libsndfile lacks, through ffmpeg."""

import re
import shutil
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np

from voicegm.sound import Samples
from voicegm.table.problem import Problem

_AU_HEADER = struct.Struct(">4s5I")  # magic, header length, data length, encoding, rate, channels
_AU_SAMPLE = np.dtype(">f4")


@dataclass(frozen=True)
class Format:
    name: str
    demuxer: str
    signature: bytes  # a pattern for the start of the file


_FORMATS = (
    Format("M4A", "mov", rb"(?s)....ftyp"),
    Format("AAC", "aac", rb"\xff[\xf0\xf1\xf8\xf9]"),
    Format("AMR", "amr", rb"#!AMR"),
    Format("WebM", "matroska", rb"\x1a\x45\xdf\xa3"),
    Format("WMA", "asf", rb"\x30\x26\xb2\x75"),
)


def format_of(start: bytes) -> Format | None:
    return next((format for format in _FORMATS if re.match(format.signature, start)), None)


class Decoded:
    """ffmpeg's output, at the file's own rate."""

    def __init__(self, process: "subprocess.Popen[bytes]", pipe: IO[bytes], name: str) -> None:
        self._process, self._pipe, self._name = process, pipe, name
        header = pipe.read(_AU_HEADER.size)
        if len(header) < _AU_HEADER.size:
            raise Problem("broken_audio", file=name)
        _, length, _, _, self.rate, self.channels = _AU_HEADER.unpack(header)
        pipe.read(length - _AU_HEADER.size)

    def read(self, frames: int) -> Samples:
        """(frames, channels), or fewer at the end."""
        wanted = frames * self.channels * _AU_SAMPLE.itemsize
        content = self._pipe.read(wanted)
        if len(content) < wanted and self._process.wait():
            raise Problem("broken_audio", file=self._name)
        return np.frombuffer(content, _AU_SAMPLE).astype(np.float32).reshape(-1, self.channels)


@contextmanager
def decoding(file: Path, format: Format, name: str) -> Iterator[Decoded]:
    """`name` is what messages call the file."""
    program = shutil.which("ffmpeg")
    if program is None:
        raise Problem("needs_ffmpeg", file=name, format=format.name)
    # With its format and protocol fixed, no file can pass for an option, a URL or a playlist.
    source = ["-protocol_whitelist", "file", "-f", format.demuxer, "-i", f"file:{file.absolute()}"]
    output = ["-map", "0:a:0", "-map_metadata", "-1", "-c:a", "pcm_f32be", "-f", "au", "pipe:1"]
    with subprocess.Popen(
        [program, "-nostdin", "-xerror", *source, *output],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            assert process.stdout
            yield Decoded(process, process.stdout, name)
        finally:
            process.kill()
