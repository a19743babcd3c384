"""A pack's everyday wording, as small graphs of words. `docs/languages.md` describes the entries.

An entry lists its commonest templates first. `depth` is how many are taken, and None takes all.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from voicegm.language.graphs import meaning
from voicegm.language.narrator import fields_of, kind_of_card, look_up
from voicegm.language.pack import Pack
from voicegm.language.templates import wording_of
from voicegm.language.text import normalise
from voicegm.language.vocabulary import SLOT, Vocabulary
from voicegm.rules.calls import Move
from voicegm.rules.cards import ALL_CARDS, Card, Colour, Face
from voicegm.table.wording import Wording

CALL = "{call}"  # where a frame holds what it is put around
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")  # the entries for pointing
LAST, OTHER, THAT = "last", "other", "that"
_SOMEONE = "someone"  # the slot for any player
_END = "0end0"  # stands after a template that may be left unsaid, to find where it ends

Depth = int | None
Slots = tuple[tuple[str, str], ...]  # each slot's name, and the template that fills it


class Frame(NamedTuple):
    """Either side may be left unsaid, if its template allows that."""

    before: Wording
    after: Wording


class _Entry(NamedTuple):
    anchor: str  # a plain phrase: the entry means whatever that means just now
    section: str
    key: str
    slots: Slots = ()
    phrases: tuple[str, ...] = ()  # all its plain ones


def fillers_of(pack: Pack) -> tuple[str, ...]:
    """The hesitations that may fall between any two words."""
    return loose_words(pack, "hesitations")


def loose_words(pack: Pack, kind: str) -> tuple[str, ...]:
    words = pack.entry("loose_words", kind) if pack.has("loose_words", kind) else ""
    return tuple(normalise(words).split())


@lru_cache(maxsize=32)
def wordings_of(pack: Pack, game: str | None) -> "Wordings":
    return Wordings(pack, game)


class Wordings:
    def __init__(self, pack: Pack, game: str | None) -> None:
        self.pack = pack
        self._game = game
        self._vocabulary = Vocabulary(pack, game=game)
        self._entries_about = lru_cache(maxsize=64)(self._player_entries)
        self.frames = cache(self._frames)
        self.of_move = lru_cache(maxsize=1024)(self._of_move)

    def named(self, key: str, depth: Depth) -> Wording:
        """An entry of `[around]`, in which `{card}` is any card."""
        return self._compiled(self._templates("around", key)[:depth], self._any_card)

    def paraphrases(
        self, phrases: Mapping[str, Hashable], nicknames: Sequence[str], depth: Depth
    ) -> Iterator[Wording]:
        """Other ways to say each command, answer or call without a card among the `phrases`."""
        someone = _either(map(normalise, nicknames)) if nicknames else ""
        return self._of_entries(self._all_entries(nicknames), phrases, depth, someone)

    def is_plain(self, phrase: str, nicknames: Sequence[str]) -> bool:
        """Whether it is a command, an answer or a call at some moment, if not at this one."""
        entries = self._all_entries(nicknames)
        plainest = (  # also of the keywords that have no everyday wording
            normalise(entry["words"].replace("{player}", nickname))
            for entry in self.pack.shared["keywords"].values()
            for nickname in nicknames or [""]
        )
        return any(phrase in entry.phrases for entry in entries) or phrase in plainest

    @cached_property
    def card_phrases(self) -> tuple[str, ...]:
        """The plainest phrase of each card, and of each half of one."""
        return tuple(entry.anchor for entry in self._card_entries)

    def card_names(self, phrases: Mapping[str, Hashable], depth: Depth) -> Iterator[Wording]:
        """Other ways to say each card, or half a card, among the `phrases`."""
        return self._of_entries(self._card_entries, phrases, depth)

    def _of_move(self, move: Move, depth: Depth) -> Wording:
        """The ways to make a call that holds a card and more, such as "swap red sad"."""
        fields, templates = fields_of(move), []
        slots: dict[str, str] = {}
        for template in self._templates("everyday", move.key())[:depth]:
            values = {slot: look_up(slot, fields) for slot in SLOT.findall(template)}
            if None not in values.values():  # a joker has no face to say
                templates.append(template)
                for slot, value in values.items():
                    slots |= self._slots(slot, value, depth)
        return self._compiled(tuple(templates), tuple(slots.items()))

    def _frames(self, key: str, depth: Depth) -> tuple[Frame, ...]:
        sides = (template.partition(CALL) for template in self._templates("around", key)[:depth])
        return tuple(Frame(self._optional(head), self._optional(tail)) for head, _, tail in sides)

    def _all_entries(self, nicknames: Iterable[str]) -> tuple[_Entry, ...]:
        return (*self._entries, *(e for name in nicknames for e in self._entries_about(name)))

    def _of_entries(
        self,
        entries: Iterable[_Entry],
        phrases: Mapping[str, Hashable],
        depth: Depth,
        someone: str = "",
    ) -> Iterator[Wording]:
        for anchor, section, key, slots, _ in (one for one in entries if one.anchor in phrases):
            templates = self._templates(section, key)[:depth]
            if someone and any(f"{{{_SOMEONE}}}" in template for template in templates):
                slots = (*slots, (_SOMEONE, someone))
            templates = tuple(t for t in templates if {*SLOT.findall(t)} <= dict(slots).keys())
            yield meaning(self._compiled(templates, slots), phrases[anchor])

    @cached_property
    def _entries(self) -> list[_Entry]:
        pack = self.pack
        numbers = tuple(map(normalise, pack.entry("language", "numbers")))
        fillings: dict[str, list[dict[str, object]]] = {
            "": [{}],
            "colour": [{"colour": colour} for colour in Colour],
            "face": [{"face": face} for face in Face],
            "line": [{"line": line} for line in (*Colour, *Face)],
            "number": [_number_slots(n, numbers) for n in range(1, len(numbers) + 1)],
            "letter": [
                {"letter": (letter,), "example": (normalise(example),)}
                for letter, example in pack.shared["letters"].items()
            ],
        }
        entries = self._anchored(
            (key, fields)
            for key, slot in self._slot_of.items()
            for fields in fillings.get(slot, ())
        )
        for game in pack.games:
            names = Vocabulary(pack, game=game).keyword("game")
            # Its names are those of its phrases that hold no other, as "play Domino" does.
            own = (
                name
                for name in names
                if not any(f" {n} " in f" {name} " for n in {*names} - {name})
            )
            slots = (("game", _either(own)),)
            entries.append(_Entry(max(names, key=len), "everyday", "game", slots))
        for name, rule in pack.shared["house_rules"].items():
            entries.append(_Entry(normalise(rule["words"]), "everyday_rules", name))
        return entries

    def _player_entries(self, nickname: str) -> list[_Entry]:
        # Normalised text holds no brackets, so a nickname can never be taken for a template.
        fields = {"player": (normalise(nickname),)}
        return self._anchored((key, fields) for key, s in self._slot_of.items() if s == "player")

    @cached_property
    def _slot_of(self) -> dict[str, str]:
        """The first slot, if any, of each keyword and call that has everyday wording."""
        tables = (self.pack.shared, self.pack.games.get(self._game or "", {}))
        keys = (key for table in tables for key in table.get("everyday", ()) if key != "game")
        entries = (
            (key, self.pack.entry(section, key, self._game)["words"])
            for key in keys
            if (section := self._section_of(key))
        )
        return {key: next(iter(SLOT.findall(words)), "") for key, words in entries}

    def _section_of(self, key: str) -> str:
        return next((s for s in ("keywords", "calls") if self.pack.has(s, key, self._game)), "")

    def _anchored(self, wanted: Iterable[tuple[str, Mapping[str, object]]]) -> list[_Entry]:
        """The anchor is the longest phrase that no other has. A short one may not be on offer."""
        found = [(k, f, self._vocabulary.entry(self._section_of(k), k, f)) for k, f in wanted]
        uses = Counter(phrase for _, _, phrases in found for phrase in phrases)
        return [
            _Entry(
                max(phrases, key=lambda phrase: (uses[phrase] == 1, len(phrase))),
                "everyday",
                key,
                tuple(pair for name, v in fields.items() for pair in self._slots(name, v).items()),
                phrases,
            )
            for key, fields, phrases in found
        ]

    @cached_property
    def _card_entries(self) -> list[_Entry]:
        def phrases(card: Card) -> tuple[str, ...]:
            return self._vocabulary.entry("cards", kind_of_card(card), vars(card))

        entries = []
        for card in ALL_CARDS:
            terms = {name: self._term(term) for name, term in vars(card).items() if term}
            slots = tuple(terms.items())
            entries.append(_Entry(phrases(card)[0], "everyday_cards", kind_of_card(card), slots))
            if card.is_joker:  # its one term is also half of other cards
                half = self._vocabulary.entry("terms", card.colour or card.face or "", {})[0]
                entries.append(_Entry(half, "everyday_cards", slots[0][0], slots))
        of_a_face = phrases(Card(None, Face.SAD))
        jokers = [phrase for phrase in phrases(Card(Colour.RED, None)) if phrase in of_a_face]
        return entries + [_Entry(phrase, "everyday_cards", "joker") for phrase in jokers[:1]]

    @cached_property
    def _any_card(self) -> Slots:
        whole = ("base", "colour_joker", "face_joker")
        return (
            ("whole_card", self._card_template("", whole, 1)),
            ("card", self._card_template("", (*whole, "colour", "face", "joker"), 1)),
            ("colour", _either(map(self._term, Colour))),
            ("face", _either(map(self._term, Face))),
        )

    def _slots(self, name: str, value: object, depth: Depth = None) -> dict[str, str]:
        match value:
            case Card():
                terms = {half: self._term(term) for half, term in vars(value).items() if term}
                halves = ("joker",) if value.is_joker else tuple(terms)
                kinds = (kind_of_card(value), *(halves if name == "card" else ()))
                slots = {f"{name}.{half}": term for half, term in terms.items()}
                return slots | {name: self._card_template(f"{name}.", kinds, depth)}
            case StrEnum():
                return {name: self._term(value)}
            case tuple():
                return {name: _either(value)}
        return {name: str(value)}

    def _card_template(self, prefix: str, kinds: Iterable[str], depth: Depth) -> str:
        templates = (t for kind in kinds for t in self._templates("everyday_cards", kind)[:depth])
        return _either(templates).replace("{", "{" + prefix)

    def _term(self, term: StrEnum) -> str:
        plain = self._vocabulary.entry("terms", term.value, {})
        return _either((*plain, *self._templates("everyday_terms", term.value)))

    def _templates(self, section: str, key: str) -> tuple[str, ...]:
        is_there = self.pack.has(section, key, self._game)
        return tuple(self.pack.entry(section, key, self._game)) if is_there else ()

    def _optional(self, template: str) -> Wording:
        arcs = self._compiled((f"{template} {_END}",), self._any_card).arcs
        endings = {arc.source: True for arc in arcs if arc.word == _END}
        return Wording.folded((arc for arc in arcs if arc.word != _END), endings)

    def _compiled(self, templates: tuple[str, ...], slots: Slots) -> Wording:
        return _compiled(self.pack, templates, slots)


def parts_of(pack: Pack) -> dict[str, str]:
    """The templates that others use by name, as `<name>`."""
    return {f"<{name}>": template for name, template in pack.shared.get("parts", {}).items()}


@lru_cache(maxsize=4096)
def _compiled(pack: Pack, templates: tuple[str, ...], slots: Slots) -> Wording:
    names = parts_of(pack) | {f"{{{name}}}": template for name, template in slots}
    return wording_of(((True, template) for template in templates), names=names)


def _number_slots(count: int, numbers: Sequence[str]) -> dict[str, object]:
    """In "me and my two kids", three players are told by one fewer."""
    counts = {"number": count, "one_fewer": count - 1, "two_fewer": count - 2}
    words = {slot: (numbers[n - 1],) for slot, n in counts.items() if n > 0}
    return {**words, "digits": (str(count),)}


def _either(templates: Iterable[str]) -> str:
    return f"({'|'.join(templates)})"
