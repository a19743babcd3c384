"""Play by lines of `nickname: words`, with no audio."""

from collections.abc import Callable, Sequence

from voicegm.devices.terminal import LONGEST_LINE, LongLineError, Terminal
from voicegm.host.stage import Stop
from voicegm.host.table import Progress
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.text import split_speaker
from voicegm.listening import Heard, Invention, Listening, Speech
from voicegm.stages.base import BaseStage
from voicegm.storage.recording import Listened, Recorder


class TypedStage(BaseStage):
    by_voice = False

    def __init__(
        self,
        terminal: Terminal,
        narrator: Narrator,
        save: Callable[[Progress], None] | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        super().__init__(terminal, save, recorder)
        self._terminal = terminal
        self._narrator = narrator
        self._players: Sequence[str] = ()

    def begin(self, progress: Progress) -> None:
        super().begin(progress)
        self._players = progress.table.players

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        self._caption(cue)
        heard = Heard()
        if line := self._read(listening.offered):
            player, words = split_speaker(line, self._players)
            heard = Heard(Speech(words, player=player))
        if self._recorder:
            self._recorder.listened(Listened(heard))
        return heard

    def hear_nickname(
        self, cue: Line, taken: Sequence[str], reserved: Sequence[str]
    ) -> Invention | None:
        self._caption(cue)
        line = self._read(())
        return Invention(line) if line else None

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        """A typed nickname is its own spelling."""

    def _read(self, offered: Sequence[tuple[str | None, str]]) -> str:
        while True:
            self._await(offered)
            try:
                line = self._terminal.read_line()
            except LongLineError:
                self.say(self._narrator.problem("long_line", {"most": LONGEST_LINE}))
                continue
            if line is None:
                raise Stop
            return line
