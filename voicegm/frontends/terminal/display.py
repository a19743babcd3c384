"""Readers of the stream that print it: as plain captions for a person, or as JSON for a program."""

from voicegm.devices.terminal import Terminal
from voicegm.frontends.records import record_of
from voicegm.language.text import harmless
from voicegm.table.sights import Sight
from voicegm.table.stage_events import CallHeard, LayoutChanged, Said, StageEvent, Warned


class Captions:
    """What was said and what was heard."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal

    def read(self, event: StageEvent) -> None:
        self._show(event)
        if isinstance(event, Warned):
            self.terminal.warn(event.text)

    def watch(self, news: StageEvent | Sight) -> None:
        """Only the screen in colour has a picture of the table."""

    def draw_qr_code(self, address: str) -> None:
        """A screen reader or a program has no use for one."""

    def level(self, peak: float) -> None:
        """Only the screen in colour has a level meter."""

    def clear(self) -> None:
        """Takes the picture and the level meter off the screen."""

    def _show(self, event: StageEvent) -> None:
        match event:
            case Said(text):
                print(text, flush=True)
            case CallHeard(player, words):
                print(f"    {harmless(player)}: {words}", flush=True)
            case LayoutChanged(rows):
                labels = [[spot.label if spot else "." for spot in row] for row in rows]
                widths = [max(map(len, column)) for column in zip(*labels, strict=True)]
                for row in labels:
                    print(f"    | {' | '.join(map(str.ljust, row, widths))} |", flush=True)


class JsonLines(Captions):
    """Every event, and nothing else."""

    def _show(self, event: StageEvent) -> None:
        self.terminal.report(record_of(event))
