"""An open sound file, whichever library decodes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from voicegm.sound import Samples

BLOCK = 65_536  # samples handed on at a time


class Block(NamedTuple):
    samples: Samples  # (frames, channels)
    rate: int


@dataclass(frozen=True)
class Source:
    """Its rate and channels are those of its header. Later blocks may have others."""

    rate: int
    channels: int
    blocks: Iterator[Block]
    promised: float  # seconds that it has at least, if it is whole
    is_cut_short: bool = False
