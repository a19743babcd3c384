"""Play by lines of `nickname: words`, with no audio."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from voicegm.devices.terminal import LONGEST_LINE, LongLineError
from voicegm.frontends.kept import KeptStage
from voicegm.frontends.terminal.display import Captions
from voicegm.host.stage import Stop
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.language.text import normalise, split_speaker
from voicegm.storage.keeper import Keeper
from voicegm.table.listening import Heard, Invention, Listening, Speech
from voicegm.table.party import Party
from voicegm.table.progress import Progress

if TYPE_CHECKING:
    from voicegm.storage.recording import Recorder


class TypedStage(KeptStage):
    is_spoken = False

    def __init__(
        self, display: Captions, pack: Pack, keeper: Keeper, recorder: "Recorder | None"
    ) -> None:
        super().__init__(display.read, pack, keeper, recorder)
        self.read_line = display.terminal.read_line  # a page adds its taps to these lines
        self._players: Sequence[str] = ()

    def meet(self, party: Party) -> None:
        self._players = party.players

    def begin(self, progress: Progress) -> None:
        self.note_match(lambda recorder: recorder.match(progress, self.settings))

    def say(self, line: Line) -> None:
        list(self.warnings())
        for notice in self.notices():
            self.caption(notice)
        self.caption(line)

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        self.say(cue or Line())
        heard = Heard()
        if line := self._read(listening):
            player, words = split_speaker(line, self._players)
            heard = Heard(Speech(words, player=player))
        self.journal.write(lambda recorder: recorder.typed(heard))
        return heard

    def hear_nickname(
        self,
        cue: Line,
        taken: Sequence[str],
        reserved: Sequence[str],
        patience: float | None,
        commands: Collection[str],
    ) -> Invention | Speech | None:
        self.say(cue)
        line = self._read(Listening("after-cue", patience))
        if normalise(line) in commands:
            return Speech(normalise(line))
        return Invention(line) if line else None

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        """A typed nickname is its own spelling."""

    def _read(self, listening: Listening) -> str:
        while True:
            self.report_listening(listening)
            try:
                line = self.read_line()
            except LongLineError:
                self.say(self.narrator.problem("long_line", {"most": LONGEST_LINE}))
                continue
            if line is None:
                raise Stop
            return line
