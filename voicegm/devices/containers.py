"""Sound files through PyAV, as a media player plays them."""

import math
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby
from typing import IO, Any, cast

import av
import numpy as np
from av import AudioFrame, AudioStream
from av.container import InputContainer

from voicegm.devices.source import BLOCK, Block, Source
from voicegm.table.problem import Problem

# FFmpeg's names. None of these can name other files or addresses, as a playlist does.
_FORMATS = "wav,w64,flac,ogg,mp3,aiff,caf,mov,aac,amr,matroska,asf,au,wv,voc,nistsphere,ircam"
_COUNTED = ("flac", "caf", "mov")  # their headers have the length, and FFmpeg need not guess it
_TIMED = ("matroska", "mov", "ogg", "asf")  # they store when each packet is to be played
_TAGGED = ("mp3", "aac")  # bare packets, with a tag among them wherever two files were joined
_PADDING = 0.3  # seconds that an encoder may add to a counted length
_JITTER = 0.1  # seconds by which a timestamp may be off with nothing missing, as in FFmpeg
# Before version 19, PyAV refuses a whole file for a title that is not UTF-8.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__ < "19" else {}


@contextmanager
def open_container(raw: IO[bytes], name: str) -> Iterator[Source]:
    try:
        with ExitStack() as stack:
            file = stack.enter_context(_nameless(raw))
            container = stack.enter_context(_opened(file, name))
            if not container.streams.audio:
                raise Problem("empty_audio", file=name)
            stream = _track(container)
            if stream.codec_context is None:
                raise Problem("unknown_audio", file=name)
            is_counted = container.format.name.startswith(_COUNTED)
            seconds = float((stream.duration or 0) * (stream.time_base or 0)) if is_counted else 0
            rate, channels = stream.codec_context.sample_rate, stream.codec_context.channels
            frames = _frames(container, file, stack)
            if container.format.name.startswith(_TIMED):
                frames = _with_gaps_filled(frames, (container.start_time or 0) / av.time_base)
            yield Source(rate, channels, _blocks(frames), seconds - _PADDING)
    except (av.FFmpegError, ValueError) as fault:
        raise Problem("broken_audio", file=name) from fault


def packed_seconds(raw: IO[bytes]) -> float:
    """How much sound an Ogg file's packets hold, with none decoded. Endless if that is unknown."""
    with suppress(av.FFmpegError, ValueError), _nameless(raw) as file, _open(file, "ogg") as ogg:
        for stream in ogg.streams.audio[:1]:
            ticks = sum(packet.duration or 0 for packet in ogg.demux(stream))
            return float(ticks * (stream.time_base or 0))
    return math.inf


def _nameless(raw: IO[bytes]) -> IO[bytes]:
    """By its descriptor, so that FFmpeg takes no hint from the name."""
    return os.fdopen(raw.fileno(), "rb", buffering=0, closefd=False)


def _open(file: IO[bytes], formats: str, start: int = 0) -> InputContainer:
    file.seek(0)
    options = {"format_whitelist": formats, "skip_initial_bytes": str(start)}
    return cast(InputContainer, av.open(file, "r", container_options=options, **_ANY_TAGS))


def _opened(file: IO[bytes], name: str) -> InputContainer:
    try:
        return _open(file, _FORMATS)
    except av.ArgumentError:  # a format that FFmpeg knows and that is not allowed
        pass
    except (av.FFmpegError, OSError) as fault:
        # Damage and an unknown format fail alike, until no format is allowed.
        try:
            with suppress(av.InvalidDataError):
                _open(file, "none")
        except av.ArgumentError:
            raise Problem("broken_audio", file=name) from fault
    raise Problem("unknown_audio", file=name)


def _track(container: InputContainer) -> AudioStream:
    """The one that a player picks, which is the default if one is marked so."""
    if not isinstance(best := container.streams.best("audio"), AudioStream):
        raise ValueError("no track has both a rate and channels")
    return best


def _frames(container: InputContainer, file: IO[bytes], stack: ExitStack) -> Iterator[AudioFrame]:
    passed_over = (av.InvalidDataError,) if container.format.name in _TAGGED else ()
    read_to = 0
    while True:
        stream, started_at = _track(container), read_to
        stream.codec_context.thread_count = 1
        try:
            for packet in container.demux(stream):
                read_to = max(read_to, packet.pos or 0)
                with suppress(*passed_over):
                    yield from packet.decode()
            return
        except av.PatchWelcomeError:
            # FFmpeg stops where an Ogg file goes on at another rate, but it can start there.
            if read_to == started_at:
                raise
            container.close()
            container = stack.enter_context(_open(file, "ogg", read_to + 1))


def _with_gaps_filled(frames: Iterator[AudioFrame], start: float) -> Iterator[AudioFrame]:
    """With silence wherever the recorder wrote nothing."""
    due = start
    for frame in frames:
        gap = 0 if frame.time is None else frame.time - due
        if abs(gap) > _JITTER:  # time runs back where a second file was joined on
            due += gap
            for left in range(round(gap * frame.sample_rate), 0, -BLOCK):
                yield _silence(min(left, BLOCK), frame)
        due += frame.samples / frame.sample_rate
        yield frame


def _silence(samples: int, like: AudioFrame) -> AudioFrame:
    frame = AudioFrame("fltp", like.layout, samples)
    frame.sample_rate = like.sample_rate
    for plane in frame.planes:
        plane.update(bytes(plane.buffer_size))
    return frame


def _blocks(frames: Iterator[AudioFrame]) -> Iterator[Block]:
    for _, alike in groupby(frames, lambda f: (f.sample_rate, f.layout.name, f.format.name)):
        waiting = av.AudioFifo()
        for frame in alike:
            frame.pts = None  # or the queue would refuse any jitter
            waiting.write(frame)
            if waiting.samples >= BLOCK and (block := waiting.read()):
                yield _as_floats(block)
        if block := waiting.read():
            yield _as_floats(block)


def _as_floats(frame: AudioFrame) -> Block:
    values = frame.to_ndarray()
    values = values.T if frame.format.is_planar else values.reshape(-1, frame.layout.nb_channels)
    with np.errstate(over="ignore", invalid="ignore"):
        floats = np.ascontiguousarray(values, np.float32)
    if values.dtype.kind != "f":
        floats = floats / np.float32(2 ** (frame.format.bits - 1))
        floats -= np.float32(values.dtype.kind == "u")
    return Block(floats, frame.sample_rate)
