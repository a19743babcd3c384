"""The table as a terminal draws it. Every colour is also named in words."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from voicegm.frontends.board import Board
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.rules.calls import Event, Picture
from voicegm.rules.cards import Card
from voicegm.rules.common import Holds
from voicegm.rules.seats import all_seats
from voicegm.rules.view import View

_CARD_WIDTH = 26


class TablePicture:
    """It draws by the language pack's `[screen]` section, and only what the whole table may see."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._art = pack.shared["screen"]

    def draw(self, board: Board, now: float) -> RenderableType:
        if not (shown := board.shown):
            return Group()
        narrator = Narrator(self._pack, [player.nickname for player in shown.players], shown.game)
        view, cue = shown.view(None), board.cue(now)
        sides = Table.grid(padding=(0, 2))
        if view.picture:
            sides.add_row(self._layout(view.picture, narrator), self._players(board, view))
        else:
            told = [narrator.tell(f).text for f in board.facts() if not isinstance(f, Holds)]
            facts = Text("\n".join(one for one in told if sum(one in t for t in told) == 1))
            card = self._middle(view, cue, shown.is_race, narrator)
            sides.add_row(card, self._players(board, view), facts)
        return Panel(sides, box.ROUNDED, title=Text(narrator.line("title").text, "bold"))

    def _players(self, board: Board, view: View) -> Table:
        rows = Table.grid(padding=(0, 1))
        for seat in all_seats(len(board.players)):
            name = Narrator(self._pack).name(Nickname(board.players[seat].nickname)).capitalised()
            mark = "*" if seat in (board.winners or ()) else ">" if seat == view.turn else " "
            cards = str(view.counts[seat]) if view.counts else ""
            rows.add_row(mark, Text(name.text), cards, style="" if mark == " " else "bold")
        return rows

    def _middle(self, view: View, cue: Event | None, is_race: bool, narrator: Narrator) -> Panel:
        drawn = (e for e in (cue, *view.shown) if e and e.key() in self._art["drawn_events"])
        card: Card = next((vars(event)["card"] for event in drawn), Card(None, None))
        half = card.colour or card.face
        name = narrator.name(half if is_race and card.is_joker else card).text if half else ""
        face = "\n".join(self._art["faces"][card.face or "none"])
        picture = Text(f"{face}\n\n{name.upper()}", justify="center")
        return Panel(picture, box.HEAVY, width=_CARD_WIDTH, style=self._style(card))

    def _layout(self, picture: Picture, narrator: Narrator) -> Table:
        def spot(place: Card, card: Card) -> Text:
            label = narrator.line("drawn_card", place=place, is_joker=card.is_joker).text
            return Text(label, self._style(place))

        grid = Table(box=box.SQUARE, show_header=False, padding=0)
        for row in picture:
            grid.add_row(*(spot(*lying) if lying else Text() for lying in row))
        return grid

    def _style(self, card: Card) -> str:
        return str(self._art["colours"][card.colour or "none"])
