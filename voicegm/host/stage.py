"""What the host needs from the world. `voicegm.frontends` has the stages that give it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Protocol

from voicegm.language.line import Line
from voicegm.table.family_records import FamilyRecords, GameResult
from voicegm.table.listening import Heard, Invention, Listening, Speech
from voicegm.table.names import NameChange
from voicegm.table.party import Party
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings
from voicegm.table.sights import Sight
from voicegm.table.stage_events import StageEvent


class Stop(Exception):  # noqa: N818
    """The table has quit, or its input has ended. The game is already saved."""


class PhoneSeats(Protocol):
    """Which seats have phones. One that is `awaited` keeps its hand secret for a phone to come."""

    @property
    def invites_phones(self) -> bool: ...

    @property
    def awaited(self) -> frozenset[str]: ...

    def is_asked_for(self, player: str) -> bool:
        """Whether a phone is waiting for the table to give it that seat."""

    def answer_request(self, player: str, is_granted: bool) -> None: ...

    def take_phone(self, player: str) -> None:
        """Their hand is open from now on."""


class Stage(Protocol):
    @property
    def is_spoken(self) -> bool:
        """Whether the game is played aloud and in real time, and not in typed lines."""

    @property
    def is_by_touch(self) -> bool:
        """There is a page and no microphone, so nobody's voice is needed."""

    @property
    def is_watched(self) -> bool:
        """The table's page is open."""

    @property
    def take_recorder(self) -> "TakeRecorder | None": ...

    @property
    def passes(self) -> PhoneSeats | None: ...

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

    def confirm_words(self) -> None:
        """The last speech in doubt was heard rightly, so a taught word may learn from it."""

    def report(self, event: StageEvent) -> None:
        """Add to the stream of events. The stage itself adds what it says and awaits."""

    def show(self, sight: Sight) -> None:
        """To whatever screens there are."""

    def phones(self) -> frozenset[str]:
        """The players who have one, and so hold their hands in secret."""

    def meet(self, party: Party) -> None:
        """Listen for these players from now on."""

    def saved_games(self, game: str | None = None) -> Iterator[Progress]:
        """The newest first, without those that another copy is playing."""

    def take_up(self, progress: Progress) -> Progress:
        """The match to play next. A new one gets its id, and a saved one its voices and phones."""

    def discard(self, progress: Progress) -> None:
        """Delete its save."""

    def begin(self, progress: Progress) -> None:
        """A match starts, or is taken up again."""

    def keep(self, progress: Progress) -> None:
        """Save the match as it now stands."""

    def family_records(self) -> FamilyRecords: ...

    def enter_game(self, result: GameResult) -> None: ...

    def winners_tonight(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        """Each game that has ended this evening, with its winners."""

    def stored_players(self) -> list[str]:
        """Everyone of whom anything is stored."""

    def rename_player(self, player: str, nickname: str) -> NameChange:
        """All that is stored of them goes with them."""

    def forget_player(self, player: str, is_in_use: bool) -> NameChange:
        """Nothing more is stored of them. A game that uses their takes keeps those in memory."""


class NicknameTaker(Protocol):
    def hear_nickname(
        self,
        cue: Line,
        taken: Sequence[str],
        reserved: Sequence[str],
        patience: float | None,
        commands: Collection[str],
    ) -> Invention | Speech | None:
        """Say the cue, and listen for any word, a key, or one of the commands. None is silence."""

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        """The word just heard is this player's. If not `spelled`, its recording names them."""


class TakeRecorder(Protocol):
    """Where a method is given `commands`, one that is said in place of an answer comes back."""

    def phrases_of(self, player: str) -> list[str]:
        """The phrase of each of their takes."""

    def record_take(
        self,
        cue: Line | None,
        player: str,
        phrase: str,
        patience: float | None,
        commands: Collection[str],
    ) -> Speech | str | None:
        """Say the cue, chime, and keep what comes. A bad take is dropped, and its fault named."""

    def takes_agree(self, player: str, phrase: str) -> bool: ...

    def drop_takes(self, player: str, phrase: str | None = None) -> None: ...

    def alike_voices(self, players: Sequence[str]) -> list[tuple[str, str]]: ...

    def time_reaction(
        self, cue: Line | None, pause: float, patience: float | None, commands: Collection[str]
    ) -> Speech | float | None:
        """Seconds from a tone to a shout or a key. None: too early, or not at all."""

    def recall(self, player: str) -> bool:
        """Load what is stored of a player's voice, and tell whether there were takes."""

    def sounds_the_same(self, player: str, phrase: str) -> bool:
        """Whether their earlier takes would judge their newest one theirs. That one is dropped."""

    def store(self, player: str) -> None: ...
