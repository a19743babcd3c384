"""Finding the name in what was typed or said when one was asked for."""

from dataclasses import dataclass

from voicegm.language.matcher import is_question
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.language.wordings import wordings_of

_AROUND_A_NAME = '.,!" '


@dataclass(frozen=True)
class Named:
    name: str
    is_young: bool = False  # by the age that came with it


def name_in(text: str, pack: Pack) -> Named | None:
    """Ben, from "This is Ben, he's five". None for a question, a greeting or several names."""
    is_other_talk = _is(text, pack, "not_a_name", "young_age", "older_age")
    # In Hebrew, Bathsheba is also "aged seven".
    if is_question(pack, text) or (is_other_talk and not _is_likely(text, pack)):
        return None
    words, is_young = text.split(), False
    for end in range(1, len(words)):
        if _is(rest := " ".join(words[end:]), pack, "young_age", "older_age", "after_a_name"):
            text, is_young = " ".join(words[:end]).rstrip(",.!"), _is(rest, pack, "young_age")
            break
    name = _without_introduction(text, pack)
    return None if "," in name else Named(name, is_young)


def wants_an_offer(text: str, pack: Pack) -> bool:
    return _is(text, pack, "any_name")


def may_be_talk(name: str, pack: Pack) -> bool:
    """Several words, all of them everyday ones, as in "keep it" or "there are three of us"."""
    words = normalise(name).split()
    return len(words) > 1 and pack.everyday_words.issuperset(words) and not _is_likely(name, pack)


def introductions(pack: Pack) -> Phrases:
    """What may come before a name, the commonest first."""
    expand = Vocabulary(pack).expand
    return tuple(
        p for template in pack.entry("nicknames", "introductions") for p in expand(template)
    )


def _without_introduction(text: str, pack: Pack) -> str:
    words, before = text.split(), introductions(pack)
    for start in range(len(words) - 1, 0, -1):
        if normalise(" ".join(words[:start])) in before:
            return " ".join(words[start:]).strip(_AROUND_A_NAME) or text
    return text


def _is_likely(name: str, pack: Pack) -> bool:
    return normalise(name) in map(normalise, pack.entry("nicknames", "likely"))


def _is(text: str, pack: Pack, *entries: str) -> bool:
    """Whether one of these entries of `[around]` has it."""
    return any(wordings_of(pack, None).named(key, None).read(normalise(text)) for key in entries)
