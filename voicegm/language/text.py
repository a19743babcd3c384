"""Words as they are compared, whoever typed or heard them."""

import re
import unicodedata
from collections.abc import Sequence

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u05f3`", "'"))
_COLONS = ":\uff1a"
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_OBEYED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_UNSEEN = ("Mn", "Cf")  # accents and vowel points; byte-order and direction marks


def normalise(text: str) -> str:
    """Lower-case words with single spaces, and no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES).casefold())
    bare = "".join(letter for letter in letters if unicodedata.category(letter) not in _UNSEEN)
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", bare)))


def harmless(text: str) -> str:
    """Without what a terminal would obey: control codes, and marks that turn a line round."""
    return _OBEYED.sub("", text)


def without_marks(text: str) -> str:
    return "".join(letter for letter in text if unicodedata.category(letter) != "Mn")


def split_speaker(line: str, players: Sequence[str]) -> tuple[str | None, str]:
    """`nickname: words` in its two parts. The nickname may hold a colon of its own."""
    by_words = {normalise(player): player for player in players}
    colons = [at for at, letter in enumerate(line) if letter in _COLONS]
    for at in reversed(colons):
        if player := by_words.get(normalise(line[:at])):
            return player, line[at + 1 :]
    return None, line[colons[0] + 1 :] if colons else line
