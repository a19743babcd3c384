"""The terminal in colour, for those who look. Every colour is also named in words."""

import time
from math import log10

from rich import box
from rich.console import Console
from rich.control import Control
from rich.panel import Panel
from rich.segment import ControlType
from rich.table import Table
from rich.text import Text

from voicegm.devices.terminal import Terminal
from voicegm.frontends.terminal.display import Captions
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.rules.cards import Card
from voicegm.table.stage_events import Happened, LayoutChanged, Said, StageEvent

_METER_CELLS = 30
_METER_RANGE = 60  # dB below full scale, at its left end
_METER_REFRESH = 0.08  # seconds
_CARD_WIDTH = 26


class Screen(Captions):
    """It draws by the language pack's `[screen]` section. Rich itself obeys `NO_COLOR`."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(Terminal(as_json=False))
        self._art = pack.shared["screen"]
        self._narrator = Narrator(pack)
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._has_meter = False
        self._meter_due = 0.0
        self._peak = 0.0

    def level(self, peak: float) -> None:
        self._peak = max(self._peak, peak)
        if time.monotonic() >= self._meter_due:
            share = 1 + 20 * log10(max(self._peak, 1e-9)) / _METER_RANGE
            bar = ("#" * round(_METER_CELLS * min(share, 1))).ljust(_METER_CELLS, ".")
            self._console.control(Control.move_to_column(0))
            self._console.print(Text(f"{self._art['meter']} [{bar}]", "dim"), end="", no_wrap=True)
            self._has_meter, self._peak = True, 0.0
            self._meter_due = time.monotonic() + _METER_REFRESH

    def clear(self) -> None:
        if self._has_meter:
            self._console.control(
                Control.move_to_column(0), Control((ControlType.ERASE_IN_LINE, 2))
            )
            self._has_meter = False

    def _show(self, event: StageEvent) -> None:
        match event:
            case Said(text):
                self._console.print(Text(text, "bold"))
            case LayoutChanged():
                self._console.print(self._layout(event))
            case Happened(happening) if happening.key() in self._art["drawn_events"]:
                self._console.print(self._card(vars(happening)["card"]))
            case _:
                super()._show(event)

    def _card(self, card: Card) -> Panel:
        face = "\n".join(self._art["faces"][card.face or "none"])
        picture = Text(f"{face}\n\n{self._narrator.name(card).text.upper()}", justify="center")
        return Panel(picture, box.HEAVY, width=_CARD_WIDTH, style=self._style(card))

    def _layout(self, layout: LayoutChanged) -> Table:
        grid = Table(box=box.SQUARE, show_header=False, show_lines=True)
        for row in layout.rows:
            grid.add_row(*(Text(s.label, self._style(s.place)) if s else Text() for s in row))
        return grid

    def _style(self, card: Card) -> str:
        return str(self._art["colours"][card.colour or "none"])
