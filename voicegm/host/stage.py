"""What the host needs from the world. `voicegm.stages` has the typed, live and replayed ones."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from voicegm.language.line import Line
from voicegm.table.listening import Heard, Invention, Listening
from voicegm.table.party import Party
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings


class Stop(Exception):  # noqa: N818
    """The table has quit, or its input has ended. The game is already saved."""


class Stage(Protocol):
    @property
    def by_voice(self) -> bool: ...

    @property
    def settings(self) -> Settings: ...

    def remember(self, settings: Settings) -> None: ...

    def say(self, line: Line) -> None:
        """A long line is cut short by "stop", "skip" or any key."""

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        """Say the cue, and wait for one utterance, key or line, or until patience runs out."""

    def understands(self, phrase: str) -> bool:
        """With no recogniser, only what the table has taught is understood."""

    def hears_through_own_voice(self) -> bool: ...

    def play_back(self) -> None:
        """Let the table hear the last race again."""

    def confirm_call(self, player: str, phrase: str) -> None:
        """The table has said what the last race held, so the judge may learn from it."""

    def report(self, record: Mapping[str, object]) -> None:
        """Tell a program, as `say` tells a person."""

    def meet(self, table: Party) -> None:
        """Listen for these players from now on."""

    def begin(self, progress: Progress) -> None:
        """A match starts, or is taken up again."""

    def keep(self, progress: Progress) -> None:
        """Save the match as it now stands."""


class NicknameTaker(Protocol):
    def hear_nickname(
        self, cue: Line, taken: Sequence[str], reserved: Sequence[str], patience: float | None
    ) -> Invention | None:
        """Say the cue, and listen for any word at all, or for a key. None is silence."""

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        """The word just heard is this player's. If not `spelled`, its recording names them."""


class TakeRecorder(Protocol):
    def has_takes(self, player: str, phrase: str) -> bool: ...

    def record_take(
        self, cue: Line | None, player: str, phrase: str, patience: float | None
    ) -> str | None:
        """Say the cue, chime, and keep what comes. A bad take is dropped, and its fault named."""

    def takes_agree(self, player: str, phrase: str) -> bool: ...

    def drop_takes(self, player: str, phrase: str | None = None) -> None: ...

    def alike_voices(self, players: Sequence[str]) -> list[tuple[str, str]]: ...

    def time_reaction(self, cue: Line | None, pause: float, patience: float | None) -> float | None:
        """Seconds from a tone to a shout or a key. None: too early, or not at all."""

    def recall(self, player: str) -> bool:
        """Take up what is remembered of a player, and tell whether there were takes."""

    def sounds_the_same(self, player: str, phrase: str) -> bool:
        """Whether the earlier takes would judge their newest one theirs. It is dropped."""

    def store(self, player: str) -> None: ...

    def remembered(self) -> list[str]: ...

    def forget(self, player: str) -> None: ...
