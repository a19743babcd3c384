"""What can be understood at one moment: the plain phrases, and everyday wording around them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from voicegm.language.graphs import Ends, Weave, meaning, merged
from voicegm.language.matcher import Leeway, Matcher, has_question_mark, is_question
from voicegm.language.phrasebook import Phrasebook
from voicegm.language.text import normalise
from voicegm.language.wordings import Depth, Wordings, fillers_of
from voicegm.table.wording import Wording

M = TypeVar("M", bound=Hashable)

Pairs = tuple[tuple[str, Hashable], ...]  # phrases or keys with their meanings, fit for a cache


class Group(NamedTuple):
    """Plain phrases, and how many of the everyday templates for them a recogniser is given."""

    phrases: Pairs
    depth: Depth
    is_plain_only: bool = False  # it has no everyday wording at all


class Branch(Protocol):
    """More that may be said after the opening words. It is hashable, as it keys a cache."""

    def __hash__(self) -> int: ...

    def lay(self, weave: Weave, opened: Ends, wordings: Wordings, is_whole: bool) -> None: ...


@dataclass(frozen=True)
class Moment:
    wordings: Wordings
    groups: tuple[Group, ...]  # of two that word a phrase alike, the earlier has it
    nicknames: tuple[str, ...]
    named: Pairs = ()  # entries of `[around]`, which have no plain phrase
    answers: Pairs = ()  # phrases that may follow "let's have", as answers to a question
    branch: Branch | None = None


class Understanding(Generic[M]):
    """A recogniser first gets the commonest wording, to keep its search small."""

    def __init__(
        self, book: Phrasebook[M], moment: Callable[[], Moment], leeway: Callable[[M], Leeway]
    ) -> None:
        self._book = book
        self._make_moment = moment
        self._leeway = leeway
        self._heard_by: Wording | None = None

    @property
    def wording(self) -> Wording:
        self._heard_by = self._heard_by or _common_wording(self._moment)
        return self._heard_by

    def whole_wording(self) -> Wording:
        return _whole_wording(self._moment)

    def understand(self, text: str) -> tuple[M, ...] | None:
        """Every meaning that fits, and None for table talk, which a question never is."""
        phrase = normalise(text)
        return self._book.phrases.get(phrase) or self.read(text)

    def read(self, text: str) -> tuple[M, ...] | None:
        """By the graph, even if it is a plain phrase."""
        if not (phrase := normalise(text)):
            return ()
        # What a recogniser gives is in its own wording, so the whole need not be laid out.
        heard = self._heard_by.read(phrase) if self._heard_by else ()
        found = heard or self._matcher.read(phrase, self._leeway_of)
        if found and None not in found:
            return tuple(dict.fromkeys(chain(*cast(Iterable[tuple[M, ...]], found))))
        wordings = self._moment.wordings
        if found and self._is_a_remark(phrase):
            return () if has_question_mark(text) else None
        is_for_us = wordings.is_plain(phrase, self._moment.nicknames)
        is_for_us |= is_question(wordings.pack, text)
        return None if (found or self._matcher.is_table_talk(phrase)) and not is_for_us else ()

    def _is_a_remark(self, phrase: str) -> bool:
        """Word for word, and not just loosely."""
        return bool(self._heard_by and self._heard_by.read(phrase)) or bool(
            self.whole_wording().read(phrase)
        )

    def _leeway_of(self, meanings: Hashable) -> Leeway:
        return min(map(self._leeway, cast(tuple[M, ...], meanings or ())), default=max(Leeway))

    @cached_property
    def _moment(self) -> Moment:
        return self._make_moment()

    @cached_property
    def _matcher(self) -> Matcher:
        plain = {word for phrase in self._book.phrases for word in phrase.split()}
        return Matcher(self._moment.wordings.pack, self.whole_wording(), plain)


def pairs(phrases: Mapping[str, Hashable]) -> Pairs:
    return tuple(phrases.items())


@lru_cache(maxsize=24)
def _common_wording(moment: Moment) -> Wording:
    return _wording(moment, is_whole=False)


@lru_cache(maxsize=3)  # each takes many megabytes
def _whole_wording(moment: Moment) -> Wording:
    return _wording(moment, is_whole=True)


def _wording(moment: Moment, is_whole: bool) -> Wording:
    wordings, weave = moment.wordings, Weave()
    depth = None if is_whole else 1
    opened = {0: True, **weave.lay([0], wordings.named("opening", depth))}
    groups = tuple(group._replace(depth=None) if is_whole else group for group in moment.groups)
    orders, remarks = _orders(wordings, groups, moment.nicknames, moment.named, depth)
    weave.end(weave.lay(opened, orders))
    weave.end(weave.lay([0], remarks))  # with no opening: "yes, thank you" is an answer
    if moment.answers:
        answers = _answers(wordings, moment.answers, moment.nicknames, depth)
        for before, after in wordings.frames("answering", depth):
            weave.end(weave.lay(weave.lay(opened, before), answers), after)
    if moment.branch:
        moment.branch.lay(weave, opened, wordings, is_whole)
    return weave.wording(fillers_of(wordings.pack))


@lru_cache(maxsize=48)
def _orders(
    wordings: Wordings,
    groups: tuple[Group, ...],
    nicknames: tuple[str, ...],
    named: Pairs,
    depth: Depth,
) -> tuple[Wording, Wording]:
    """All that is said without a card, and apart from it the remarks that are not taken by it."""

    def everyday(groups: Iterable[Group]) -> Iterable[Wording]:
        for group in (group for group in groups if not group.is_plain_only):
            yield from wordings.paraphrases(dict(group.phrases), nicknames, group.depth)

    both = merged(
        (
            *(Wording.of(dict(group.phrases)) for group in groups),
            *(meaning(wordings.named(key, depth), meant) for key, meant in named),
            *everyday(groups),
            meaning(wordings.named("remark", depth), None),
        )
    )
    orders = {state: meant for state, meant in both.endings.items() if meant is not None}
    remarks = dict.fromkeys(both.endings.keys() - orders.keys())
    return Wording.folded(both.arcs, orders), Wording.folded(both.arcs, remarks)


def _answers(
    wordings: Wordings, answers: Pairs, nicknames: tuple[str, ...], depth: Depth
) -> Wording:
    phrases = dict(answers)
    return merged((Wording.of(phrases), *wordings.paraphrases(phrases, nicknames, depth)))
