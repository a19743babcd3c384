"""The terminal in colour: captions scroll by, above a picture of the table that stays in place."""

import sys
import time
from math import log10

from rich.console import Console, Group
from rich.control import Control
from rich.live import Live
from rich.segment import ControlType, Segments
from rich.text import Text

from voicegm.devices.terminal import Terminal
from voicegm.frontends.board import Board
from voicegm.frontends.terminal.display import Captions
from voicegm.frontends.terminal.picture import TablePicture
from voicegm.language.pack import Pack
from voicegm.language.text import harmless
from voicegm.table.sights import Sight
from voicegm.table.stage_events import Awaited, CallHeard, Said, StageEvent, Warned

_METER_CELLS = 30
_METER_RANGE = 60  # dB below full scale, at its left end
_METER_REFRESH = 0.08  # seconds


class Screen(Captions):
    """Rich itself obeys `NO_COLOR`. `is_typed`: the player types on the line under the picture."""

    def __init__(self, pack: Pack, is_typed: bool = False) -> None:
        super().__init__(Terminal(as_json=False))
        self._label = pack.shared["screen"]["meter"]
        self._is_typed = is_typed
        self._board, self._picture = Board(pack), TablePicture(pack)
        self._console = Console(markup=False, emoji=False, highlight=False, force_terminal=True)
        self._live = Live(
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=sys.stderr.isatty(),
        )
        self._drawn = Segments(())
        self._outdated_at: float | None = 0.0
        self._meter = Text()
        self._meter_due = 0.0
        self._peak = 0.0
        self._is_awaiting_line = False

    def watch(self, news: StageEvent | Sight) -> None:
        if self._is_awaiting_line:  # Enter has moved the cursor down, which the picture cannot know
            self._is_awaiting_line = False
            self._console.control(Control((ControlType.ERASE_IN_LINE, 2)), Control.move(0, -1))
        self._board.take(news, time.perf_counter())
        self._outdated_at = 0.0

    def read(self, event: StageEvent) -> None:
        match event:
            case Said(text):
                self._console.print(Text(text, "bold"))
            case CallHeard(player, words):
                self._console.print(Text(f"    {harmless(player)}: {words}"))
            case Warned(text):
                self.terminal.warn(text)
            case Awaited():
                self._refresh()
                self._is_awaiting_line = self._is_typed and sys.stdin.isatty()

    def level(self, peak: float) -> None:
        self._peak = max(self._peak, peak)
        if time.perf_counter() >= self._meter_due:
            share = 1 + 20 * log10(max(self._peak, 1e-9)) / _METER_RANGE
            bar = ("#" * round(_METER_CELLS * min(share, 1))).ljust(_METER_CELLS, ".")
            self._meter, self._peak = Text(f"{self._label} [{bar}]", "dim"), 0.0
            self._meter_due = time.perf_counter() + _METER_REFRESH
            self._refresh()

    def draw_qr_code(self, address: str) -> None:
        import segno  # only a game with phones needs it

        segno.make_qr(address).terminal(compact=True)

    def clear(self) -> None:
        self._live.stop()

    def _refresh(self) -> None:
        """The picture is laid out only when it has changed, since the meter moves all the time."""
        now = time.perf_counter()
        if self._outdated_at is not None and self._outdated_at <= now:
            self._drawn = Segments(self._console.render(self._picture.draw(self._board, now)))
            self._outdated_at = self._board.next_change(now)
        if not self._live.is_started:
            self._live.start()
            self._console.show_cursor(self._is_typed)
        self._live.update(Group(self._drawn, self._meter), refresh=True)
