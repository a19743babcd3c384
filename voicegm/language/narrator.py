"""Turns events into sentences. `docs/languages.md` describes the templates."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from string import Formatter
from typing import Any

from voicegm.language.line import Line, Part
from voicegm.language.pack import Pack
from voicegm.rules.calls import Event, Message
from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat

Fields = Mapping[str, object]

_SMALL_COUNTS = ("zero", "one", "two")


class Nickname(str):
    """A player who has no seat yet."""

    __slots__ = ()


class Narrator:
    def __init__(self, pack: Pack, players: Sequence[str] = (), game: str | None = None) -> None:
        self._pack = pack
        self._players = players
        self._game = game
        self._times_said: Counter[str] = Counter()

    def line(self, key: str, /, **fields: object) -> Line:
        return self._sentence("say", key, fields)

    def problem(self, key: str, fields: Fields) -> Line:
        return self._sentence("problems", key, fields)

    def tell(self, event: Event) -> Line:
        return self._sentence("events", event.key(), vars(event))

    def name(self, value: object) -> Line:
        """A card, a move or a player, as it is named in the middle of a sentence."""
        return Line(tuple(self._value(value, "")))

    def keyword(self, key: str) -> Line:
        return Line(tuple(self._entry("keywords", key, {})))

    def _sentence(self, section: str, key: str, fields: Fields) -> Line:
        return Line(tuple(self._entry(section, key, fields))).capitalised()

    def _entry(self, section: str, key: str, fields: Fields) -> Iterator[Part]:
        wording = self._pack.entry(section, key, self._game)
        while not isinstance(wording, str):
            wording = self._choose(wording, fields, f"{section}.{key}")
        for text, slot, style, _ in Formatter().parse(wording):
            if text:
                yield Part(text)
            if slot:
                yield from self._value(look_up(slot, fields), style or "")

    def _choose(self, wording: Any, fields: Fields, entry: str) -> Any:
        if isinstance(wording, list):  # variants take turns, so that none wears out
            self._times_said[entry] += 1
            return wording[(self._times_said[entry] - 1) % len(wording)]
        if "words" in wording:
            return wording["words"]
        case = _case_of(look_up(wording["by"], fields))
        return wording[case] if case in wording else wording["other"]

    def _value(self, value: object, style: str) -> Iterator[Part]:
        match value:
            case Seat():
                yield from self._value(Nickname(self._players[value]), style)
            case Nickname():
                yield Part(str(value), player=str(value), verbatim=True)
            case Line():
                yield from value.parts
            case Card():
                yield from self._entry("cards", kind_of_card(value), vars(value))
            case StrEnum():
                yield from self._entry("terms", value.value, {})
            case Message():
                section = "events" if isinstance(value, Event) else "calls"
                yield from self._entry(section, value.key(), fields_of(value))
            case tuple():
                yield from self._list(value, style or "and")
            case int() if style:
                yield from self._entry("counts", style, {"n": value})
            case _:
                yield Part(str(value), verbatim=True)

    def _list(self, values: tuple[object, ...], style: str) -> Iterator[Part]:
        between, before_last = self._pack.entry("lists", style)
        for index, value in enumerate(values):
            if index:
                yield Part(before_last if index == len(values) - 1 else between)
            yield from self._value(value, "")


def look_up(slot: str, fields: Fields) -> object:
    """`card.colour` is the colour of the field `card`."""
    name, *attributes = slot.split(".")
    value = fields[name]
    for attribute in attributes:
        value = fields_of(value)[attribute]
    return value


def fields_of(value: object) -> Fields:
    """All that a template may name: a message's fields and its properties, and nothing hidden."""
    shown = (name for name in dir(value) if not name.startswith("_"))
    return {name: getattr(value, name) for name in shown}


def kind_of_card(card: Card) -> str:
    if card.is_joker:
        return "colour_joker" if card.colour else "face_joker"
    return "base"


def _case_of(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Seat():
            return "other"
        case tuple():
            return _case_of(len(value))
        case int() if 0 <= value < len(_SMALL_COUNTS):
            return _SMALL_COUNTS[value]
    return str(value)
