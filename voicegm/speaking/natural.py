"""The natural voice, which is optional, and the system's voice in its place."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from voicegm.sound import Clip
from voicegm.speaking.engine import Engine, Patience
from voicegm.speaking.synthesiser import Synthesiser
from voicegm.table.problem import Problem

# Loading a voice takes seconds. One that is slower than speech itself is of no use in a game.
_PIPER_PATIENCE = Patience(start=12.0, sentence=2.0, letter=0.06)


def has_piper() -> bool:
    """Without importing it: Piper is under the GPL, and runs only in a process of its own."""
    return find_spec("piper") is not None


def piper_engine(voice: Path) -> Engine:
    return Engine([str(voice)], f"{__package__}.piper_worker", _PIPER_PATIENCE)


class NaturalEngine:
    """Piper until it first fails, and pyttsx3 from then on."""

    def __init__(
        self, accents: Sequence[str], voice: Path, on_fallback: Callable[[], None]
    ) -> None:
        self._accents = accents
        self._on_fallback = on_fallback
        self._engine = piper_engine(voice)
        self._is_natural = True

    def render(self, text: str, words_a_minute: int) -> Clip:
        try:
            return self._engine.render(text, words_a_minute)
        except Problem:
            if not self._is_natural:
                raise
        self._engine.close()
        self._engine, self._is_natural = Engine(self._accents), False
        self._on_fallback()
        return self._engine.render(text, words_a_minute)

    def close(self) -> None:
        self._engine.close()


def open_engine(
    accents: Sequence[str], natural: Path | None, on_fallback: Callable[[], None]
) -> Synthesiser:
    """`natural` is a Piper voice's folder. `on_fallback` is called once, inside `render`."""
    return Engine(accents) if natural is None else NaturalEngine(accents, natural, on_fallback)
