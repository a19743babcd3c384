"""Words as they are compared, whoever typed or heard them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from anyascii import anyascii

_APOSTROPHES = "'`\u00b4\u02b9\u02bb\u02bc\u02be\u02bf\u05f3\u2018\u2019\u2032"
_COLONS = ":\uff1a"
_WORD = re.compile(r"\w[^ ']*(?:'\w[^ ']*)*")  # `\w` alone would stop at a vowel sign
_WRITTEN_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_OBEYED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Letters and marks that show nothing: fillers, variation selectors, and Arabic's stretching stroke.
_BLANK = re.compile(
    r"[\u034f\u0640\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# The combining classes of marks that people often leave out: strokes and the nukta, the vowel
# points of Hebrew, Arabic and Syriac, and accents. Other marks, such as Hindi's vowels, spell.
_OPTIONAL_MARKS = frozenset((1, 7, *range(10, 37), *range(200, 241)))


def normalise(text: str) -> str:
    """Lower-case words with single spaces, and no accents or punctuation.

    Latin letters become ASCII, so "Søren" is "soren". Every other script keeps its own letters.
    """
    return " ".join(_WORD.findall(folded_letters(text)))


def folded_letters(text: str) -> str:
    """As `normalise`, with every space and apostrophe left where it is."""
    return unicodedata.normalize("NFC", "".join(map(_folded, text)))


@cache
def _folded(letter: str) -> str:
    """A space for what parts words, and nothing for what makes no difference to them."""
    if letter in _APOSTROPHES:
        return "'"
    if (parts := unicodedata.normalize("NFKD", letter.casefold())) != letter:
        return "".join(map(_folded, parts))
    category = unicodedata.category(letter)
    if category == "Cf" or _BLANK.match(letter) or unicodedata.combining(letter) in _OPTIONAL_MARKS:
        return ""
    if letter.isalpha() and unicodedata.name(letter, "").startswith("LATIN"):
        return anyascii(letter).lower().replace("`", "'")
    return letter if letter.isalnum() or category in ("Mn", "Mc") else " "


def accented_words(text: str) -> list[tuple[str, str]]:
    """Each word that folding changes: as it is compared, and as it is spelt in lower case."""
    words = _WRITTEN_WORD.findall(unicodedata.normalize("NFC", text.lower()))
    return [(normalise(word), word) for word in dict.fromkeys(words) if normalise(word) != word]


def find_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that was meant: "ONeil" and "O Neil" find "O'Neil", unless they are names too."""
    by_words = {normalise(name): name for name in names}
    words = normalise(typed)
    joined = [name for own, name in by_words.items() if _joined(own) == _joined(words)]
    return by_words.get(words, joined[0] if len(joined) == 1 else None)


def _joined(words: str) -> str:
    return words.replace("'", "").replace(" ", "")


def harmless(text: str) -> str:
    """Without what a terminal would obey: control codes, and marks that turn a line round."""
    return _OBEYED.sub("", text)


def without_marks(text: str) -> str:
    """Without accents and vowel points that are written apart from their letters."""
    return "".join(mark for mark in text if unicodedata.combining(mark) not in _OPTIONAL_MARKS)


def split_speaker(line: str, players: Sequence[str]) -> tuple[str | None, str]:
    """`nickname: words` in its two parts. The nickname may hold a colon of its own."""
    colons = [at for at, letter in enumerate(line) if letter in _COLONS]
    for at in reversed(colons):
        if player := find_name(line[:at], players):
            return player, line[at + 1 :]
    return None, line[colons[0] + 1 :] if colons else line
