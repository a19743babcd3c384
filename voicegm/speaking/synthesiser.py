"""What turns text into sound."""

from typing import Protocol

from voicegm.sound import Samples


class Synthesiser(Protocol):
    def render(self, text: str, words_a_minute: int) -> Samples:
        """(samples,). If it makes no sound, it raises `Problem`."""

    def close(self) -> None: ...
