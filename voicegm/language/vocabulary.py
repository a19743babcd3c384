"""Every way of saying a call. One template feeds the recogniser, the typed parser and the help."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache
from itertools import product

from voicegm.language.narrator import Fields, Narrator, fields_of, kind_of_card, look_up
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.rules.calls import Count, Message, Place
from voicegm.rules.cards import Card
from voicegm.rules.seats import Seat

Phrases = tuple[str, ...]

SLOT = re.compile(r"\{([\w.]+)\}")


class Vocabulary:
    def __init__(self, pack: Pack, players: Sequence[str] = (), game: str | None = None) -> None:
        self._pack = pack
        self._players = players
        self._game = game
        self._narrator = Narrator(pack, players, game)
        # Every turn asks for the same few thousand phrases again.
        self.words = cache(self._words)
        self.phrases = cache(self._phrases)
        self.plain = cache(self._plain)
        self.keyword = cache(self._keyword)
        self.fillers = frozenset(map(normalise, pack.entry("language", "fillers")))

    def _words(self, call: Message) -> str:
        """The plainest way to say it, as it is printed."""
        return self._narrator.name(call).text

    def shout(self, call: Message) -> str:
        """The phrase under which its takes are filed."""
        return normalise(self.words(call))

    def _phrases(self, call: Message) -> Phrases:
        return self._expand(self._templates("calls", call.key()), fields_of(call))

    def _plain(self, call: Message) -> Phrases:
        """Its phrases without the frills, such as "I play"."""
        return self._expand(self._templates("calls", call.key())[:1], fields_of(call))

    def briefs(self, call: Message) -> Phrases:
        """What is enough in answer to "which one?"."""
        entry = self._pack.entry("calls", call.key(), self._game)
        return self._expand(entry.get("brief", ()), fields_of(call))

    def _keyword(self, key: str, /, **fields: object) -> Phrases:
        """The phrases of a command or an answer, the plainest first."""
        return self._expand(self._templates("keywords", key), fields)

    def entry(self, section: str, key: str, fields: Fields) -> Phrases:
        return self._expand(self._templates(section, key), fields)

    def expand(self, template: str) -> Phrases:
        return self._expand([template], {})

    def _templates(self, section: str, key: str) -> list[str]:
        entry = self._pack.entry(section, key, self._game)
        return [entry["words"], *entry.get("also", ())]

    def _expand(self, templates: Iterable[str], fields: Fields) -> Phrases:
        phrases: dict[str, None] = {}
        for template in templates:
            for variant in _variants(template):
                pieces = SLOT.split(variant)  # text and slots, in turn
                choices = [
                    self._fill(look_up(piece, fields)) if index % 2 else (piece,)
                    for index, piece in enumerate(pieces)
                ]
                phrases |= dict.fromkeys(_normal("".join(words)) for words in product(*choices))
        return tuple(filter(None, phrases))

    def _fill(self, value: object) -> Phrases:
        match value:
            case None:
                return ()  # a joker has no face to say, so that template does not apply
            case Seat():
                return (normalise(self._players[value]),)
            case Place():
                words = self._pack.entry("language", "places").split(",")[value - 1]
                return (normalise(words), str(value))
            case Count():
                in_words = self._pack.entry("language", "numbers")[value - 1]
                return (normalise(self._narrator.name(value).text.replace(str(value), in_words)),)
            case int():
                return (normalise(self._pack.entry("language", "numbers")[value - 1]),)
            case Card():
                return self._expand(self._templates("cards", kind_of_card(value)), vars(value))
            case StrEnum():
                return self._expand(self._templates("terms", value.value), {})
            case tuple():
                return value
        return (str(value),)


_normal = cache(normalise)


@cache
def _variants(template: str) -> Phrases:
    """`[the] (top|last) {card}` in its four forms, with the slots left in."""
    if not set(template) & set("[(|"):
        return (template,)
    # Imported late: it takes a tenth of a second, and the first sentence does not need it.
    from hassil import parse_sentence, sample_expression

    return tuple(sample_expression(parse_sentence(template).expression, expand_lists=False))
