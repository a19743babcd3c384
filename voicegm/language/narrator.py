"""Turns events into sentences. `docs/languages.md` describes the templates."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from string import Formatter
from typing import Any

from voicegm.language.line import Line, Part
from voicegm.language.pack import Pack
from voicegm.language.spoken_names import name_part, with_stress_marks
from voicegm.language.text import harmless
from voicegm.rules.calls import Count, Event, Message
from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat

Fields = Mapping[str, object]

_TUNE = "tune"
_SMALL_COUNTS = ("zero", "one", "two")


class Nickname(str):
    """A player who has no seat yet."""

    __slots__ = ()


class Narrator:
    def __init__(
        self,
        pack: Pack,
        players: Sequence[str] = (),
        game: str | None = None,
        is_brief: Callable[[], bool] = lambda: False,
    ) -> None:
        self._is_brief = is_brief
        self._pack = pack
        self._players = players
        self._game = game
        self._times_said: Counter[str] = Counter()

    def line(self, key: str, /, **fields: object) -> Line:
        return self._sentence("say", key, fields)

    def problem(self, key: str, fields: Fields) -> Line:
        return self._sentence("problems", key, fields)

    def tell(self, event: Event) -> Line:
        key = event.key()
        is_brief = self._is_brief() and self._pack.has("brief", key, self._game)
        line = self._sentence("brief" if is_brief else "events", key, vars(event))
        seats = vars(event).get("winners") or (vars(event).get("player"),)
        return self.sounds(key, seats[0] if len(seats) == 1 else None).then(line)

    def tip(self, event: Event) -> Line:
        """The rule behind an event, for a table that meets it for the first time."""
        has_tip = self._pack.has("tips", event.key(), self._game)
        return self._sentence("tips", event.key(), vars(event)) if has_tip else Line()

    def sounds(self, key: str, seat: int | None = None) -> Line:
        """Those of an event or a sentence. `tune` stands for the tune of the player in `seat`."""
        names = self._pack.shared["signals"].get(key, "").split()
        signals = (
            f"{n}-{seat}" if n == _TUNE else n for n in names if n != _TUNE or seat is not None
        )
        return Line(tuple(Part("", signal=signal) for signal in signals))

    def name(self, value: object) -> Line:
        """A card, a move or a player, as it is named in the middle of a sentence."""
        return Line(tuple(self._value(value, "")))

    def keyword(self, key: str, /, **fields: object) -> Line:
        return Line(tuple(self._entry("keywords", key, fields)))

    def _sentence(self, section: str, key: str, fields: Fields) -> Line:
        return Line(tuple(self._entry(section, key, fields))).capitalised()

    def _entry(self, section: str, key: str, fields: Fields) -> Iterator[Part]:
        wording = self._pack.entry(section, key, self._game)
        while not isinstance(wording, str):
            wording = self._choose(wording, fields, f"{section}.{key}")
        for text, slot, style, _ in Formatter().parse(wording):
            if text:
                yield self._part(text)
            if slot:
                yield from self._value(look_up(slot, fields), style or "")

    def _part(self, text: str) -> Part:
        written = self._pack.written(text)
        return Part(
            written, spoken=None if written == text else with_stress_marks(self._pack, text)
        )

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
                yield name_part(self._pack, str(value), self._players)
            case Count():
                yield from self._value(int(value), "cards")
            case Line():
                yield from value.parts
            case Card():
                parts = self._entry("cards", kind_of_card(value), vars(value))
                yield from (replace(part, is_card=True) for part in parts)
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
                text = harmless(str(value))
                yield Part(self._pack.written(text), verbatim=True, spoken=self._pack.spoken(text))

    def _list(self, values: tuple[object, ...], style: str) -> Iterator[Part]:
        between, before_last = self._pack.entry("lists", style)
        for index, value in enumerate(values):
            if index:
                yield self._part(before_last if index == len(values) - 1 else between)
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
