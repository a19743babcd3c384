"""Takes of a nickname that were filed when every vowel sign and voicing mark was dropped.

A take of "रीना" may be named "र न", and one of "ゆず" may be named "ゆす".
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from voicegm.language.text import normalise

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u05f3`", "'"))
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def renamed_phrases(players: Iterable[str]) -> dict[str, str]:
    """Each old name of a take, with its present one. One that could mean two players stays."""
    meant: dict[str, set[str]] = defaultdict(set)
    for player in players:
        meant[_as_once_filed(player)].add(normalise(player))
        meant[normalise(player)].add(normalise(player))
    return {
        old: new for old, (new, *others) in meant.items() if normalise(old) != new and not others
    }


def _as_once_filed(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES).casefold())
    bare = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", bare)))
