"""Writing to a `--record` folder, if there is one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from voicegm.frontends.records import record_of
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.stage_events import StageEvent

if TYPE_CHECKING:
    from voicegm.storage.recording import Recorder


class Journal:
    def __init__(self, recorder: "Recorder | None", warn: Callable[[Problem], None]) -> None:
        self._recorder = recorder
        self._warn = warn

    def read(self, event: StageEvent) -> None:
        self.write(lambda recorder: recorder.event(record_of(event) | {"audience": event.audience}))

    def keep(self, progress: Progress) -> None:
        self.write(lambda recorder: recorder.state(progress))

    def write(self, entry: Callable[["Recorder"], None]) -> None:
        """A recording that fails ends there, and the game goes on."""
        if self._recorder:
            try:
                entry(self._recorder)
            except Problem as problem:
                self._recorder = None
                self._warn(Problem("recording_stopped", **problem.details))
