"""What the host needs from the world. `voicegm.stages` has the typed, live and replayed ones."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from voicegm.host.table import Progress, Settings
from voicegm.language.line import Line
from voicegm.listening import Heard, Invention, Listening


class Stop(Exception):  # noqa: N818
    """The table has quit, or its input has ended. The game is already saved."""


class Stage(Protocol):
    @property
    def by_voice(self) -> bool: ...

    def say(self, line: Line) -> None: ...

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        """Say the cue, and wait for one utterance or line, or until patience runs out."""

    def play_back(self) -> None:
        """Let the table hear the last call again."""

    def report(self, record: Mapping[str, object]) -> None:
        """Tell a program, as `say` tells a person."""

    def begin(self, progress: Progress) -> None:
        """A match starts, or is taken up again."""

    def keep(self, progress: Progress) -> None:
        """Save the match as it now stands."""


class NicknameTaker(Protocol):
    def hear_nickname(
        self, cue: Line, taken: Sequence[str], reserved: Sequence[str]
    ) -> Invention | None:
        """Say the cue, and listen for any word at all. None is silence."""

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        """The word just heard is this player's. If not `spelled`, its recording names them."""


class TakeRecorder(Protocol):
    def has_takes(self, player: str, phrase: str) -> bool: ...

    def record_take(self, cue: Line | None, player: str, phrase: str, patient: bool) -> str | None:
        """Say the cue, chime, and keep what comes. A bad take is dropped, and its fault named."""

    def takes_agree(self, player: str, phrase: str) -> bool: ...

    def drop_takes(self, player: str, phrase: str) -> None: ...


class Memory(Protocol):
    settings: Settings

    def remember(self, settings: Settings) -> None: ...
