"""Events as `--json` prints them."""

from collections.abc import Sequence
from dataclasses import is_dataclass
from enum import StrEnum

from voicegm.language.narrator import Narrator
from voicegm.rules.calls import Event, Picture
from voicegm.rules.cards import Card
from voicegm.rules.common import GameOver
from voicegm.rules.seats import Seat


def record_of(event: Event, players: Sequence[str], game: str) -> dict[str, object]:
    record: dict[str, object] = {"type": event.key()}
    if isinstance(event, GameOver):
        cards = None if event.cards is None else dict(zip(players, event.cards, strict=True))
        return record | {"game": game, "winners": _plain(event.winners, players), "cards": cards}
    return record | _fields(event, players)


def _fields(value: object, players: Sequence[str]) -> dict[str, object]:
    return {name: _plain(field, players) for name, field in vars(value).items()}


def _plain(value: object, players: Sequence[str]) -> object:
    match value:
        case Seat():
            return players[value]
        case StrEnum():
            return value.value
        case tuple():
            return [_plain(item, players) for item in value]
    return _fields(value, players) if is_dataclass(value) else value


def picture_record(picture: Picture, narrator: Narrator) -> dict[str, object]:
    def spot(place: Card, card: Card) -> dict[str, object]:
        label = narrator.line("drawn_card", place=place, is_joker=card.is_joker).text
        return _fields(place, ()) | {"is_joker": card.is_joker, "label": label}

    return {
        "type": "layout",
        "rows": [[lying and spot(*lying) for lying in row] for row in picture],
    }
