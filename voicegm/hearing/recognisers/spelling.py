"""A rough English pronunciation for a word that no dictionary has."""

import re
import unicodedata
from functools import cache
from string import ascii_lowercase

from unicode_rbnf import FormatPurpose, RbnfEngine

_VOWEL = "[aeiouy]"
_LONG = "(?=[^aeiouyrwx](?:e$|es$))"  # before a silent e, as in "kate"
_OPEN = "(?=[^aeiouywx][aeiouy])"  # ending its syllable, as in "kiki"

# The first pattern that matches at a letter gives its phones.
_RULES = [
    *[("tch|ch", "CH"), ("sh", "SH"), ("th", "TH"), ("ph", "F"), ("zh", "ZH"), ("kh|ck", "K")],
    *[("qu", "K W"), ("wh", "W"), ("^kn", "N"), ("^wr", "R"), ("ng", "NG"), ("n(?=k)", "NG")],
    *[("igh", "AY"), ("gh", "G"), ("dge|ge$", "JH"), ("c(?=[eiy])", "S"), ("^x", "Z")],
    *[("ee|ea|ie|ey$", "IY"), ("oo|ou$|ew|ue$", "UW"), ("ai|ay|ei|ey", "EY"), ("oi|oy", "OY")],
    *[("oa|ow$|oe$", "OW"), ("ou|ow|ao", "AW"), ("au|aw", "AO"), ("(?<=[^aeiou])le$", "AH L")],
    *[(f"[eiu]r+(?!{_VOWEL})", "ER"), ("ar+", "AA R"), ("or+", "AO R")],
    *[(f"a{_LONG}", "EY"), (f"e{_LONG}", "IY"), (f"[iy]{_LONG}", "AY"), (f"o{_LONG}", "OW")],
    *[(f"u{_LONG}|u{_OPEN}|u$", "UW"), (f"i{_OPEN}|i(?={_VOWEL})|[iy]$", "IY")],
    *[(f"o{_OPEN}|o$", "OW"), (f"a{_OPEN}", "AA"), ("ah?$", "AH"), ("(?<=...)e$", "")],
    *[(f"y(?={_VOWEL})", "Y"), ("a", "AE"), ("e", "EH"), ("[iy]", "IH"), ("o", "AA")],
    *[("u", "AH"), ("[ckq]+", "K"), (f"h(?={_VOWEL})", "HH"), ("h", ""), ("j+", "JH")],
    ("x+", "K S"),
    *[(f"{letter}+", letter.upper()) for letter in "bdfglmnprstvwz"],
]
_DIGITS = "Z IY R OW,W AH N,T UW,TH R IY,F AO R,F AY V,S IH K S,S EH V AH N,EY T,N AY N"
_RULES += [(str(digit), phones) for digit, phones in enumerate(_DIGITS.split(","))]
_ANY_RULE = re.compile("|".join(f"({pattern})" for pattern, _ in _RULES))
_MOST_DIGITS = 9  # of a number that anyone says as one


def count_out(number: str) -> list[list[str]]:
    """The words in which "21", "3rd" or "1984" may be said, but for digit by digit."""
    digits = number.rstrip(ascii_lowercase)
    if len(digits) > _MOST_DIGITS:
        return []
    purposes = [FormatPurpose.CARDINAL, FormatPurpose.YEAR]
    if digits != number:
        purposes = [FormatPurpose.ORDINAL]
    texts = (_english().format_number(int(digits), purpose).text for purpose in purposes)
    return [re.findall("[a-z]+", text) for text in dict.fromkeys(texts)]


@cache
def _english() -> RbnfEngine:
    return RbnfEngine.for_language("en")


def sound_out(text: str) -> tuple[str, ...]:
    """Phones of the CMU set. Empty if the text has no Latin letter and no digit."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z]+|\d", plain)
    rules = (match.lastindex or 0 for word in words for match in _ANY_RULE.finditer(word))
    return tuple(phone for rule in rules for phone in _RULES[rule - 1][1].split())
