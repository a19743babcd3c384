"""With no microphone, the game master asks for a tap where it would ask for a shout."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.language.text import without_marks

_MARKS = r"[\u0591-\u05bd\u05bf-\u05c7]*"  # vowel points, which a spoken text has


def for_touch(line: Line, pack: Pack) -> Line:
    """Nicknames stay as they are."""
    swap = _swapper(pack)
    return Line(
        tuple(
            part
            if part.verbatim or part.player
            else replace(
                part,
                text=swap(part.text, pack.written),
                spoken=part.spoken and swap(part.spoken, str),
            )
            for part in line.parts
        )
    )


@lru_cache(4)
def _swapper(pack: Pack) -> Callable[[str, Callable[[str], str]], str]:
    pairs = (pair.partition("=") for pair in pack.entry("page", "touch_words").split(";"))
    swaps = {_plain(said): tapped.strip() for said, _, tapped in pairs if tapped}
    spellings = ("".join(re.escape(letter) + _MARKS for letter in said) for said in swaps)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", re.IGNORECASE)

    def tapped(spell: Callable[[str], str], found: re.Match[str]) -> str:
        words = spell(swaps.get(_plain(found[0]), found[0]))
        return words[:1].upper() + words[1:] if found[0][:1].isupper() else words

    return lambda text, spell: pattern.sub(partial(tapped, spell), text)


def _plain(words: str) -> str:
    return without_marks(words).strip().lower()
