"""Which nicknames a table can play with."""

import unicodedata
from collections.abc import Iterable, Sequence

import jellyfish
from rapidfuzz import fuzz

from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS
from voicegm.table.problem import UsageProblem

LONGEST_NICKNAME = 40  # letters
_ALIKE = 75  # percent of letters in common: "tiger" and "tigger", but not "tiger" and "timmy"
_ALIKE_WITH_SAME_CONSONANTS = 55  # "cat" and "kat"
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")


def reserved_words(pack: Pack) -> list[str]:
    """The commands and calls that a nickname must not be taken for."""
    keys = pack.entry("nicknames", "reserved_keywords")
    commands = [pack.entry("keywords", key)["words"] for key in keys]
    return list(map(normalise, (*commands, *pack.entry("nicknames", "reserved_words"))))


def check_nicknames(nicknames: Sequence[str], pack: Pack) -> None:
    """For nicknames that were typed, or that name folders."""
    if not FEWEST_PLAYERS <= len(nicknames) <= MOST_PLAYERS:
        raise UsageProblem(
            "player_count", players=len(nicknames), fewest=FEWEST_PLAYERS, most=MOST_PLAYERS
        )
    for index, nickname in enumerate(nicknames):
        check_nickname(nickname, nicknames[:index], pack)


def check_nickname(nickname: str, taken: Sequence[str], pack: Pack) -> None:
    if len(nickname) > LONGEST_NICKNAME:
        start = repr(nickname[:LONGEST_NICKNAME])
        raise UsageProblem("long_nickname", nickname=start, most=LONGEST_NICKNAME)
    words = normalise(nickname)
    if not words or not is_sayable(nickname):
        raise UsageProblem("unsayable_nickname", nickname=repr(nickname))
    if words in map(normalise, taken):
        raise UsageProblem("same_nickname", nickname=nickname)
    if words in reserved_words(pack):
        raise UsageProblem("reserved_nickname", nickname=nickname)


def is_sayable(nickname: str) -> bool:
    """Whether a stored file may hold it. A new one must also have a letter that shows."""
    categories = set(map(unicodedata.category, nickname))
    has_letters = any(map(str.isalnum, unicodedata.normalize("NFKD", nickname)))
    return has_letters and categories.isdisjoint(_UNPRINTABLE)


def spelled_alike(nickname: str, others: Iterable[str]) -> str | None:
    """The first of the others that would sound much the same, to judge by its spelling."""
    mine = normalise(nickname)
    for other in others:
        theirs = normalise(other)
        consonants = jellyfish.metaphone(mine)
        same_consonants = consonants and consonants == jellyfish.metaphone(theirs)
        if fuzz.ratio(mine, theirs) >= (_ALIKE_WITH_SAME_CONSONANTS if same_consonants else _ALIKE):
            return other
    return None
