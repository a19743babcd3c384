"""Turns hassil's templates into a graph of words, without ever listing their phrases."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import Literal, NamedTuple, cast

from voicegm.language.graphs import TooAmbiguous, merged
from voicegm.language.text import normalise
from voicegm.table.problem import Problem
from voicegm.table.wording import Arc, Wording

MOST_LETTERS = 20_000  # of one template: hassil's parser slows with the square of its length
MOST_DEPTH = 40  # brackets within brackets
MOST_STEPS = 400_000  # to lay out all the templates, which is about a second's work

_SHOWN = 60  # letters of a template
_GAP = " "  # between words. Pieces with no gap between them are one word, as in `card[s]`.
_ESCAPED = re.compile(r"\\.")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class TemplateProblem(Problem):
    """Its key is `template_` and the cause: `malformed`, `unknown_name`, `empty`, `too_big`
    or `ambiguous`.
    """

    def __init__(self, cause: str, template: str, **details: object) -> None:
        super().__init__(f"template_{cause}", template=template[:_SHOWN], **details)
        self.index = 0  # of the template, among those that were given


class Group(NamedTuple):
    kind: Literal["each", "either", "any order"]
    parts: tuple["Part", ...]


class Name(NamedTuple):
    written: str  # `<rule>` or `{list}`, with its brackets


Part = Group | Name | str


def wording_of(
    templates: Iterable[tuple[Hashable, str]],
    *,
    keep_spelling: bool = False,
    names: Mapping[str, str] | None = None,
    fillers: tuple[str, ...] = (),
) -> Wording:
    """Words are normalised, unless `keep_spelling`. `names` has each `<rule>`'s own template."""
    layout = _Layout(names or {}, keep_spelling)
    for index, (meaning, template) in enumerate(templates):
        try:
            layout.add(meaning, template)
        except TemplateProblem as problem:
            problem.index = index
            raise
    return Wording.folded(layout.arcs, layout.endings, fillers)


def unambiguous_wording(
    templates: Sequence[tuple[Hashable, str]], fillers: tuple[str, ...] = ()
) -> Wording:
    """The phrases of `wording_of`, each along just one path."""
    layout, each = _Layout({}, keep_spelling=False), []
    for meaning, template in templates:
        layout.add(meaning, template)
        each.append(Wording.folded(layout.arcs, layout.endings))
        layout.arcs, layout.endings = [], {}
    try:
        whole = merged(each, lambda meanings: tuple(dict.fromkeys(meanings)))
    except TooAmbiguous as fault:
        refusal = TemplateProblem("ambiguous", templates[fault.index][1])
        refusal.index = fault.index
        raise refusal from fault
    arcs, endings = list(whole.arcs), {}
    states = count(1 + max((arc.target for arc in arcs), default=0))
    for state, meanings in whole.endings.items():
        endings[state], *others = cast(tuple[Hashable, ...], meanings)
        for other in others:
            arcs.append(Arc(state, next(states), ""))
            endings[arcs[-1].target] = other
    return Wording(tuple(arcs), endings, fillers)


@lru_cache(maxsize=4096)
def parsed(template: str) -> Part:
    if len(template) > MOST_LETTERS:
        raise TemplateProblem("too_big", template)
    if not template.strip():
        raise TemplateProblem("empty", template)
    if not set(template) & set("[](){}<>|;\\"):
        return template
    _check_brackets(template)
    # Imported late: it takes a tenth of a second, and the first sentence does not need it.
    from hassil import expression, parse_sentence, parser

    def part_of(node: expression.Expression) -> Part:
        match node:
            case expression.TextChunk():
                return node.original_text
            case expression.RuleReference():
                return Name(f"<{node.rule_name}>")
            case expression.ListReference():
                return Name(f"{{{node.list_name}}}")
            case expression.Alternative():
                return Group("either", tuple(map(part_of, node.items)))
            case expression.Permutation():
                return Group("any order", tuple(map(part_of, node.items)))
        assert isinstance(node, expression.Group)
        return Group("each", tuple(map(part_of, node.items)))

    try:
        return part_of(parse_sentence(template).expression)
    except (parser.ParseError, AssertionError) as fault:  # it asserts that brackets hold something
        raise TemplateProblem("malformed", template) from fault


def _check_brackets(template: str) -> None:
    awaited: list[str] = []
    for letter in _ESCAPED.sub("", template):
        if letter in _CLOSERS:
            awaited.append(_CLOSERS[letter])
        elif letter in _CLOSERS.values() and (not awaited or awaited.pop() != letter):
            raise TemplateProblem("malformed", template)
        if len(awaited) > MOST_DEPTH:
            raise TemplateProblem("too_big", template)
    if awaited:
        raise TemplateProblem("malformed", template)


class _Layout:
    """First a graph of pieces of text, and from that the graph of whole words."""

    def __init__(self, names: Mapping[str, str], keep_spelling: bool) -> None:
        self.arcs: list[Arc] = []
        self.endings: dict[int, Hashable] = {}
        self._names = names
        self._words_of = cache(_as_spelt if keep_spelling else _normalised)
        self._pieces: dict[int, list[tuple[str, int]]] = defaultdict(list)
        self._states = count(1)
        self._steps = 0
        self._template = ""

    def add(self, meaning: Hashable, template: str) -> None:
        self._template = template
        self._pieces.clear()
        start = next(self._states)
        end = self._piece(self._lay(parsed(template), start, ()), _GAP)
        arcs = self._whole_words(start)
        if not any(arc.word for arc in arcs):
            raise TemplateProblem("empty", template)
        unspoken = _reached_freely(arcs, start)
        if end in unspoken:  # all of it is optional, but silence is no phrase
            self.arcs += [arc._replace(source=0) for arc in arcs if arc.word and arc[0] in unspoken]
        else:
            self.arcs.append(Arc(0, start, ""))
        self.arcs += arcs
        self.endings[end] = meaning

    def _lay(self, part: Part, state: int, within: tuple[str, ...]) -> int:
        """Returns the state at which the part has been said."""
        match part:
            case str():
                for piece in filter(None, re.split(r"( )", re.sub(r"\s+", _GAP, part))):
                    state = self._piece(state, piece)
                return state
            case Name(name):
                if name not in self._names or name in within:
                    raise TemplateProblem("unknown_name", self._template, name=name)
                return self._lay(parsed(self._names[name]), state, (*within, name))
            case Group("each", parts):
                for each in parts:
                    state = self._lay(each, state, within)
                return state
            case Group("either", parts):
                end = next(self._states)
                for each in parts:
                    self._piece(self._lay(each, state, within), "", end)
                return end
        return self._lay_in_any_order(part.parts, state, within)

    def _lay_in_any_order(
        self, parts: tuple[Part, ...], state: int, within: tuple[str, ...]
    ) -> int:
        """One state for each set of parts that have been said, whatever their order."""
        everything = 2 ** len(parts) - 1
        self._spend(everything * len(parts) // 2)
        after: dict[int, int] = defaultdict(self._states.__next__, {0: self._piece(state, _GAP)})
        for said in range(everything):
            for index, part in enumerate(parts):
                if not said >> index & 1:
                    end = self._lay(part, after[said], within)
                    self._piece(end, _GAP, after[said | 1 << index])
        return after[everything]

    def _piece(self, source: int, text: str, target: int | None = None) -> int:
        self._spend(1)
        target = target or next(self._states)
        self._pieces[source].append((text, target))
        return target

    def _whole_words(self, start: int) -> list[Arc]:
        arcs: list[Arc] = []
        waiting, seen = [start], {start}
        while waiting:
            state = waiting.pop()
            for text, target in self._spelt_from(state):
                *leading, last = self._words_of(text) or ("",)
                source = state
                for word in leading:
                    arcs.append(Arc(source, source := next(self._states), word))
                arcs.append(Arc(source, target, last))
                if target not in seen:
                    seen.add(target)
                    waiting.append(target)
        return arcs

    def _spelt_from(self, state: int) -> Iterator[tuple[str, int]]:
        """Each word that starts here, or a free step, with the state after it."""
        waiting = [("", state)]
        while waiting:
            so_far, at = waiting.pop()
            for piece, target in self._pieces[at]:
                self._spend(1)
                if piece == _GAP or not so_far + piece:
                    yield so_far, target
                else:
                    if so_far:  # `(a|b)(c|d)` makes new words, and each must be sounded out
                        self._spend(len(so_far))
                    waiting.append((so_far + piece, target))

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TemplateProblem("too_big", self._template)


def _reached_freely(arcs: list[Arc], start: int) -> set[int]:
    free = defaultdict(list)
    for source, target, word in arcs:
        if not word:
            free[source].append(target)
    reached, waiting = {start}, [start]
    while waiting:
        fresh = set(free[waiting.pop()]) - reached
        reached |= fresh
        waiting += fresh
    return reached


def _normalised(text: str) -> tuple[str, ...]:
    return tuple(normalise(text).split())


def _as_spelt(text: str) -> tuple[str, ...]:
    return (text,) if normalise(text) else ()
