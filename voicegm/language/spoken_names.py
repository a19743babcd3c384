"""What the speech engine is given for a nickname, and for a word with an unusual stress."""

import re
from collections.abc import Sequence
from functools import lru_cache

from anyascii import anyascii

from voicegm.language.line import Part
from voicegm.language.pack import Pack
from voicegm.language.text import harmless, normalise

_POINTED_WORD = re.compile(r"[\w'\u0591-\u05c7]+")
_EARLY_STRESS = "\u05ab"  # the Hebrew accent ole, which `speaking/hebrew.py` reads


def with_stress_marks(pack: Pack, spoken: str) -> str:
    if not (early := _early_stressed(pack)):
        return spoken
    return _POINTED_WORD.sub(lambda w: w[0] + _EARLY_STRESS * (normalise(w[0]) in early), spoken)


def name_part(pack: Pack, name: str, players: Sequence[str]) -> Part:
    """Two that would sound the same, as 小明 and 小名 do, each get the number of their seat."""
    spoken, is_hard_to_say = _spoken(pack, name)
    if is_hard_to_say and name in players:
        sounds = [normalise(_spoken(pack, player)[0] or player) for player in players]
        if sounds.count(sounds[players.index(name)]) > 1:
            spoken = f"{spoken} {pack.entry('language', 'numbers')[players.index(name)]}"
    return Part(
        harmless(name), player=name, verbatim=True, spoken=spoken, is_hard_to_say=is_hard_to_say
    )


@lru_cache(256)
def _spoken(pack: Pack, name: str) -> tuple[str | None, bool]:
    """An engine names each letter of a script that it cannot read, or just the script."""
    alphabet = {*"".join(pack.shared["letters"]), *dict(pack.entry("language", "same_letters"))}
    letters = {letter for letter in normalise(name) if letter.isalpha()}
    if not all(letter.isascii() or letter in alphabet for letter in letters):
        return anyascii(name), True
    spoken = pack.spoken(name)
    lacks_points = spoken is not None and pack.written(spoken) == spoken
    return spoken and with_stress_marks(pack, spoken), lacks_points


@lru_cache(8)
def _early_stressed(pack: Pack) -> frozenset[str]:
    return frozenset(normalise(pack.entry("language", "early_stress")).split())
