"""The stream of events as JSON, for `--json` and the journal."""

from collections.abc import Sequence
from dataclasses import is_dataclass
from enum import StrEnum

from voicegm.rules.common import GameOver
from voicegm.rules.seats import Seat
from voicegm.table import stage_events as events
from voicegm.table.stage_events import Awaited, DrawnCard, Happened, LayoutChanged, StageEvent

JsonLine = dict[str, object]

_TYPES: dict[type[StageEvent], str] = {
    events.Said: "say",
    events.Whispered: "whisper",
    events.CallHeard: "heard",
    events.Joined: "joined",
    events.Left: "left",
    events.Renamed: "renamed",
    events.Paused: "paused",
    events.Interrupted: "interrupted",
    events.MarkedWrong: "marked_wrong",
    events.Warned: "warning",
    events.HeardDifferently: "heard_differently",
}


def record_of(event: StageEvent) -> JsonLine:
    match event:
        case Happened(GameOver(winners, counts), game, players):
            cards = None if counts is None else dict(zip(players, counts, strict=True))
            names = plain(winners, players)
            return {"type": GameOver.key(), "game": game, "winners": names, "cards": cards}
        case Happened(happening, _, players):
            return {"type": happening.key()} | _fields(happening, players)
        case Awaited(options):
            return {"type": "listen", "options": [{"player": p, "words": w} for p, w in options]}
        case LayoutChanged(rows):
            return {"type": "layout", "rows": [[s and _spot(s) for s in row] for row in rows]}
    fields = {name: value for name, value in vars(event).items() if name != "audience"}
    return {"type": _TYPES[type(event)]} | fields


def _spot(spot: DrawnCard) -> JsonLine:
    return _fields(spot.place, ()) | {"is_joker": spot.is_joker, "label": spot.label}


def _fields(value: object, players: Sequence[str]) -> JsonLine:
    return {name: plain(field, players) for name, field in vars(value).items()}


def plain(value: object, players: Sequence[str]) -> object:
    match value:
        case Seat():
            return players[value]
        case StrEnum():
            return value.value
        case tuple():
            return [plain(item, players) for item in value]
    return _fields(value, players) if is_dataclass(value) else value
