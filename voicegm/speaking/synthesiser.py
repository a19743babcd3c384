"""What turns text into sound."""

from typing import Protocol

from voicegm.sound import Clip


class Synthesiser(Protocol):
    def render(self, text: str, words_a_minute: int) -> Clip:
        """One sentence, at the voice's own rate. If it makes no sound, it raises `Problem`."""

    def close(self) -> None: ...
