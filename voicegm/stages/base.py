"""What every stage does alike: captions, records for programs, and saving."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from voicegm.language.line import Line
from voicegm.table.party import Party
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings


class Output(Protocol):
    def report(self, record: Mapping[str, object]) -> None: ...

    def warn(self, text: str) -> None: ...


class BaseStage:
    """By itself it stores nothing, has no sound, and understands every phrase."""

    def __init__(self, output: Output) -> None:
        self.settings = Settings()
        self.output = output

    def remember(self, settings: Settings) -> None:
        self.settings = settings

    def say(self, line: Line) -> None:
        self.caption(line)

    def understands(self, phrase: str) -> bool:
        return True

    def hears_through_own_voice(self) -> bool:
        return False

    def play_back(self) -> None:
        pass

    def confirm_call(self, player: str, phrase: str) -> None:
        pass

    def report(self, record: Mapping[str, object]) -> None:
        self.output.report(record)

    def meet(self, table: Party) -> None:
        pass

    def begin(self, progress: Progress) -> None:
        pass

    def keep(self, progress: Progress) -> None:
        pass

    def caption(self, line: Line | None) -> None:
        if line and line.text:
            self.report({"type": "say", "text": line.text})

    def await_(self, offered: Iterable[tuple[str | None, str]]) -> None:
        options = [{"player": player, "words": words} for player, words in offered]
        self.report({"type": "listen", "options": options})
