"""What every stage does alike: captions, records for programs, and saving."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from voicegm.hearing.voices import Voices
from voicegm.host.table import Progress
from voicegm.language.line import Line
from voicegm.storage.recording import Recorder


class Output(Protocol):
    def report(self, record: Mapping[str, object]) -> None: ...


class BaseStage:
    def __init__(
        self,
        output: Output,
        save: Callable[[Progress], None] | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        self.voices = Voices()
        self._output = output
        self._save = save
        self._recorder = recorder

    def say(self, line: Line) -> None:
        self._caption(line)

    def play_back(self) -> None:
        """Only a live stage has a loudspeaker."""

    def report(self, record: Mapping[str, object]) -> None:
        self._output.report(record)

    def begin(self, progress: Progress) -> None:
        if self._recorder:
            self._recorder.match(progress, self.voices)

    def keep(self, progress: Progress) -> None:
        if self._save:
            self._save(progress)

    def _caption(self, line: Line | None) -> None:
        if line:
            self.report({"type": "say", "text": line.text})

    def _await(self, offered: Iterable[tuple[str | None, str]]) -> None:
        options = [{"player": player, "words": words} for player, words in offered]
        self.report({"type": "listen", "options": options})
