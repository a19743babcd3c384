"""Handing a recording's events and states to the captions and the screens."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from voicegm.frontends.base import Reader, Watcher
from voicegm.frontends.records import JsonLine
from voicegm.frontends.replay.story import seats_of
from voicegm.rules.cards import Card
from voicegm.rules.common import GameOver
from voicegm.rules.seats import Seat
from voicegm.rules.view import View
from voicegm.storage.files import typed
from voicegm.storage.journal import Reported
from voicegm.table import stage_events as events
from voicegm.table.listening import Heard
from voicegm.table.progress import Progress
from voicegm.table.sights import Answered, GameShown, RaceTimed, Recorded, Seated, Sight, Starter


class Showing:
    """`print_json` takes each event as it was stored. Without it, `reader` takes the captions."""

    def __init__(self, reader: Reader, print_json: Callable[[JsonLine], None] | None) -> None:
        self.watchers: list[Watcher] = []
        self._reader, self._print_json = reader, print_json
        self._progress: Progress | None = None
        self._last_heard = Heard()

    def show(self, news: events.StageEvent | Sight) -> None:
        for watch in self.watchers:
            watch(news)

    def stands(self, progress: Progress) -> None:
        self._progress = progress
        is_playing = progress.match.game is not None
        self.show(_picture(progress, is_open=False) if is_playing else Seated(progress.party.seats))

    def open_the_race(self) -> None:
        if self._progress and self._progress.match.game:
            self.show(_picture(self._progress, is_open=True))

    def answered(self, heard: Heard) -> None:
        self._last_heard = heard
        self.show(Answered(heard))

    def tell(self, reported: Reported) -> None:
        record = {name: value for name, value in reported.event.items() if name != "audience"}
        if reported.kind in ("heard", "run_off"):
            self._show_the_finish(record.get("player"))
        if reported.kind == "game_over" and self._progress:
            self._show_the_end(self._progress, record)
        if reported.event.get("audience") is None:
            self.show(Recorded(record))
        if event := _for_screens(record):
            self.show(event)
            if not self._print_json:
                self._reader(event)
        if self._print_json:
            self._print_json(record)

    def _show_the_finish(self, winner: str | None) -> None:
        heard, self._last_heard = self._last_heard, Heard()
        seats = self._progress.party.seats if self._progress else ()
        head_starts = {player.nickname: player.head_start for player in seats}
        calls = (*(heard.verdict.calls if heard.verdict else ()), *heard.buzzes)
        timed = (Starter(c.player, c.onset, head_starts.get(c.player, 0)) for c in calls)
        first: dict[str, Starter] = {}
        for starter in sorted(timed, key=lambda starter: starter.onset - starter.head_start):
            if starter.onset >= 0:
                first.setdefault(starter.player, starter)
        if first and winner in (None, next(iter(first))):
            self.show(RaceTimed(tuple(first.values()), is_dead_heat=winner is None))

    def _show_the_end(self, progress: Progress, record: dict[str, Any]) -> None:
        """No state is stored of a game that is over, so its last one gets the final count."""
        match, cards = progress.match, record["cards"]
        counts = cards and tuple(cards.get(player, 0) for player in progress.party.players)
        ending = GameOver(seats_of(progress, record["winners"]), counts)
        if match.game and record["game"] == match.game.rules.name:
            game = replace(match.game, outcome=ending)

            def view(seat: Seat | None) -> View:
                return replace(game.view(seat), counts=counts)

            points = match.with_game(game).points if match.is_tournament else None
            seats = progress.party.seats
            self.show(GameShown(game.rules.name, seats, view, (), False, ending.winners, points))
        self.show(events.Happened(ending, record["game"], progress.party.players))


def _picture(progress: Progress, is_open: bool) -> GameShown:
    match, game = progress.match, progress.match.game
    assert game
    points = match.points if match.is_tournament else None
    view, is_race = partial(game.view, is_open=is_open), game.expects().is_race
    return GameShown(game.rules.name, progress.party.seats, view, (), is_race, None, points)


def _for_screens(record: dict[str, Any]) -> events.StageEvent | None:
    """Only what the whole table was shown: a whisper reaches no screen of a replay."""
    match record:
        case {"type": "say", "text": str(text)}:
            return events.Said(text)
        case {"type": "heard", "player": str(player), "words": str(words)}:
            return events.CallHeard(player, words)
        case {"type": "listen"}:
            return events.Awaited(())
        case {"type": "paused"}:
            return events.Paused()
        case {"type": "layout", "rows": rows}:
            return events.LayoutChanged(tuple(tuple(map(_drawn_card, row)) for row in rows))
    return None


def _drawn_card(spot: dict[str, Any] | None) -> events.DrawnCard | None:
    return events.DrawnCard(typed(spot, Card), spot["is_joker"], spot["label"]) if spot else None
